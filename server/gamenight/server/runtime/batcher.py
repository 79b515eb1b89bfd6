"""Appends from all of a node's rooms go in batches: one in flight, and no waiting to fill one."""

import asyncio
import logging
import math

from gamenight.server.runtime.timing import Spawn
from gamenight.server.store.log import Append, Head, Store

MAX_BATCH = 1000

log = logging.getLogger(__name__)


class Batcher:
    def __init__(self, store: Store, spawn: Spawn) -> None:
        self._loop = asyncio.get_running_loop()  # Before Python 3.12, asking costs a system call.
        self._store = store
        self._spawn = spawn
        self._waiting: list[tuple[Append, asyncio.Future[bool]]] = []
        self._has_work = asyncio.Event()
        self._writer: asyncio.Task[None] | None = None
        self._failing = False
        self.last_write = -math.inf
        self.unconfirmed: dict[str, tuple[Head, float]] = {}
        """Rooms with an append that may yet land: the head before it, and when it was sent."""
        self.entries_stored = 0
        self.conflicts = 0
        self.failures = 0

    def append(self, append: Append) -> asyncio.Future[bool]:
        """Whether the entry was stored. False means that the log has another head."""
        stored: asyncio.Future[bool] = self._loop.create_future()
        self._waiting.append((append, stored))
        self._has_work.set()
        if self._writer is None or self._writer.done():
            self._writer = self._spawn(self._keep_writing())
        return stored

    async def _keep_writing(self) -> None:
        while True:
            if not self._waiting:
                self._has_work.clear()
                await self._has_work.wait()
            batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
            self.last_write = self._loop.time()
            try:
                results = await self._store.append([append for append, _ in batch])
            except Exception as error:
                self._fail(batch, error)
                continue
            self._failing = False
            self.entries_stored += results.count(True)
            self.conflicts += results.count(False)
            for (append, stored), result in zip(batch, results, strict=True):
                if stored.cancelled():
                    self.unconfirmed[append.room] = (append.after, self.last_write)
                else:
                    stored.set_result(result)

    def _fail(self, batch: list[tuple[Append, asyncio.Future[bool]]], error: Exception) -> None:
        if not self._failing:
            log.warning("Moves are refused until the store takes them again: %s", error)
        self._failing = True
        self.failures += 1
        for append, stored in batch:
            self.unconfirmed[append.room] = (append.after, self.last_write)
            if not stored.cancelled():
                stored.set_exception(error)
