"""A room that is open on this node. It takes commands and deadlines, one at a time.

Each goes the same way: settle any doubt and any overdue deadline, decide, and append. If another
node got there first, it goes that way again.
"""

import asyncio
from collections.abc import Callable, Sequence

from gamenight.schemas.base import Timestamp
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.protocol import Ack, Act
from gamenight.server.core import rules
from gamenight.server.core.entry import LOG_VERSION, Entry
from gamenight.server.core.game import Deadline, Event
from gamenight.server.core.room import Room
from gamenight.server.runtime.history import History
from gamenight.server.runtime.presence import Presence
from gamenight.server.runtime.replica import Replica
from gamenight.server.runtime.services import Services
from gamenight.server.runtime.timing import RETRY_SECONDS, Alarm
from gamenight.server.runtime.viewer import Viewer, encode
from gamenight.server.store.log import Append, StoreUnavailable


class LiveRoom:
    def __init__(self, code: str, services: Services, presence: Presence) -> None:
        self._replica = Replica(code, services, presence)
        self.code = code
        self.audience = self._replica.audience
        self._services = services
        self._lock = asyncio.Lock()
        self._due: Deadline | None = None
        self._alarm = Alarm(services.now, self._settle_soon)
        self._settling: asyncio.Task[None] | None = None

    @property
    def history(self) -> History:
        return self._replica.history

    async def act(self, viewer: Viewer, act: Act) -> None:
        """Carry out a command, exactly once, and acknowledge it."""
        async with self._lock:
            try:
                while True:
                    now = self._settled_now() or await self._settle()
                    entry = self._decide(viewer, act, now)
                    if entry is None:
                        return viewer.line.send(encode(Ack(act.id)))
                    if await self._replica.append(entry, (viewer, act.id)):
                        return self._watch_deadline()
            except StoreUnavailable:
                # The entry may be in the log. If so, show it even if its sender never asks again.
                self.doubt()
                raise

    async def seat(self, token_hash: str, decide: Callable[[Room], Sequence[Event]]) -> None:
        """Give a token a seat by `decide`, unless it has had one: its hash is the command's id."""
        async with self._lock:
            self._replica.in_doubt = True
            while True:
                now = await self._settle()
                if self.history.has(None, token_hash):
                    return
                events = tuple(decide(self.history.room))
                await self._replica.append(Entry(LOG_VERSION, now, None, token_hash, events))

    async def refresh(self) -> None:
        """Catch up with the log and settle what is overdue, as before any read."""
        async with self._lock:
            self._replica.in_doubt = True
            await self._settle()

    def hear(self, append: Append) -> None:
        """Take in an entry that another node has stored."""
        if not self._lock.locked() and self._replica.follow(append):
            self._watch_deadline()
        else:
            self.doubt()

    def doubt(self) -> None:
        """Check the history against the log soon, and until the store answers."""
        self._replica.in_doubt = True
        self._settle_soon()

    def close(self) -> None:
        self._alarm.close()
        self.audience.close()
        if self._settling:
            self._settling.cancel()

    def _decide(self, viewer: Viewer, act: Act, now: Timestamp) -> Entry[Event] | None:
        """The entry for a command, or None if the log already has it."""
        history, player = self._replica.history, viewer.player
        if player is None:
            raise Refusal(ErrorCode.NO_SEAT, room=self.code)
        if history.has(player, act.id):
            return None
        if act.step > history.head.seq:
            raise Refusal(ErrorCode.STALE)
        attendance, random = self.audience.attendance, self._services.random
        events = rules.decide(history.room, player, act.command, act.step, attendance, now, random)
        return Entry(LOG_VERSION, now, player, act.id, tuple(events))

    def _settled_now(self) -> Timestamp | None:
        """The time, unless the history is in doubt or a deadline is overdue."""
        # Nodes' clocks differ a little, and a log's time never runs backwards.
        now = max(self._services.now(), self._replica.history.at)
        return None if self._replica.in_doubt or (self._due and self._due.at <= now) else now

    async def _settle(self) -> Timestamp:
        """Leave no doubt and no overdue deadline, and say what time that holds for."""
        while True:
            self._watch_deadline()
            if now := self._settled_now():
                return now
            if self._replica.in_doubt:
                await self._replica.catch_up()
            elif due := self._due:
                events = tuple(rules.expire(self.history.room, due, self._services.random))
                await self._replica.append(Entry(LOG_VERSION, due.at, due.bot, None, events))

    def _watch_deadline(self) -> None:
        due = self._due = rules.deadline(self._replica.history.room)
        self._alarm.set(due.at if due else None)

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
                    return  # The room is damaged, and its viewers have been told.
        finally:
            self._settling = None
