"""A room that is open on this node: decide, append, and only then show.

The node does not own the room. Its history may be behind the log, ahead of it or beside it, so
every append names the head that it follows, and every doubt is settled by reading the log.
"""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress

from gamenight.schemas.base import PlayerId, Timestamp
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.protocol import Ack, Act
from gamenight.server.core import rules
from gamenight.server.core.change import Change, change_by
from gamenight.server.core.entry import LOG_VERSION, Entry, UnreadableEntry
from gamenight.server.core.game import Event
from gamenight.server.core.room import Room
from gamenight.server.runtime.audience import Audience, Receipt
from gamenight.server.runtime.history import History
from gamenight.server.runtime.journal import PAGE
from gamenight.server.runtime.presence import Presence
from gamenight.server.runtime.services import Services
from gamenight.server.runtime.timing import RETRY_SECONDS, Alarm, pace
from gamenight.server.runtime.viewer import Viewer, encode
from gamenight.server.store.log import EMPTY, Append, Head, Record, StoreUnavailable

log = logging.getLogger(__name__)


class LiveRoom:
    def __init__(self, code: str, services: Services, presence: Presence) -> None:
        self.code = code
        self._services = services
        self.history = History(code, services)
        self.audience = Audience(self.history.room, services, presence)
        self._lock = asyncio.Lock()
        self._in_doubt = True
        self._refused_after: Head | None = None
        self._alarm = Alarm(services.now, self._settle_soon)
        self._settling: asyncio.Task[None] | None = None

    async def act(self, viewer: Viewer, act: Act) -> None:
        """Carry out a command, exactly once, and acknowledge it."""
        async with self._lock:
            while True:
                now = await self._settle()
                history, player = self.history, viewer.player
                if player is None:
                    raise Refusal(ErrorCode.NO_SEAT, room=self.code)
                if history.has(player, act.id):
                    viewer.line.send(encode(Ack(act.id)))
                    return
                if act.step > history.head.seq:
                    raise Refusal(ErrorCode.STALE)
                attendance, random = self.audience.attendance, self._services.random
                events = rules.decide(
                    history.room, player, act.command, act.step, attendance, now, random
                )
                if await self._append(now, player, act.id, events, (viewer, act.id)):
                    return

    async def seat(self, token_hash: str, decide: Callable[[Room], Sequence[Event]]) -> None:
        """Give a token a seat by `decide`, unless it has had one: its hash is the command's id."""
        async with self._lock:
            self._in_doubt = True
            while True:
                now = await self._settle()
                if self.history.has(None, token_hash):
                    return
                if await self._append(now, None, token_hash, decide(self.history.room)):
                    return

    async def refresh(self) -> None:
        """Catch up with the log and settle what is overdue, as before any read."""
        async with self._lock:
            self._in_doubt = True
            await self._settle()

    def hear(self, append: Append) -> None:
        """Take in an entry that another node has stored."""
        if append.after == self.history.head and not self._lock.locked():
            head = append.after.then(append.data)
            with suppress(UnreadableEntry):
                entry, change = self.history.preview(Record(head, append.data))
                if change.room.homework() is None:
                    self._show(head, entry, change)
                    return
        self.doubt()

    def doubt(self) -> None:
        """Check the history against the log soon, and until the store answers."""
        self._in_doubt = True
        self._settle_soon()

    def close(self) -> None:
        self._alarm.set(None)
        self.audience.close()
        if self._settling:
            self._settling.cancel()

    async def _settle(self) -> Timestamp:
        """Leave no doubt and no overdue deadline, and say what time that holds for."""
        while True:
            if self._in_doubt:
                await self._catch_up()
                continue
            # Nodes' clocks differ a little, and a log's time never runs backwards.
            now = max(self._services.now(), self.history.at)
            due = rules.deadline(self.history.room)
            if due is None or due.at > now:
                self._alarm.set(due.at if due else None)
                return now
            events = rules.expire(self.history.room, due, self._services.random)
            await self._append(due.at, due.bot, None, events)

    async def _append(
        self,
        at: Timestamp,
        by: PlayerId | None,
        command_id: str | None,
        events: Sequence[Event],
        receipt: Receipt | None = None,
    ) -> bool:
        """Store an entry and show it. False means that the log had moved on, so decide again."""
        entry = Entry(LOG_VERSION, at, by, command_id, tuple(events))
        after, data = self.history.head, self._services.codec.encode(entry)
        # Folding first keeps an entry that cannot be folded out of the log.
        change = change_by(self.history.room, entry, after.seq + 1)
        if homework := change.room.homework():
            await pace(homework)
        try:
            stored = await self._services.journal.append(Append(self.code, after, data))
        except StoreUnavailable:
            self.doubt()
            raise
        if stored:
            self._show(after.then(data), entry, change, receipt)
            return True
        self._in_doubt = True
        if after == self._refused_after:
            # The store refuses a head that reading the log has confirmed: do not spin.
            self._refused_after = None
            raise StoreUnavailable(f"The log of room {self.code} takes no entries.")
        self._refused_after = after
        return False

    def _show(
        self, head: Head, entry: Entry[Event], change: Change, receipt: Receipt | None = None
    ) -> None:
        self.history.add(head, entry, change.room)
        self.audience.show(change, head.seq, receipt)
        due = rules.deadline(change.room)
        self._alarm.set(due.at if due else None)

    async def _catch_up(self) -> None:
        self._in_doubt = False
        try:
            records = await self.history.read_on() if self.history.head != EMPTY else None
            if records is None or len(records) == PAGE:
                await self._rebuild()
            else:
                await self._show_each(records)
        except StoreUnavailable:
            self.doubt()
            raise
        except UnreadableEntry as error:
            self._in_doubt = True
            log.error("Room %s has an entry that cannot be read: %s.", self.code, error)
            refusal = Refusal(ErrorCode.ROOM_DAMAGED, room=self.code)
            self.audience.dismiss_all(refusal)
            raise refusal from error

    async def _show_each(self, records: Sequence[Record]) -> None:
        for record in records:
            entry, change = self.history.preview(record)
            if homework := change.room.homework():
                await pace(homework)
            self._show(record.head, entry, change)

    async def _rebuild(self) -> None:
        """Fold the log from its start, and bring every viewer back to the truth."""
        history = await History.load(self.code, self._services)
        if homework := history.room.homework():
            await pace(homework)
        self.history = history
        if history.head == EMPTY:
            self.audience.dismiss_all(Refusal(ErrorCode.NO_SUCH_ROOM, room=self.code))
        self.audience.show(Change(history.room, (), is_move=False), history.head.seq)

    def _settle_soon(self) -> None:
        if self._settling is None:
            self._settling = self._services.spawn(self._keep_settling())

    async def _keep_settling(self) -> None:
        try:
            while True:
                try:
                    async with self._lock:
                        await self._settle()
                    return
                except StoreUnavailable:
                    await asyncio.sleep(RETRY_SECONDS)
                except Refusal:
                    return
        finally:
            self._settling = None
