"""Reading a room's finished rounds back from its log.

Rounds are found through their results. The round in play has none yet, so no route can reach its
secrets. Working through rounds can take seconds, so a node does it for only a few callers at a
time, in the background.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.server.core.entry import Entry
from gamenight.server.core.game import Event, Work
from gamenight.server.core.read_models import RoundResult
from gamenight.server.core.room import Room
from gamenight.server.runtime import past
from gamenight.server.runtime.history import History
from gamenight.server.runtime.services import Services
from gamenight.server.store.log import Head, Record

READ_AT_ONCE = 4
MOST_WAITING = 200
RETRY_MS = 2000


class ReadingQueue:
    """The callers who wait to work through a room's past, on one node."""

    def __init__(self) -> None:
        self._readers = asyncio.Semaphore(READ_AT_ONCE)
        self._waiting = 0

    def require_a_place(self) -> None:
        if self._waiting >= MOST_WAITING:
            raise Refusal(ErrorCode.TOO_MANY_REPLAYS, retry_ms=RETRY_MS, limit=MOST_WAITING)

    @asynccontextmanager
    async def turn(self, at: asyncio.Lock | None = None) -> AsyncIterator[None]:
        """Wait for a place among the few readers, or else `at` a lock of the caller's."""
        self._waiting += 1
        try:
            async with at or self._readers:
                yield
        finally:
            self._waiting -= 1


class RoundReader:
    """One caller's way through a room's rounds, which must be read in rising order."""

    def __init__(self, history: History, services: Services, queue: ReadingQueue) -> None:
        self._history = history
        self._services = services
        self._queue = queue
        self._earlier: History | None = None

    async def results(self, first: int, last: int) -> AsyncIterator[tuple[RoundResult, Head]]:
        """Each with the head at which its round ended."""
        for numbers in past.pages(first, last):
            async with self._queue.turn():
                rows = await past.rows(self._history, self._services, RoundResult, numbers)
            for row in rows:
                assert isinstance(row.fact, RoundResult)
                yield row.fact, row.head
            await self._services.background.give_way()

    async def read(self, result: RoundResult, end: Head) -> tuple[Room, list[Entry[Event]]]:
        """The room as it stood before a round, and the round's entries. It needs a turn."""
        services, first_seq = self._services, result.first_seq
        earlier = self._earlier = self._earlier or await past.rewind(
            self._history, services, lambda saved: saved.head.seq < first_seq
        )
        while (missing := first_seq - 1 - earlier.head.seq) > 0:
            await past.fold_page(earlier, services, missing)
        before, records = earlier.room, []
        while (missing := end.seq - earlier.head.seq) > 0:
            records += await past.fold_page(earlier, services, missing)
        earlier.unsaved.clear()
        # After a lost tail these numbers may hold another round, perhaps one that is still secret.
        if earlier.head != end:
            raise past.log_changed()
        return before, await services.background.run(self._decode(records))

    def _decode(self, records: list[Record]) -> Work[list[Entry[Event]]]:
        entries = []
        for record in records:
            entries.append(self._services.codec.decode(record.data))
            yield
        return entries
