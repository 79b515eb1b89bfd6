"""Exporting a room's replays: what the cache saves, and what the work costs another table."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from bench.harness import BenchError
from bench.harness.load import MOVES_IN_A_ROUND
from bench.harness.logs import play_log
from bench.harness.measures.cold import OLD_ROUNDS
from bench.harness.report import Figure, Row, Target, p99
from bench.harness.run import Run
from bench.harness.server import Server
from bench.harness.stored_rooms import open_once, store_rooms
from bench.harness.tables.gamenight import GamenightTable
from bench.harness.tables.stored import StoredTable
from gamenight.schemas.shut_the_box import BoxSettings

ROUNDS, PLAYERS = 50, 8
HARDEST = BoxSettings(levers=12, scoring="digits")
REPEATS = 5
PAUSE_SECONDS = 0.02
IDLE_SECONDS = 3
EXPORT_SECONDS = 6
IDLE_SHARE = 0.05


async def export(run: Run) -> None:
    """A repeated export, and another table's moves during a first one."""
    # Each room has rounds of its own, so that one's export does not solve the other's positions.
    logs = [*(play_log(ROUNDS, PLAYERS, HARDEST, seed) for seed in (0, 1)), play_log(OLD_ROUNDS)]
    for server in await run.lab.on_each_store():
        rooms = [room for log in logs for room in await store_rooms(server, log, copies=1)]
        # The rooms stay open, so that no export's time includes folding its room's log.
        await open_once(server, rooms)
        run.report(await _repeated(server, rooms[0]))
        [table] = await server.open_rooms(1)
        await table.play(5 * MOVES_IN_A_ROUND)
        for room in rooms[1:]:
            run.report(*await _moves_beside(server, table, room))


async def _repeated(server: Server[GamenightTable], room: StoredTable) -> Row:
    """The first export takes so long that there is one sample of it."""
    bodies, times = [bytearray() for _ in range(1 + REPEATS)], []
    for body in bodies:
        began = time.perf_counter()
        await _download(server, room, body)
        times.append((time.perf_counter() - began) * 1e3)
        if body != bodies[0]:
            raise BenchError(f"Two exports of room {room.code} differ.")
    measure = f"A repeated export of {ROUNDS} rounds on {server.name}"
    figure, against = Figure("", times[1:], "ms"), Figure("the first", times[:1], "ms")
    return Row(measure, figure, against, Target("at most", 0.2))


async def _moves_beside(
    server: Server[GamenightTable], table: GamenightTable, room: StoredTable
) -> tuple[Row, Row]:
    """An export that gives way to moves would take minutes, so it is broken off."""
    idle = await _move_times(table, _after(IDLE_SECONDS))
    body, is_time_up = bytearray(), _after(EXPORT_SECONDS)
    download = asyncio.create_task(_download(server, room, body))
    busy = await _move_times(table, lambda: download.done() or is_time_up())
    download.cancel()
    with suppress(asyncio.CancelledError):
        await download
    if not body:
        raise BenchError(f"The export of room {room.code} sent nothing while it was measured.")
    await _until_idle(server)
    idle += await _move_times(table, _after(IDLE_SECONDS))
    during = f"during a first export of {room.log.rounds:,} rounds on {server.name}"
    medians = Figure("", busy, "ms"), Figure("an idle node", idle, "ms")
    tails = Figure("", [p99(busy)], "ms"), Figure("an idle node", [p99(idle)], "ms")
    return (
        Row(f"Another table's median move {during}", *medians, Target("at most", 3)),
        Row(f"Another table's p99 {during}", *tails),
    )


async def _until_idle(server: Server[GamenightTable]) -> None:
    """A node learns that an export was broken off only when it has the next round to send."""
    while True:
        before = server.cpu_seconds()
        await asyncio.sleep(1)
        if server.cpu_seconds() - before < IDLE_SHARE:
            return


async def _download(server: Server[GamenightTable], room: StoredTable, body: bytearray) -> None:
    url = server.url(f"/api/rooms/{room.code}/export")
    async with server.http.get(url, raise_for_status=True) as reply:
        async for chunk in reply.content.iter_any():
            body += chunk
    if (lines := body.count(b"\n")) != room.log.rounds:
        raise BenchError(f"Room {room.code} has {room.log.rounds} rounds, but exported {lines}.")


async def _move_times(table: GamenightTable, is_over: Callable[[], bool]) -> list[float]:
    """The milliseconds from each move to its last viewer. Pauses leave the export time to run."""
    times = []
    while not is_over():
        await asyncio.sleep(PAUSE_SECONDS)
        began = time.perf_counter()
        await table.play(1)
        times.append((time.perf_counter() - began) * 1e3)
    return times


def _after(seconds: float) -> Callable[[], bool]:
    end = time.perf_counter() + seconds
    return lambda: time.perf_counter() >= end
