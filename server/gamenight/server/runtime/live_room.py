"""A room that is open on this node, and the loop that every command and timer goes through.

The node does not own the room. Its cached history can be stale (another node appended), or wrong
(a Redis failover dropped entries that it holds). So each append names the head that it expects,
and whenever the cache is in question the node reads the log. `docs/architecture.md` works through
a conflict and a lost reply.
"""

import asyncio
import logging
from contextlib import suppress

from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.server.core.change import Change, Extent, change_by
from gamenight.server.core.entry import Entry, NewerEntry, UnreadableEntry
from gamenight.server.core.game import Event
from gamenight.server.core.room import Room
from gamenight.server.runtime.audience import Audience, Receipt
from gamenight.server.runtime.chronicles import Chronicles
from gamenight.server.runtime.history import History
from gamenight.server.runtime.loading import SMALL_PAGE_BYTES, Rebuild, read_after, refusal_for
from gamenight.server.runtime.presence import Presence
from gamenight.server.runtime.requests import Request
from gamenight.server.runtime.schedule import Schedule
from gamenight.server.runtime.services import Services
from gamenight.server.runtime.timing import RETRY_SECONDS, pace
from gamenight.server.store.log import EMPTY, Append, Record, StoreUnavailable

MOST_TO_SHOW = 200
"""Viewers who have missed this many entries get one fresh view instead of each of them."""

log = logging.getLogger(__name__)


