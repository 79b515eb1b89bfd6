"""gamenight beside itself: with more rooms, more history or more nodes, and as it once was."""

import asyncio

from bench.harness.load import Load, prepare
from bench.harness.logs import play_log
from bench.harness.report import Figure, Row, Target
from bench.harness.run import Run
from bench.harness.server import Server
from bench.harness.stored_rooms import SETTLE_SECONDS, in_turns, let_go_cold, open_once, store_rooms
from bench.harness.tables.gamenight import GamenightTable

MANY_ROOMS = 2000
ROOMS_TO_A_NODE = 50
RATE_TO_A_NODE = 50
"""Moves a second. Four nodes and their Cluster must fit on one core, with time to spare."""
OLD_ROOM_ROUNDS = 500
WARM_UP_ROUNDS = 20
COPIES = 10
VISITS = 3


async def since_commit(run: Run) -> None:
    """CPU per move, beside the commit that --against names."""
    now, then = await run.compare(await run.lab.gamenight(), await run.lab.at_commit(run.against))
    run.report(Row("CPU per move, saturated", now.cpu, then.cpu, Target("at most", 1)))


async def rooms(run: Run) -> None:
    """CPU per move with 2,000 rooms."""
    few = await prepare(await run.lab.gamenight("200 rooms"), run.schedule)
    many = await prepare(await run.lab.gamenight("2,000 rooms"), run.schedule, MANY_ROOMS)
    await run.alternate(few, many)
    run.report(Row("CPU per move with 2,000 rooms", many.cpu, few.cpu, Target("at most", 1.3)))


async def nodes(run: Run) -> None:
    """CPU per move, with every room split over two nodes."""
    servers = await run.lab.gamenight("one node"), await run.lab.gamenight("two nodes", nodes=2)
    one, two = await run.compare(*servers)
    measure = "CPU per move, every room split over two nodes"
    run.report(Row(measure, two.cpu, one.cpu, Target("at most", 2)))


async def cluster(run: Run) -> None:
    """CPU per move on a Redis Cluster, with the same load on each of one, two or four nodes."""
    servers = [
        await run.lab.on_cluster("one node", nodes=1, nodes_to_a_room=1),
        await run.lab.on_cluster("two nodes", nodes=2, nodes_to_a_room=2),
        await run.lab.on_cluster("four nodes", nodes=4, nodes_to_a_room=2),
        await run.lab.on_cluster("four nodes, each room on all", nodes=4, nodes_to_a_room=4),
    ]
    loads = [await prepare(s, run.schedule, ROOMS_TO_A_NODE * len(s.nodes)) for s in servers]
    for _ in range(run.schedule.slots):
        for load in loads:
            rate = RATE_TO_A_NODE * len(load.server.nodes)
            load.slots.append(await load.run(2 * run.schedule.seconds, rate))
    for server in servers:
        await server.check_stored()
    run.record(*loads)
    one, two, four, spread = (load.cpu for load in loads)
    _, two_alone, four_alone, _ = (load.node_cpu for load in loads)
    measure, target = "CPU per move on a Cluster: ", Target("at most", 1.2)
    run.report(
        Row(measure + "two nodes, each room on both", two, one),
        Row(measure + "four nodes, each room on two", four, two, target),
        Row(measure + "the same, of the nodes alone", four_alone, two_alone, target),
        Row(measure + "four nodes, each room on all", spread, two),
    )


async def finish_rounds(server: Server[GamenightTable], rounds: int) -> GamenightTable:
    """Open a room, and really play that many rounds in it."""
    [table] = await server.open_rooms(1)
    while table.finished_rounds < rounds:
        await table.play(1)
    return table


async def history(run: Run) -> None:
    """CPU per move, and time to join from cold, in a room with 500 finished rounds."""
    await _moves_after_many_rounds(run)
    await _joins_after_many_rounds(run)


async def _moves_after_many_rounds(run: Run) -> None:
    old, new = await run.lab.gamenight("500 rounds"), await run.lab.gamenight("a new room")
    await finish_rounds(old, OLD_ROOM_ROUNDS)
    await finish_rounds(new, WARM_UP_ROUNDS)
    loads = Load(old), Load(new)
    # The slots are short, and each has a new room of its own, so that the new room stays new.
    for _ in range(run.schedule.slots * 2):
        new.close_rooms()
        await new.open_rooms(1)
        for load in loads:
            load.slots.append(await load.run(run.schedule.seconds / 5))
    await old.check_stored()
    run.record(*loads)
    run.report(
        Row("CPU per move after 500 rounds", loads[0].cpu, loads[1].cpu, Target("at most", 1.2))
    )


async def _joins_after_many_rounds(run: Run) -> None:
    """Each join finds its room out of memory, with a snapshot in the store."""
    server = await run.lab.gamenight()
    old = await store_rooms(server, play_log(OLD_ROOM_ROUNDS), COPIES)
    young = await store_rooms(server, play_log(1), COPIES)
    await open_once(server, [*old, *young])
    times: dict[int, list[float]] = {OLD_ROOM_ROUNDS: [], 1: []}
    for _ in range(VISITS):
        await let_go_cold(server)
        for table in in_turns(old, young):
            await table.dial()
            times[table.log.rounds].append(await table.join_as_newcomer() * 1e3)
            await asyncio.sleep(SETTLE_SECONDS)
    figure = Figure("", times[OLD_ROOM_ROUNDS], "ms")
    against = Figure("after one round", times[1], "ms")
    measure = f"Time to join a cold room after {OLD_ROOM_ROUNDS} rounds"
    run.report(Row(measure, figure, against, Target("at most", 1.2)))
