"""Appends from all of a node's rooms go in batches: one in flight, and no waiting to fill one."""

import asyncio
import logging
from collections.abc import Callable, Coroutine

from gamenight.server.store.log import Append, Store

MAX_BATCH = 1000

log = logging.getLogger(__name__)


class Batcher:
    def __init__(
        self, store: Store, spawn: Callable[[Coroutine[None, None, None]], object]
    ) -> None:
        self._loop = asyncio.get_running_loop()  # Before Python 3.12, asking costs a system call.
        self._store = store
        self._spawn = spawn
        self._waiting: list[tuple[Append, asyncio.Future[bool]]] = []
        self._writing = False
        self._failing = False
        self.entries_stored = 0
        self.conflicts = 0
        self.failures = 0

    def append(self, append: Append) -> asyncio.Future[bool]:
        """Whether the entry was stored. False means that the log has another head."""
        stored: asyncio.Future[bool] = self._loop.create_future()
        self._waiting.append((append, stored))
        if not self._writing:
            self._writing = True
            self._spawn(self._write_all())
        return stored

    async def _write_all(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
                await self._write(batch)
        finally:
            self._writing = False

    async def _write(self, batch: list[tuple[Append, asyncio.Future[bool]]]) -> None:
        try:
            results = await self._store.append([append for append, _ in batch])
        except Exception as error:
            self._note_failure(error)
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

    def _note_failure(self, error: Exception) -> None:
        if not self._failing:
            log.warning("Moves are refused until the store takes them again: %s", error)
        self._failing = True
        self.failures += 1
