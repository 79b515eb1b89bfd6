"""Opening a room that has a snapshot but is in no node's memory, when it is old and when young."""

import asyncio
import gc
import tracemalloc
from collections import defaultdict
from collections.abc import Mapping, Sequence

from bench.harness import BenchError
from bench.harness.logs import play_log
from bench.harness.report import Figure, Row, Target
from bench.harness.run import Run
from bench.harness.server import Server
from bench.harness.stored_rooms import SETTLE_SECONDS, in_turns, let_go_cold, open_once, store_rooms
from bench.harness.tables.gamenight import GamenightTable
from bench.harness.tables.stored import StoredTable
from gamenight.server.games import load_games
from gamenight.server.runtime.node import Node
from gamenight.server.runtime.services import Services

OLD_ROUNDS, YOUNG_ROUNDS = 5000, 50
COPIES = 2


async def cold(run: Run) -> None:
    """CPU and memory to open a cold room of 5,000 rounds."""
    for server in await run.lab.on_each_store():
        old = await store_rooms(server, play_log(OLD_ROUNDS), COPIES)
        young = await store_rooms(server, play_log(YOUNG_ROUNDS), COPIES)
        await open_once(server, [*old, *young])
        cpu, peak, kept = (defaultdict[int, list[float]](list) for _ in range(3))
        for slot in range(run.schedule.slots):
            await let_go_cold(server)
            # The first room after the wait finds the processor's caches cold, so they take turns.
            for table in in_turns(young, old) if slot % 2 else in_turns(old, young):
                cpu[table.log.rounds].append(await _cpu_to_open(server, table) * 1e3)
        async with server.store() as store:
            services = Services(store, load_games())
            await _bytes_to_open(services, young[0])  # This one pays for connections and decoders.
            for table in in_turns(old * run.schedule.slots, young * run.schedule.slots):
                at_the_end, at_most = await _bytes_to_open(services, table)
                kept[table.log.rounds].append(at_the_end / 1024)
                peak[table.log.rounds].append(at_most / 1024)
        room = f"a cold room of {OLD_ROUNDS:,} rounds on {server.name}"
        run.report(
            _row(f"CPU to open {room}", cpu, "ms"),
            _row(f"Peak memory to open {room}", peak, "KiB"),
            _row(f"Memory kept after opening {room}", kept, "KiB"),
        )


def _row(measure: str, by_rounds: Mapping[int, Sequence[float]], unit: str) -> Row:
    against = Figure(f"{YOUNG_ROUNDS} rounds", by_rounds[YOUNG_ROUNDS], unit)
    return Row(measure, Figure("", by_rounds[OLD_ROUNDS], unit), against, Target("at most", 2))


async def _cpu_to_open(server: Server[GamenightTable], table: StoredTable) -> float:
    await table.dial()
    await asyncio.sleep(SETTLE_SECONDS)
    before = server.cpu_seconds()
    await table.return_as_host()
    await asyncio.sleep(SETTLE_SECONDS)
    return server.cpu_seconds() - before


async def _bytes_to_open(services: Services, table: StoredTable) -> tuple[int, int]:
    """What a node in this process still holds once the room is open, and the most that it held.

    A process's resident size moves in steps larger than a room, so this traces allocations.
    The peak includes the buffers for reading the store, which is why what is kept is given too.
    """
    node = Node(services)
    gc.collect()
    tracemalloc.start()
    try:
        async with node.reading(table.code) as room:
            gc.collect()
            traced = tracemalloc.get_traced_memory()
            opened = room.history.head.seq, room.history.room.finished_rounds
    finally:
        tracemalloc.stop()
        await node.stop()
    if opened != (table.step, table.log.rounds):
        raise BenchError(f"Room {table.code} opened at the wrong step and round, {opened}.")
    return traced
