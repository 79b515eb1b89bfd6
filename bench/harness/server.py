"""A server under test: its processes, and the tables that are open on it."""

import asyncio
import os
import signal
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, TypeVar

from aiohttp import ClientSession
from prometheus_client.parser import text_string_to_metric_families
from redis.asyncio import Redis
from redis.exceptions import BusyLoadingError

from bench.harness import BenchError
from bench.harness.processes import HOST, Process
from bench.harness.tables.floor import FloorTable
from bench.harness.tables.gamenight import GamenightTable
from bench.harness.tables.table import Table
from gamenight.server.store.log import Store
from gamenight.server.store.opening import open_store

AT_ONCE = 50

T = TypeVar("T", bound=Table, covariant=True)
Item = TypeVar("Item")


async def for_each(items: Iterable[Item], act: Callable[[Item], Awaitable[object]]) -> None:
    """Act on `AT_ONCE` items at a time."""
    remaining = iter(items)

    async def work() -> None:
        for item in remaining:
            await act(item)

    async with asyncio.TaskGroup() as group:
        for _ in range(AT_ONCE):
            group.create_task(work())


@dataclass
class Server(Generic[T]):
    name: str
    table_type: type[T]
    http: ClientSession
    nodes: Sequence[Process]
    redis: Process | None = None
    data_dir: Path | None = None
    tables: list[T] = field(default_factory=list)

    @property
    def processes(self) -> list[Process]:
        return [self.redis, *self.nodes] if self.redis else [*self.nodes]

    def cpu_seconds(self) -> float:
        return sum(process.cpu_seconds() for process in self.processes)

    def url(self, path: str) -> str:
        return f"http://{HOST}:{self.nodes[0].port}{path}"

    @asynccontextmanager
    async def store(self) -> AsyncIterator[Store]:
        """gamenight's store, opened in this process."""
        assert self.redis or self.data_dir  # With neither, it would be the user's own data.
        url = redis_url(self.redis) if self.redis else None
        store = await open_store(data_dir=self.data_dir, redis_url=url)
        try:
            yield store
        finally:
            await store.close()

    async def rooms_in_memory(self) -> int:
        async with self.http.get(self.url("/metrics")) as reply:
            for family in text_string_to_metric_families(await reply.text()):
                if family.name == "gamenight_rooms_open":
                    return int(family.samples[0].value)
        raise BenchError("/metrics has no gamenight_rooms_open.")

    async def open_rooms(self, count: int) -> list[T]:
        ports, first = [node.port for node in self.nodes], len(self.tables)
        tables = [self.table_type(ports, seed) for seed in range(first, first + count)]
        self.tables += tables
        await for_each(tables, lambda table: table.open(self.http))
        return tables

    def close_rooms(self) -> None:
        while self.tables:
            self.tables.pop().close()

    async def settled_bytes(self) -> int:
        """Resident memory, after a peer has collected its garbage."""
        if not issubclass(self.table_type, GamenightTable | FloorTable):
            os.kill(self.nodes[0].pid, signal.SIGUSR2)
        await asyncio.sleep(2)
        return sum(process.resident_bytes() for process in self.processes)

    async def check_stored(self) -> None:
        """Kill gamenight and its Redis, and find every counted move in what they left on disk."""
        tables = [table for table in self.tables if isinstance(table, GamenightTable)]
        if not tables:
            return
        for process in reversed(self.processes):
            process.kill()
        if self.redis:
            await self.redis.start()
            await _loaded(self.redis)
        await self.nodes[0].start()
        for table in tables:
            table.ports = [self.nodes[0].port]
        await for_each(tables, lambda table: table.resume(seats=1))


async def _loaded(redis: Process) -> None:
    async with Redis(host=HOST, port=redis.port) as client:
        while True:
            try:
                await client.dbsize()
                return
            except BusyLoadingError:
                await asyncio.sleep(0.05)


def redis_url(redis: Process) -> str:
    return f"redis://{HOST}:{redis.port}"
