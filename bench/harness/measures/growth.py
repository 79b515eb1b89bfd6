"""gamenight beside itself, with more rooms, more history or more nodes."""

from bench.harness.load import Load, prepare
from bench.harness.report import Figure, Row, Target
from bench.harness.run import Run
from bench.harness.server import Server
from bench.harness.tables.gamenight import GamenightTable

MANY_ROOMS = 2000
OLD_ROOM_ROUNDS = 500
WARM_UP_ROUNDS = 20
VISITS = 3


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


async def finish_rounds(server: Server[GamenightTable], rounds: int) -> GamenightTable:
    """Open a room, and really play that many rounds in it."""
    [table] = await server.open_rooms(1)
    while table.finished_rounds < rounds:
        await table.play(1)
    return table


async def history(run: Run) -> None:
    """CPU per move, and time to join, in a room with 500 finished rounds."""
    old, new = await run.lab.gamenight("500 rounds"), await run.lab.gamenight("a new room")
    await finish_rounds(old, OLD_ROOM_ROUNDS)
    await finish_rounds(new, WARM_UP_ROUNDS)
    loads = Load(old), Load(new)
    joins: tuple[list[float], ...] = [], []
    # The slots are short, and each has a new room of its own, so that the new room stays new.
    for _ in range(run.schedule.slots * 2):
        new.close_rooms()
        await new.open_rooms(1)
        for server, load, times in zip((old, new), loads, joins, strict=True):
            load.slots.append(await load.run(run.schedule.seconds / 5))
            times.extend([await server.tables[0].time_a_visit() * 1e3 for _ in range(VISITS)])
    await old.check_stored()
    run.record(*loads)
    join_old, join_new = (Figure(old.name, joins[0], "ms"), Figure(new.name, joins[1], "ms"))
    run.report(
        Row("CPU per move after 500 rounds", loads[0].cpu, loads[1].cpu, Target("at most", 1.2)),
        Row("Time to join after 500 rounds", join_old, join_new, Target("at most", 1.2)),
    )
