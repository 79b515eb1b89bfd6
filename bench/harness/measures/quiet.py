"""What a busy node costs a quiet one that shares its Redis."""

from bench.harness.load import MOVES_IN_A_ROUND, prepare
from bench.harness.report import Figure, Row, Target
from bench.harness.run import Run
from gamenight.server.runtime.node import PATROL_SECONDS


async def quiet(run: Run) -> None:
    """CPU of a node with one quiet room, beside a saturated node."""
    busy = await run.lab.gamenight("the saturated node")
    calm = await run.lab.node_beside(busy, "the quiet node")
    [table], [node] = await calm.open_rooms(1), calm.nodes
    await table.play(MOVES_IN_A_ROUND // 2)
    load = await prepare(busy, run.schedule)
    spent = []
    for _ in range(run.schedule.slots):
        before = node.cpu_seconds()
        # A shorter slot could fall between two patrols, and the median would then leave them out.
        slot = await load.run(PATROL_SECONDS)
        spent.append((node.cpu_seconds() - before) / slot.seconds * 1e3)
        load.slots.append(slot)
    await table.play(1)  # Its players must have been connected all along.
    calm.close_rooms()
    await busy.check_stored()
    run.record(load)
    against = load.figure(lambda s: (s.server_cpu - s.redis_cpu) / s.seconds * 1e3, "ms/s")
    measure = "CPU of a node with one quiet room"
    run.report(Row(measure, Figure(calm.name, spent, "ms/s"), against, Target("at most", 0.01)))
