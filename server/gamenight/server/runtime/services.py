"""What a node's rooms share. The simulation swaps the store, the time and the dice."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Mapping
from random import Random
from time import perf_counter

from gamenight.schemas.base import Timestamp
from gamenight.server.core.entry import EntryCodec
from gamenight.server.core.game import AnyGame
from gamenight.server.runtime.background import Background
from gamenight.server.runtime.batcher import Batcher
from gamenight.server.runtime.census import Census
from gamenight.server.runtime.derived import DerivedData
from gamenight.server.runtime.dice import PooledSystemRandom
from gamenight.server.runtime.growth import GrowthLimit
from gamenight.server.runtime.timing import wall_clock
from gamenight.server.store.cache import cache_of
from gamenight.server.store.log import Store

REBUILDS_AT_ONCE = 3

log = logging.getLogger(__name__)


class Services:
    def __init__(
        self,
        store: Store,
        games: Mapping[str, AnyGame],
        now: Callable[[], Timestamp] = wall_clock,
        random: Random | None = None,
        stopwatch: Callable[[], float] = perf_counter,
    ) -> None:
        self.store = store
        self.games = games
        self.now = now
        self.random = random or PooledSystemRandom()
        self.codec = EntryCodec(games.values())
        self.batcher = Batcher(store, self.spawn)
        self.growth = GrowthLimit()
        self.derived = DerivedData(cache_of(store), games, self.spawn)
        self.background = Background(self.batcher, stopwatch)
        self.census = Census(store, self.spawn)
        self.rebuilding = asyncio.Semaphore(REBUILDS_AT_ONCE)
        self._tasks: dict[asyncio.Task[None], None] = {}

    def spawn(self, job: Coroutine[None, None, None]) -> asyncio.Task[None]:
        """Run a job in the background until it ends or the node stops."""
        task = asyncio.create_task(job)
        self._tasks[task] = None
        task.add_done_callback(self._reap)
        return task

    async def stop(self) -> None:
        tasks = list(self._tasks)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _reap(self, task: asyncio.Task[None]) -> None:
        del self._tasks[task]
        if not task.cancelled() and (error := task.exception()):
            log.error("A background job failed.", exc_info=error)
