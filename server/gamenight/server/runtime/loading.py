"""Reading a log into a `History`: from its snapshot if that is sound, or else from the start."""

import logging

from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.server.core.entry import NewerEntry, UnreadableEntry
from gamenight.server.runtime.derived import LATEST, Snapshot
from gamenight.server.runtime.history import History
from gamenight.server.runtime.services import Services
from gamenight.server.runtime.timing import pace
from gamenight.server.store.log import EMPTY, Store
from gamenight.server.store.pages import Page, read_page

PAGE_ENTRIES = 5000
PAGE_BYTES = 512 * 1024
SMALL_PAGE_BYTES = 32 * 1024
PAGES_TO_A_TURN = 8
REDIAL_MS = 1000

log = logging.getLogger(__name__)


async def read_after(store: Store, history: History, limit: int, size: int) -> Page | None:
    """A page of what follows the history's head, or None if the log no longer has that head."""
    code, head = history.room.code, history.head
    if head == EMPTY:
        return await read_page(store, code, 1, limit, size)
    records, is_full = await read_page(store, code, head.seq, limit + 1, size)
    return Page(records[1:], is_full) if records and records[0].head == head else None


class Rebuild:
    """If `finish` is interrupted, calling it again goes on from the last entry that was folded."""

    def __init__(self, code: str, services: Services) -> None:
        self._code = code
        self._services = services
        self._history: History | None = None

    async def finish(self) -> History:
        code, services = self._code, self._services
        if self._history is None:
            (saved,) = await services.derived.load(code, [LATEST], Snapshot)
            self._history = History.restore(code, services, saved)
        # Most rooms need one small page, and do not queue. The others queue and then keep their
        # turn for a while, so that after a restart they come back one by one, not all at the end.
        page = await read_after(services.store, self._history, PAGE_ENTRIES, SMALL_PAGE_BYTES)
        if page and not page.is_full:
            return await self._fold(self._history, page)
        while True:
            async with services.rebuilding:
                for _ in range(PAGES_TO_A_TURN):
                    page = await read_after(services.store, self._history, PAGE_ENTRIES, PAGE_BYTES)
                    if page is None:
                        self._history = History(code, services)
                    else:
                        await self._fold(self._history, page)
                        if not page.is_full:
                            return self._history

    async def _fold(self, history: History, page: Page) -> History:
        await pace(history.fold(page.records))
        if history.unsaved:
            history.save()
        return history


def refusal_for(code: str, error: UnreadableEntry, *, quietly: bool = False) -> Refusal:
    """What to tell clients about an entry that cannot be read.

    The operator is told too, but without the code, which would let the log's reader into the room.
    """
    if isinstance(error, NewerEntry):
        if not quietly:
            log.warning(
                "A room has an entry from a newer release: it %s. Its clients are asked to dial"
                " again, to reach an upgraded node. Upgrade this one.",
                error,
            )
        return Refusal(ErrorCode.NEWER_RELEASE, retry_ms=REDIAL_MS, room=code)
    if not quietly:
        log.error(
            "A room is damaged: it has an entry that %s. `gamenight doctor` names it, or else"
            " `gamenight rooms`. For the cure, see `gamenight repair --help`.",
            error,
        )
    return Refusal(ErrorCode.ROOM_DAMAGED, room=code)
