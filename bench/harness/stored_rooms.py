"""Rooms with a past: putting their logs into a server's store, and letting them go cold."""

import asyncio
import secrets
import time
from collections.abc import Iterator, Sequence

from redis.asyncio import Redis

from bench.harness import BenchError
from bench.harness.logs import Log
from bench.harness.processes import HOST, Process
from bench.harness.server import Server
from bench.harness.tables.gamenight import GamenightTable
from bench.harness.tables.stored import StoredTable
from gamenight.server.core.tokens import room_codes
from gamenight.server.runtime.batcher import MAX_BATCH
from gamenight.server.store.log import EMPTY, Append, Store

UNLOAD_SECONDS = 30
SETTLE_SECONDS = 0.02
"""After the first view a node still subscribes to the room's news and checks its head again."""


async def store_rooms(server: Server[GamenightTable], log: Log, copies: int) -> list[StoredTable]:
    """Store the log under several codes. No node has seen these rooms, so none has a snapshot."""
    ports, tables = [node.port for node in server.nodes], []
    async with server.store() as store:
        for _ in range(copies):
            code = await _free_code(store)
            await append_log(store, code, log)
            tables.append(StoredTable(ports, len(server.tables), code, log))
            server.tables.append(tables[-1])
    for redis in server.redis:
        await _file_rewritten(redis)
    return tables


async def append_log(store: Store, code: str, log: Log) -> None:
    head = EMPTY
    for first in range(0, len(log.entries), MAX_BATCH):
        batch = []
        for data in log.entries[first : first + MAX_BATCH]:
            batch.append(Append(code, head, data))
            head = head.then(data)
        if not all(await store.append(batch)):
            raise BenchError(f"The store refused the log of room {code}.")


async def _free_code(store: Store) -> str:
    codes = room_codes(secrets.token_hex())
    while await store.last(code := next(codes)):
        pass
    return code


async def _file_rewritten(redis: Process) -> None:
    """So much data sets Redis rewriting its append-only file, which must not fall in a measure."""
    async with Redis(host=HOST, port=redis.port) as client:
        while True:
            await asyncio.sleep(0.2)  # Redis looks ten times a second for whether to begin.
            if not (await client.info("persistence"))["aof_rewrite_in_progress"]:
                return


async def open_once(server: Server[GamenightTable], tables: Sequence[StoredTable]) -> None:
    """Have the node fold each whole log, which leaves a snapshot and the read models behind."""
    for table in tables:
        await table.resume(seats=1)
    for redis in server.redis:
        await _file_rewritten(redis)


async def let_go_cold(server: Server[GamenightTable]) -> None:
    """Hang up, and wait until the node has no room in memory."""
    for table in server.tables:
        table.close()
    deadline = time.perf_counter() + UNLOAD_SECONDS
    while left := await server.rooms_in_memory():
        if time.perf_counter() > deadline:
            raise BenchError(f"{left} rooms are in memory after {UNLOAD_SECONDS} s without use.")
        await asyncio.sleep(0.2)


def in_turns(ours: Sequence[StoredTable], theirs: Sequence[StoredTable]) -> Iterator[StoredTable]:
    """Pair by pair, with each side going first in every other pair, so that order favours none."""
    for number, pair in enumerate(zip(ours, theirs, strict=True)):
        yield from reversed(pair) if number % 2 else pair
