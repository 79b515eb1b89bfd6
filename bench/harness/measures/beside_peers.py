"""gamenight beside the peers and the floor."""

from dataclasses import replace

from bench.harness.load import Load
from bench.harness.report import Figure, Row, Target
from bench.harness.run import Run
from bench.harness.server import Server, for_each
from bench.harness.tables.gamenight import KennethTable
from bench.harness.tables.table import PLAYERS, Table

STEADY_RATE = 500
SPECTATORS = 1000
WARM_ROOMS, IDLE_ROOMS = 300, 1200
SIZED_ROOMS, SIZED_MOVES = 20, 150


async def cpu(run: Run) -> None:
    """CPU per move, saturated."""
    lab = run.lab
    servers = await lab.gamenight(), await lab.boardgame(), await lab.colyseus()
    ours, boardgame, colyseus = await run.compare(*servers)
    run.report(
        Row("CPU per move, saturated", ours.cpu, boardgame.cpu, Target("at most", 0.5)),
        Row("CPU per move, saturated", ours.cpu, colyseus.cpu, Target("at most", 1.5)),
    )


async def variants(run: Run) -> None:
    """CPU per move on SQLite, with Kenneth, and for the floor."""
    lab = run.lab
    usual, sqlite, kenneth, floor = await run.compare(
        await lab.gamenight(),
        await lab.gamenight("gamenight on SQLite", sqlite=True),
        await lab.gamenight("gamenight with Kenneth", KennethTable),
        await lab.floor(),
    )
    run.report(
        Row("CPU per move, saturated", usual.cpu, floor.cpu),
        Row("CPU per move on SQLite", sqlite.cpu, replace(usual.cpu, name="Redis")),
        Row("CPU per move of Kenneth", kenneth.cpu, replace(usual.cpu, name="Shut the Box")),
    )


async def latency(run: Run) -> None:
    """p99 from a move to all four viewers, at 500 moves/s."""
    lab = run.lab
    loads = await run.compare(
        await lab.gamenight(),
        await lab.boardgame(),
        await lab.colyseus(default_rate=True),
        await lab.colyseus(),
        rate=STEADY_RATE,
    )
    ours, boardgame, default, eager = (load.figure(lambda s: s.p99_ms, "ms") for load in loads)
    measure = f"p99 to all four viewers at {STEADY_RATE} moves/s"
    run.report(
        Row(measure, ours, boardgame, Target("at most", 2)),
        Row(measure, ours, default, Target("at most", 0.2)),
        Row(measure, ours, eager),
    )


async def update_bytes(run: Run) -> None:
    """Bytes per update."""
    lab = run.lab
    sizes = []
    for server in (await lab.gamenight(), await lab.boardgame(), await lab.colyseus()):
        tables = await server.open_rooms(SIZED_ROOMS)
        await for_each(tables, lambda table: table.play(SIZED_MOVES))
        received = sum(table.bytes_received for table in tables)
        sizes.append(Figure(server.name, [received / (SIZED_ROOMS * SIZED_MOVES * PLAYERS)], "B"))
    ours, boardgame, colyseus = sizes
    run.report(
        Row("Bytes per update", ours, boardgame, Target("at most", 0.5)),
        Row("Bytes per update", ours, colyseus),
    )


async def memory(run: Run) -> None:
    """Memory per idle socket."""
    lab = run.lab
    ours = await _bytes_per_socket(await lab.gamenight())
    for start in (lab.boardgame, lab.colyseus):
        theirs = await _bytes_per_socket(await start())
        run.report(Row("Memory per idle socket", ours, theirs, Target("below", 1)))


async def _bytes_per_socket(server: Server[Table]) -> Figure:
    """The growth from a warm server to a full one. Every room is in the middle of a round."""
    resident = []
    for rooms in (WARM_ROOMS, IDLE_ROOMS):
        await for_each(await server.open_rooms(rooms), lambda table: table.play(3))
        resident.append(await server.settled_bytes())
    server.close_rooms()
    return Figure(server.name, [(resident[1] - resident[0]) / (IDLE_ROOMS * PLAYERS) / 1024], "KiB")


async def spectators(run: Run) -> None:
    """One update to 1,000 spectators."""
    loads = []
    for server in (await run.lab.gamenight(), await run.lab.floor()):
        [table] = await server.open_rooms(1)
        for _ in range(SPECTATORS):
            await table.add_spectator()
        await table.agree()
        loads.append(Load(server))
        await loads[-1].run(1)
    await run.alternate(*loads)
    ours, floor = (load.cpu for load in loads)
    measure = f"CPU for one update to {SPECTATORS:,} spectators"
    run.report(Row(measure, ours, floor, Target("at most", 1.5)))
