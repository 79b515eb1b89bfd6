import asyncio

from gamenight.server.games import load_games
from gamenight.server.runtime.background import SLICE_SECONDS
from gamenight.server.runtime.services import Services
from tests.support.memory_store import MemoryStore


async def test_a_slice_ends_by_the_stopwatch_however_coarse_the_loops_clock_is():
    steps, slices = [], []

    def work():
        for step in range(12):
            steps.append(step)
            yield

    services = Services(MemoryStore(), load_games(), stopwatch=lambda: len(steps) * step_seconds)
    step_seconds = SLICE_SECONDS / 2.5
    running = asyncio.create_task(services.background.run(work()))
    while not running.done():
        await asyncio.sleep(0)
        slices.append(len(steps))
    assert sorted(set(slices)) == [3, 6, 9, 12]
