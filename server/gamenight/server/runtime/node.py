"""One server process's open rooms. A room is in memory only while someone is using it."""

import asyncio
import logging
from collections import Counter, deque
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

from gamenight.schemas.codes import is_code, normalise_code
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.server.runtime.chronicles import Chronicles
from gamenight.server.runtime.finished_rounds import ReadingQueue
from gamenight.server.runtime.live_room import LiveRoom
from gamenight.server.runtime.presence import Presence
from gamenight.server.runtime.replays import Replays
from gamenight.server.runtime.services import Services
from gamenight.server.runtime.timing import RETRY_SECONDS, TICK_SECONDS
from gamenight.server.store.log import EMPTY, Append, StoreUnavailable
from gamenight.server.store.pubsub import Appended, Heard, Message, Subscribed, pubsub_of

LINGER_SECONDS = 5
"""How long an unused room stays in memory, so that reloading a page costs no rebuild."""
PATROL_SECONDS = 2
PATROL_ROOMS = 10
LATEST_LANDING_SECONDS = 20 * 60
"""Longer than TCP keeps trying to deliver what was sent on a connection that has been given up."""
FLUSH_SECONDS = 1

log = logging.getLogger(__name__)


class Node:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.rooms: dict[str, LiveRoom] = {}
        queue = ReadingQueue()
        self.replays = Replays(services, queue)
        self.chronicles = Chronicles(services, queue)
        self.has_news = False
        """Whether news from other nodes is getting through."""
        self._pubsub = pubsub_of(services.store)
        self.presence = Presence(self._pubsub, services.random)
        self._users: Counter[str] = Counter()
        self._lingering: dict[str, asyncio.TimerHandle] = {}

    def start(self) -> None:
        for job in (self._listen(), self._tick(), self._patrol(), self.presence.keep_sending()):
            self.services.spawn(job)
        self.services.spawn(self.services.census.keep_counting())

    async def stop(self) -> None:
        for timer in self._lingering.values():
            timer.cancel()
        for room in self.rooms.values():
            room.close()
        await self.services.stop()
        with suppress(TimeoutError):
            await asyncio.wait_for(self.services.derived.flush(), FLUSH_SECONDS)

    def hold(self, typed_code: str) -> LiveRoom:
        """Keep a room in memory until `release`. It may be behind its log, or not exist yet."""
        code = normalise_code(typed_code)
        if not is_code(code):
            raise no_such_room(code)
        if code not in self.rooms:
            self.rooms[code] = LiveRoom(code, self.services, self.presence, self.chronicles)
            self._pubsub.subscribe(code)
        if timer := self._lingering.pop(code, None):
            timer.cancel()
        self._users[code] += 1
        return self.rooms[code]

    def release(self, room: LiveRoom) -> None:
        self._users[room.code] -= 1
        if self._users[room.code]:
            return
        del self._users[room.code]
        if room.is_blank:
            self._drop(room.code)
        else:
            loop = asyncio.get_running_loop()
            self._lingering[room.code] = loop.call_later(LINGER_SECONDS, self._drop, room.code)

    @contextmanager
    def using(self, typed_code: str) -> Iterator[LiveRoom]:
        room = self.hold(typed_code)
        try:
            yield room
        finally:
            self.release(room)

    @asynccontextmanager
    async def reading(self, typed_code: str) -> AsyncIterator[LiveRoom]:
        """An existing room, up to date."""
        with self.using(typed_code) as room:
            await room.refresh()
            if room.history.head == EMPTY:
                raise no_such_room(room.code)
            yield room

    def _drop(self, code: str) -> None:
        self._lingering.pop(code, None)
        self.rooms.pop(code).close()
        self.presence.close(code)
        self._pubsub.unsubscribe(code)

    async def _listen(self) -> None:
        while True:
            try:
                await self._pubsub.listen(self._hear)
            except StoreUnavailable as error:
                if self.has_news:
                    log.warning("Lost the store, and will keep trying: %s", error)
            except Exception:
                log.exception("Showing another node's move failed.")  # Other rooms still need news.
            self.has_news = False
            await asyncio.sleep(RETRY_SECONDS)

    def _hear(self, news: Heard) -> None:
        self.has_news = True
        topic = news.room if isinstance(news, Append | Appended) else news.topic
        room = self.rooms.get(topic)
        if room is None:
            self.presence.hear_heartbeat(topic)
            return
        match news:
            case Append():
                room.hear(news)
            case Appended():
                room.mark_stale()
            case Subscribed():
                self._check_for_missed_news(room)
            case Message(data=data):
                self.presence.hear_announcement(topic, data)
                room.audience.check_attendance()

    def _check_for_missed_news(self, room: LiveRoom) -> None:
        room.mark_stale()
        self.presence.greet(room.code)

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            for code in self.presence.tick():
                if room := self.rooms.get(code):
                    room.audience.check_attendance()
            for room in self.rooms.values():
                room.tick()
            self._look_for_late_appends()

    def _look_for_late_appends(self) -> None:
        """An append that timed out can still land, and a node hears no news of its own appends.

        So the room's log is read on every tick until its head moves. From then on the append's
        expected version is wrong, and it can never land.
        """
        unconfirmed, now = self.services.batcher.unconfirmed, asyncio.get_running_loop().time()
        for code, (after, sent_at) in list(unconfirmed.items()):
            room = self.rooms.get(code)
            if now - sent_at > LATEST_LANDING_SECONDS or (
                room and room.history.head.seq > after.seq
            ):
                del unconfirmed[code]
            elif room:
                room.mark_stale()

    async def _patrol(self) -> None:
        """Check a few rooms at a time against their logs, for changes that no news tells of.

        A Cluster shard can fail over unseen, and an operator can delete or restore a room.
        """
        queue: deque[str] = deque()
        while True:
            await asyncio.sleep(PATROL_SECONDS)
            if not queue:
                queue.extend(self.rooms)
                self.services.growth.forget_idle()
            for _ in range(min(PATROL_ROOMS, len(queue))):
                if room := self.rooms.get(queue.popleft()):
                    self._check_for_missed_news(room)


def no_such_room(code: str) -> Refusal:
    shown = "".join(letter for letter in code[:12] if letter.isalnum())
    return Refusal(ErrorCode.NO_SUCH_ROOM, room=shown)
