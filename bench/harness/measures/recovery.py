"""The worst start that a node can have: every room returns at once, and none has a snapshot."""

import asyncio
import time

from bench.harness.logs import play_log
from bench.harness.processes import MIB
from bench.harness.report import Figure, Row
from bench.harness.run import Run
from bench.harness.stored_rooms import store_rooms
from bench.harness.tables.stored import StoredTable

ROOMS = 400
ROUNDS = 66


async def recovery(run: Run) -> None:
    """400 long rooms with no snapshots, all resumed at once."""
    server, log = await run.lab.gamenight(), play_log(ROUNDS)
    tables, [node] = await store_rooms(server, log, ROOMS), server.nodes
    back_after: list[float] = []
    began = time.perf_counter()

    async def come_back(table: StoredTable) -> None:
        await table.resume()
        back_after.append(time.perf_counter() - began)

    async with asyncio.TaskGroup() as group:
        for table in tables:
            group.create_task(come_back(table))
    half, whole = back_after[ROOMS // 2 - 1], back_after[-1]
    peak = node.resident_bytes(peak=True) / MIB
    rooms = f"{ROOMS} rooms of {len(log.entries):,} entries with no snapshots"
    run.report(
        Row(f"Time until half of {rooms} are back", Figure("", [half], "s")),
        Row("Time until all of them are back", Figure("", [whole], "s")),
        Row("The node's peak memory while they come back", Figure("", [peak], "MiB")),
    )
