"""Counting the store's rooms, for the metrics, and saying so when some go missing."""

import asyncio
import logging

from gamenight.schemas.base import Timestamp
from gamenight.schemas.codes import is_code
from gamenight.server.runtime.timing import Spawn
from gamenight.server.store.inventory import inventory_of
from gamenight.server.store.log import EMPTY, Head, Store, StoreUnavailable

COUNT_SECONDS = 60
REST_FACTOR = 50
"""A count holds for this many times as long as it took, however often it is asked for."""
GATHER_SECONDS = 1
"""Rooms tend to go missing together, and get one line in the log."""

log = logging.getLogger(__name__)


class Census:
    def __init__(self, store: Store, spawn: Spawn) -> None:
        self._store = store
        self._inventory = inventory_of(store)
        self._spawn = spawn
        self._codes: set[str] = set()
        self._missing: dict[str, Head] = {}
        self._counting: asyncio.Task[None] | None = None
        self._holds_until = 0.0
        self._is_failing = False
        self.rooms: int | None = None
        self.last_backup: Timestamp | None = None

    async def keep_counting(self) -> None:
        while True:
            await asyncio.wait([self.count_soon()])
            await asyncio.sleep(COUNT_SECONDS)

    def count_soon(self) -> asyncio.Task[None]:
        """The count that is under way, a recent one, or a new one."""
        is_old = asyncio.get_running_loop().time() >= self._holds_until
        if self._counting is None or (self._counting.done() and is_old):
            self._counting = self._spawn(self._count())
        return self._counting

    def report_missing(self, code: str, head: Head = EMPTY) -> None:
        """The store no longer has the room as far as `head`. That is no loss if it was deleted."""
        if not self._missing:
            self._spawn(self._log_losses())
        self._missing.setdefault(code, head)
        self._codes.discard(code)

    async def _count(self) -> None:
        clock = asyncio.get_running_loop().time
        began = clock()
        try:
            codes = {code async for code in self._store.rooms() if is_code(code)}
            self._holds_until = clock() + (clock() - began) * REST_FACTOR
            for code in sorted(self._codes - codes):
                # A scan can miss a room whose Cluster slot is on the move.
                if await self._store.last(code) is None:
                    self.report_missing(code)
            self._codes, self.rooms = codes, len(codes)
            self.last_backup = await self._inventory.last_backup()
            self._is_failing = False
        except StoreUnavailable as error:
            if not self._is_failing:
                log.warning("Cannot count the store's rooms: %s", error)
            self._is_failing = True

    async def _log_losses(self) -> None:
        await asyncio.sleep(GATHER_SECONDS)
        missing, self._missing = self._missing, {}
        if lost := sum([not await self._was_deleted(*room) for room in missing.items()]):
            log.warning(
                "Rooms have vanished from the store, or lost their newest moves, with no record"
                " of a deletion: %d. Bring them back with `gamenight restore`.",
                lost,
            )

    async def _was_deleted(self, code: str, head: Head) -> bool:
        try:
            return any(t.head.seq >= head.seq for t in await self._inventory.tombstones(code))
        except StoreUnavailable:
            return False
