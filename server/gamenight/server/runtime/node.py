"""One server process's open rooms. A room is in memory only while someone is using it."""

import asyncio
import logging
from collections import Counter, deque
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager

from gamenight.schemas.codes import is_code, normalise_code
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.server.runtime.live_room import LiveRoom
from gamenight.server.runtime.presence import Presence
from gamenight.server.runtime.services import Services
from gamenight.server.runtime.timing import RETRY_SECONDS
from gamenight.server.store.log import EMPTY, Append, Broadcast, Connected, News, StoreUnavailable

LINGER_SECONDS = 5
"""How long an unused room stays in memory, so that reloading a page costs no rebuild."""
PATROL_SECONDS = 2
PATROL_ROOMS = 10

log = logging.getLogger(__name__)


class Node:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.rooms: dict[str, LiveRoom] = {}
        self.presence = Presence(services, self._check_attendance)
        self._users: Counter[str] = Counter()
        self._lingering: dict[str, asyncio.TimerHandle] = {}

    def start(self) -> None:
        for job in (self._listen(), self._patrol(), self.presence.run()):
            self.services.spawn(job)

    async def stop(self) -> None:
        for timer in self._lingering.values():
            timer.cancel()
        for room in self.rooms.values():
            room.close()
        await self.services.stop()

    def hold(self, typed_code: str) -> LiveRoom:
        """Keep a room in memory until `release`. It may be behind its log, or not exist yet."""
        code = normalise_code(typed_code)
        if not is_code(code):
            raise no_such_room(code)
        if code not in self.rooms:
            self.rooms[code] = LiveRoom(code, self.services, self.presence)
        if timer := self._lingering.pop(code, None):
            timer.cancel()
        self._users[code] += 1
        return self.rooms[code]

    def release(self, room: LiveRoom) -> None:
        self._users[room.code] -= 1
        if self._users[room.code]:
            return
        del self._users[room.code]
        if room.history.head == EMPTY:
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

    def _check_attendance(self, codes: Iterable[str]) -> None:
        for code in codes:
            if room := self.rooms.get(code):
                room.audience.check_attendance()

    async def _listen(self) -> None:
        """Follow the other nodes' appends on one connection, however many rooms are open."""
        connected = False
        while True:
            try:
                async for news in self.services.store.news():
                    connected = True
                    self._hear(news)
            except StoreUnavailable as error:
                if connected:
                    log.warning("Lost the store, and will keep trying: %s", error)
                connected = False
            await asyncio.sleep(RETRY_SECONDS)

    def _hear(self, news: News) -> None:
        match news:
            case Append(code):
                if room := self.rooms.get(code):
                    room.hear(news)
            case Broadcast(data):
                self.presence.hear(data)
            case Connected():
                for room in self.rooms.values():
                    room.doubt()

    async def _patrol(self) -> None:
        """Check a few rooms at a time against their logs, for changes that no news tells of.

        A Cluster shard can fail over unseen, an append that timed out can land late, and an
        operator can delete a room.
        """
        queue: deque[str] = deque()
        while True:
            await asyncio.sleep(PATROL_SECONDS)
            queue = queue or deque(self.rooms)
            for _ in range(min(PATROL_ROOMS, len(queue))):
                if room := self.rooms.get(queue.popleft()):
                    room.doubt()


def no_such_room(code: str) -> Refusal:
    shown = "".join(letter for letter in code[:12] if letter.isalnum())
    return Refusal(ErrorCode.NO_SUCH_ROOM, room=shown)
