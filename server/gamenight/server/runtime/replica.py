"""A node's copy of one room, kept in step with the log. Viewers see only what has been stored.

The node does not own the room. Its history may be behind the log, ahead of it or beside it, so
every append names the head that it follows, and every doubt is settled by reading the log.
"""

import logging
from contextlib import suppress

from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.server.core.change import Change, change_by
from gamenight.server.core.entry import Entry, UnreadableEntry
from gamenight.server.core.game import Event
from gamenight.server.runtime.audience import Audience, Receipt
from gamenight.server.runtime.history import PAGE, History
from gamenight.server.runtime.presence import Presence
from gamenight.server.runtime.services import Services
from gamenight.server.runtime.timing import pace
from gamenight.server.store.log import EMPTY, Append, Head, Record, StoreUnavailable

log = logging.getLogger(__name__)


class Replica:
    """One caller at a time: `LiveRoom` holds the lock."""

    __slots__ = ("_code", "_refused_after", "_services", "audience", "history", "in_doubt")

    def __init__(self, code: str, services: Services, presence: Presence) -> None:
        self.history = History(code, services)
        self.audience = Audience(self.history.room, services, presence)
        self.in_doubt = True
        self._code = code
        self._services = services
        self._refused_after: Head | None = None

    async def append(self, entry: Entry[Event], receipt: Receipt | None = None) -> bool:
        """Store an entry and show it. False means that the log had moved on, so decide again."""
        after, data = self.history.head, self._services.codec.encode(entry)
        head = after.then(data)
        # Folding first keeps an entry that cannot be folded out of the log.
        change = change_by(self.history.room, entry, head.seq)
        if work := change.room.preparation():
            await pace(work)
        try:
            stored = await self._services.batcher.append(Append(self._code, after, data))
        except StoreUnavailable:
            self.in_doubt = True
            raise
        if stored:
            self._show(head, entry, change, receipt)
        else:
            self._note_conflict(after)
        return stored

    def follow(self, append: Append) -> bool:
        """Show another node's entry, if it follows the head and needs no preparation."""
        if append.after == self.history.head:
            head = append.after.then(append.data)
            with suppress(UnreadableEntry):
                entry, change = self.history.preview(Record(head, append.data))
                if change.room.preparation() is None:
                    self._show(head, entry, change)
                    return True
        return False

    async def catch_up(self) -> None:
        """Read the log, and bring the history and every viewer to what it holds."""
        self.in_doubt = False
        try:
            records = await self.history.read_on() if self.history.head != EMPTY else None
            if records is None or len(records) == PAGE:
                await self._rebuild()
            else:
                await self._show_each(records)
        except StoreUnavailable:
            self.in_doubt = True
            raise
        except UnreadableEntry as error:
            self.in_doubt = True
            log.error("Room %s has an entry that cannot be read: %s.", self._code, error)
            refusal = Refusal(ErrorCode.ROOM_DAMAGED, room=self._code)
            self.audience.dismiss_all(refusal)
            raise refusal from error

    def _show(
        self, head: Head, entry: Entry[Event], change: Change, receipt: Receipt | None = None
    ) -> None:
        self.history.add(head, entry, change.room)
        self.audience.show(change, head.seq, receipt)

    async def _show_each(self, records: list[Record]) -> None:
        for record in records:
            entry, change = self.history.preview(record)
            if work := change.room.preparation():
                await pace(work)
            self._show(record.head, entry, change)

    async def _rebuild(self) -> None:
        history = await History.load(self._code, self._services)
        if work := history.room.preparation():
            await pace(work)
        self.history = history
        if history.head == EMPTY:
            self.audience.dismiss_all(Refusal(ErrorCode.NO_SUCH_ROOM, room=self._code))
        self.audience.show(Change(history.room, (), is_move=False), history.head.seq)

    def _note_conflict(self, after: Head) -> None:
        self.in_doubt = True
        if after == self._refused_after:
            # The store refuses a head that reading the log has confirmed: do not spin.
            self._refused_after = None
            raise StoreUnavailable(f"The log of room {self._code} takes no entries.")
        self._refused_after = after
