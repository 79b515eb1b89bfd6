"""A measure with no socket in it: the server's own code, timed in this process."""

import gc
import time
from collections.abc import Awaitable

from bench.harness import BenchError
from bench.harness.measures.growth import finish_rounds
from bench.harness.report import Figure, Row, Target
from bench.harness.run import Run
from bench.harness.server import redis_url
from gamenight.server.games import load_games
from gamenight.server.runtime.history import History
from gamenight.server.runtime.loading import PAGE_BYTES, PAGE_ENTRIES, read_after
from gamenight.server.runtime.services import Services
from gamenight.server.runtime.timing import pace
from gamenight.server.store.opening import open_store

ROUNDS = 100


async def rebuild(run: Run) -> None:
    """Rebuilding a room from its stream, beside only reading and decoding it."""
    server = await run.lab.gamenight()
    assert server.redis
    table = await finish_rounds(server, ROUNDS)
    store = await open_store(data_dir=None, redis_url=redis_url(server.redis))
    services = Services(store, load_games())
    rebuilding, reading = [], []
    gc.enable()  # As it is in the server.
    try:
        for _ in range(run.schedule.slots * 3):
            rebuilding.append(await _speed(_rebuild(table.code, services), table.step))
            reading.append(await _speed(_read_and_decode(table.code, services), table.step))
    finally:
        gc.disable()
        await store.close()
    figure = Figure("rebuilding", rebuilding, "entries/s")
    against = Figure("reading and decoding", reading, "entries/s")
    run.report(Row("Rebuilding a room from its stream", figure, against, Target("at least", 0.3)))


async def _speed(job: Awaitable[int], expected: int) -> float:
    began = time.perf_counter()
    if (entries := await job) != expected:
        raise BenchError(f"The room took {expected} commands, but its stream holds {entries}.")
    return entries / (time.perf_counter() - began)


async def _rebuild(code: str, services: Services) -> int:
    """The whole log, as when there is no snapshot."""
    history, store = History(code, services), services.store
    while (page := await read_after(store, history, PAGE_ENTRIES, PAGE_BYTES)) and page.records:
        await pace(history.fold(page.records))
        history.save()
    return history.head.seq


async def _read_and_decode(code: str, services: Services) -> int:
    entries = 0
    while records := await services.store.read(code, entries + 1, PAGE_ENTRIES):
        for record in records:
            services.codec.decode(record.data)
        entries += len(records)
    return entries
