"""A restart under load, and rooms that come and go."""

import asyncio
import time

from bench.harness import BenchError, describe, note
from bench.harness.processes import MIB
from bench.harness.report import Figure, Row, Target
from bench.harness.run import Run
from bench.harness.server import Server, for_each
from bench.harness.tables.table import PLAYERS, Table

RECONNECTING_ROOMS = 2500
MOVES_BEFORE = 6
ROOMS_AN_HOUR = 3600
WAVE = 600
WARM_WAVES = 2
UNLOAD_SECONDS = 30


async def reconnect(run: Run) -> None:
    """10,000 sockets reconnect after a restart."""
    server = await run.lab.gamenight()
    tables, [node] = await server.open_rooms(RECONNECTING_ROOMS), server.nodes
    await for_each(tables, lambda table: table.play(MOVES_BEFORE))
    # Every room has a move under way at the kill: some shown, some only stored, some unread.
    for table in tables:
        table.move()
    await tables[len(tables) // 2].finish_move()
    node.kill()
    await node.start()
    began = time.perf_counter()
    outcomes = await asyncio.gather(*(table.resume() for table in tables), return_exceptions=True)
    seconds = time.perf_counter() - began
    failures = [outcome for outcome in outcomes if outcome]
    if failures:
        note(f"{len(failures)} rooms did not come back whole. The first: {describe(failures[0])}")
    resumed = Figure("", [(len(tables) - len(failures)) * PLAYERS], "")
    everyone = Figure("all", [len(tables) * PLAYERS], "")
    peak = node.resident_bytes(peak=True) / MIB
    run.report(
        Row("Sockets back after a kill, no move lost", resumed, everyone, Target("at least", 1)),
        Row("Time until all are back", Figure("", [seconds], "s")),
        Row(
            "Times that a room had to dial again", Figure("", [sum(t.redials for t in tables)], "")
        ),
        Row("The node's peak memory meanwhile", Figure("", [peak], "MiB")),
    )


async def idle(run: Run) -> None:
    """Idle rooms leave memory."""
    server = await run.lab.gamenight()
    left, seconds = await _wave(server)
    gone, everyone = Figure("", [WAVE - left], ""), Figure("all", [WAVE], "")
    run.report(
        Row("Idle rooms that leave memory", gone, everyone, Target("at least", 1)),
        Row("Time until they have left", Figure("", [seconds], "s")),
    )


async def churn(run: Run) -> None:
    """An hour's worth of rooms, at one a second, does not grow the process."""
    server = await run.lab.gamenight()
    resident = []
    for waves in (WARM_WAVES, ROOMS_AN_HOUR // WAVE):
        for _ in range(waves):
            await _wave(server)
        resident.append(server.nodes[0].resident_bytes() / MIB)
    before, after = (Figure("before", [size], "MiB") for size in resident)
    measure = f"Memory after {ROOMS_AN_HOUR:,} rooms have opened and closed"
    run.report(Row(measure, after, before, Target("at most", 1.02)))


async def _wave(server: Server[Table]) -> tuple[int, float]:
    """Open rooms, play and hang up. Return how many stay in memory, and the wait for the rest."""
    await for_each(await server.open_rooms(WAVE), lambda table: table.play(MOVES_BEFORE))
    if (counted := await server.rooms_in_memory()) < WAVE:
        raise BenchError(f"{WAVE} rooms are in use, but /metrics counts {counted}.")
    server.close_rooms()
    began = time.perf_counter()
    while True:
        left, waited = await server.rooms_in_memory(), time.perf_counter() - began
        if not left or waited > UNLOAD_SECONDS:
            return left, waited
        await asyncio.sleep(0.1)