class LiveRoom:
    def __init__(
        self, code: str, services: Services, presence: Presence, chronicles: Chronicles
    ) -> None:
        self.code = code
        self.history = History(code, services)
        self.audience = Audience(self.history.room, services, presence)
        self._services = services
        self._chronicles = chronicles
        self._schedule = Schedule(services, self._run_soon)
        self._lock = asyncio.Lock()
        self._rebuild: Rebuild | None = None
        self._background: asyncio.Task[None] | None = None
        # Counted rather than flagged, so that a reason to read the log that arises during a read,
        # or before one that fails, is still there afterwards.
        self._reads_wanted = 1
        self._reads_done = 0
        self._has_appended = False
        self._has_logged_unreadable = False

    async def run(self, request: Request | None = None) -> None:
        """Fire any overdue timers and then carry out the request, exactly once."""
        services, refused_head = self._services, None
        async with self._lock:
            while True:
                # 1. Catch up with the log, if there is any reason to think that it differs.
                if self._reads_done < self._reads_wanted:
                    await self._catch_up()
                history, now = self.history, services.now()
                if now < history.at and not self._schedule.clock.believes(history, now):
                    now = history.at  # The latest entry is from a node whose clock is a bit ahead.

                # 2. Decide. A timer that is overdue goes before the request.
                timer_entry = self._schedule.overdue(history, self.audience.attendance, now)
                if timer_entry:
                    entry, receipt = timer_entry, None
                elif request is None:
                    return self._schedule.set_alarm()
                elif await request.is_stored(history, services):
                    nothing_new = Change(history.room, (), Extent.NOTICES)
                    return self.audience.publish(nothing_new, history.head.seq, request.receipt)
                else:
                    entry = request.decide(history, self.audience.attendance, now, services.random)
                    receipt = request.receipt
                data = services.codec.encode(entry)
                record = Record(history.head.then(data), data)
                if not timer_entry:
                    services.growth.spend(self.code, len(data))
                # Folding before appending keeps an entry that cannot be folded out of the log.
                change = change_by(history.room, entry, record.head.seq)
                if work := change.room.preparation():
                    await pace(work)

                # 3. Append, but only if the log's head is still the one that we decided on.
                try:
                    stored = await services.batcher.append(Append(self.code, history.head, data))
                except StoreUnavailable:
                    self.mark_stale()  # The entry may be in the log all the same.
                    raise
                if not stored:
                    if history.head == refused_head:  # Even though a read has just confirmed it.
                        raise StoreUnavailable("A room's log takes no entries.")
                    refused_head = history.head
                    self._reads_wanted += 1
                    continue

                # 4. Publish. The sender's message carries the acknowledgement.
                self._has_appended = True
                _log_activity(history.room, change.room)
                self._publish(record, entry, change, receipt)
                if history.unsaved:
                    history.save()
                if not timer_entry:
                    return None

    async def refresh(self) -> None:
        """Read the log, so that what is shown next holds whatever news was missed.

        On a full disk the room is shown as it is stored, and its timer fires once there is space.
        """
        wanted = self._reads_wanted = self._reads_wanted + 1
        try:
            await self.run()
        except StoreUnavailable:
            if self._reads_done < wanted:
                raise

    async def look_up_and_run(self, request: Request) -> None:
        """For a request whose key may be old, so that the search keeps no move waiting."""
        await request.is_stored(self.history, self._services)
        await self.run(request)

    def hear(self, append: Append) -> None:
        """Show an entry that another node has stored, or else read the log for it."""
        history = self.history
        is_idle = not self._lock.locked() and self._reads_done == self._reads_wanted
        if is_idle and append.after == history.head:
            record = Record(append.after.then(append.data), append.data)
            with suppress(UnreadableEntry):
                entry, change = history.preview(record)
                if change.room.preparation() is None:
                    self._publish(record, entry, change)
                    history.unsaved.clear()  # The node that appended the entry saves these.
                    return
        self.mark_stale()

    def mark_stale(self) -> None:
        """Read the log soon, and keep trying until the store answers."""
        self._reads_wanted += 1
        if not self.is_blank or self._lock.locked():
            self._run_soon()

    def tick(self) -> None:
        if self._schedule.needs_attention(self.history, self.audience.attendance):
            self._run_soon()

    @property
    def is_blank(self) -> bool:
        """Whether no entry has been read: the room does not exist, or nobody has looked yet."""
        return self.history.head == EMPTY and self._rebuild is None

    def close(self) -> None:
        self._schedule.close()
        self.audience.close()
        if self._background:
            self._background.cancel()
        if self._has_appended:
            self.history.save()

    def _publish(
        self, record: Record, entry: Entry[Event], change: Change, receipt: Receipt | None = None
    ) -> None:
        if self._has_appended and change.room.evenings > self.history.room.evenings > 0:
            self._chronicles.catch_up_soon(self.history)
        self.history.add(record, entry, change.room, change.notices)
        self.audience.publish(change, record.head.seq, receipt)
        self._schedule.update(self.history)

    async def _catch_up(self) -> None:
        """Bring the history and every viewer to what the log holds."""
        wanted = self._reads_wanted
        try:
            if self._rebuild or self.history.head == EMPTY or not await self._show_missed():
                await self._start_afresh()
        except UnreadableEntry as error:
            raise self._turn_everyone_away(error) from error
        self._reads_done = wanted

    async def _show_missed(self) -> bool:
        """Show each entry after our head. False if there are many, or the log lacks that head."""
        history = self.history
        while True:
            page = await read_after(self._services.store, history, MOST_TO_SHOW, SMALL_PAGE_BYTES)
            if page is None or len(page.records) == MOST_TO_SHOW:
                return False
            for record in page.records:
                entry, change = history.preview(record)
                if work := change.room.preparation():
                    await pace(work)
                self._publish(record, entry, change)
            if history.unsaved:
                history.save()
            if not page.is_full:
                return True

    async def _start_afresh(self) -> None:
        # Kept until it has finished, so that a rebuild that is interrupted goes on where it was.
        self._rebuild = self._rebuild or Rebuild(self.code, self._services)
        history = await self._rebuild.finish()
        if work := history.room.preparation():
            await pace(work)
        if history.head.seq < self.history.head.seq:
            self._services.census.report_missing(self.code, self.history.head)
        self.history, self._rebuild = history, None
        if history.head == EMPTY:
            self.audience.dismiss_all(Refusal(ErrorCode.NO_SUCH_ROOM, room=self.code))
        self.audience.publish(Change(history.room, (), Extent.VIEW), history.head.seq)
        self._schedule.update(history)

    def _turn_everyone_away(self, error: UnreadableEntry) -> Refusal:
        refusal = refusal_for(self.code, error, quietly=self._has_logged_unreadable)
        self._has_logged_unreadable = True
        self._schedule.clear()
        if isinstance(error, NewerEntry):
            self.audience.send_all_elsewhere()
        else:
            self.audience.dismiss_all(refusal)
        return refusal

    def _run_soon(self) -> None:
        if self._background is None:
            self._background = self._services.spawn(self._run_until_caught_up())

    async def _run_until_caught_up(self) -> None:
        try:
            while True:
                try:
                    await self.run()
                except StoreUnavailable:
                    await asyncio.sleep(RETRY_SECONDS)
                if self._reads_done == self._reads_wanted:
                    return
        except Refusal:
            pass  # The log cannot be read, and the viewers have been told.
        finally:
            self._background = None


def _log_activity(before: Room, after: Room) -> None:
    """Without codes or names, which would let whoever reads the log into the room."""
    if not before.last_player:
        log.info("A room was opened for %s.", after.game.id)
    elif after.round and after.finished_rounds > before.finished_rounds:
        log.info("A round of %s finished. Players: %d.", after.game.id, len(after.round.players))
