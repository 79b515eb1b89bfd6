"""Showing a room's history after five weeks, and after five years."""

import time

from bench.harness import BenchError
from bench.harness.logs import play_log
from bench.harness.report import Figure, Row, Target
from bench.harness.run import Run
from bench.harness.server import Server
from bench.harness.stored_rooms import in_turns, open_once, store_rooms
from bench.harness.tables.gamenight import GamenightTable
from bench.harness.tables.stored import StoredTable

ROUNDS_A_WEEK = 20
YOUNG_ROUNDS, OLD_ROUNDS = 5 * ROUNDS_A_WEEK, 5000
PAIRS = 40
ROUTES = ("standings", "evenings", "rounds?page=1")


async def standings(run: Run) -> None:
    """A room's history costs the same to show at any age."""
    logs = [play_log(rounds, weekly=ROUNDS_A_WEEK) for rounds in (OLD_ROUNDS, YOUNG_ROUNDS)]
    for server in await run.lab.on_each_store():
        old, young = [room for log in logs for room in await store_rooms(server, log, copies=1)]
        await open_once(server, [old, young])
        first = await _show(server, old)
        await _show(server, young)
        times: dict[StoredTable, list[float]] = {old: [], young: []}
        for room in in_turns([old] * PAIRS, [young] * PAIRS):
            times[room].append(await _show(server, room))
        pages = f"The history's first pages at {OLD_ROUNDS:,} rounds on {server.name}"
        after_weeks = Figure(f"{YOUNG_ROUNDS} rounds", times[young], "ms")
        run.report(
            Row(pages, Figure("", times[old], "ms"), after_weeks, Target("at most", 1.5)),
            Row(f"{pages}, with no chronicle yet", Figure("", [first / 1e3], "s")),
        )


async def _show(server: Server[GamenightTable], room: StoredTable) -> float:
    """The milliseconds that it takes to fetch the first page of each list."""
    began, pages = time.perf_counter(), []
    for route in ROUTES:
        url = server.url(f"/api/rooms/{room.code}/{route}")
        async with server.http.get(url, raise_for_status=True) as reply:
            pages.append(await reply.json())
    took = (time.perf_counter() - began) * 1e3
    rounds = room.log.rounds
    if (pages[0]["rounds"], pages[0]["evenings"]) != (rounds, rounds // ROUNDS_A_WEEK):
        raise BenchError(f"The history of room {room.code} does not add up to its log.")
    return took
