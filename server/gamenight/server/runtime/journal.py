"""The node's way to its store. Appends go in batches: one in flight, and no waiting to fill one."""

import asyncio
import logging
from collections.abc import Callable, Coroutine

from gamenight.server.store.log import Append, Record, Store

PAGE = 1000
"""The most entries in one read, and in one batch."""

CONCURRENT_READS = 16
"""Keeps a crowd that reconnects all at once from using up the store's connections."""

log = logging.getLogger(__name__)


class Journal:
    def __init__(
        self, store: Store, spawn: Callable[[Coroutine[None, None, None]], object]
    ) -> None:
        self._store = store
        self._spawn = spawn
        self._waiting: list[tuple[Append, asyncio.Future[bool]]] = []
        self._writing = False
        self._failing = False
        self._reads = asyncio.Semaphore(CONCURRENT_READS)
        self.entries_stored = 0
        self.conflicts = 0
        self.failures = 0

    def append(self, append: Append) -> asyncio.Future[bool]:
        """Whether the entry was stored. False means that the log has another head."""
        stored: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((append, stored))
        if not self._writing:
            self._writing = True
            self._spawn(self._write_all())
        return stored

    async def read(self, room: str, first: int, limit: int) -> list[Record]:
        async with self._reads:
            return await self._store.read(room, first, limit)

    async def _write_all(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:PAGE], self._waiting[PAGE:]
                await self._write(batch)
        finally:
            self._writing = False

    async def _write(self, batch: list[tuple[Append, asyncio.Future[bool]]]) -> None:
        try:
            results = await self._store.append([append for append, _ in batch])
        except Exception as error:
            self.failures += 1
            if not self._failing:
                log.warning("Moves are refused until the store takes them again: %s", error)
            self._failing = True
            for _, stored in batch:
                if not stored.cancelled():
                    stored.set_exception(error)
            return
        self._failing = False
        self.entries_stored += results.count(True)
        self.conflicts += results.count(False)
        for (_, stored), result in zip(batch, results, strict=True):
            if not stored.cancelled():
                stored.set_result(result)
