"""A room's finished rounds, as JSON. A node keeps the latest replays that it has built."""

import zlib
from collections.abc import AsyncIterator, Mapping, Sequence
from typing import TypeAlias

import msgspec

from gamenight.schemas.base import PlayerId
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.server.core.entry import Entry
from gamenight.server.core.game import Event, Work
from gamenight.server.core.hiding import masked_player
from gamenight.server.core.read_models import RoundResult
from gamenight.server.core.replay import replay
from gamenight.server.core.room import Room
from gamenight.server.runtime import paging
from gamenight.server.runtime.finished_rounds import ReadingQueue, RoundReader
from gamenight.server.runtime.history import History
from gamenight.server.runtime.services import Services
from gamenight.server.store.cache import MemoryCache

CACHE_BYTES = 32 * 2**20

Labels: TypeAlias = Mapping[PlayerId, str]


class Replays:
    def __init__(self, services: Services, queue: ReadingQueue) -> None:
        self._services = services
        self._queue = queue
        self._cache = MemoryCache(CACHE_BYTES)

    async def listing(
        self, history: History, page: int | None = None, first: int = 1, last: int | None = None
    ) -> bytes:
        """The `RoundList` of the rounds from `first` to `last`: one page of it, or else all."""
        self._queue.require_a_place()
        room, paged = history.room, {}
        numbers = range(1, room.finished_rounds + 1)[first - 1 : last]
        if page:
            paged = {"page": page, "pages": paging.page_count(len(numbers))}
            numbers = paging.from_the_end(numbers, page)
        reader = RoundReader(history, self._services, self._queue)
        results = reader.results(numbers.start, numbers.stop - 1)
        rounds = [_listing(result, history.room.hidden) async for result, _ in results]
        return msgspec.json.encode({"room": room.code, "rounds": rounds, **paged})

    async def one(self, history: History, number: int) -> bytes:
        if not 1 <= number <= history.room.finished_rounds:
            raise Refusal(ErrorCode.NO_SUCH_ROUND, room=history.room.code, number=str(number))
        self._queue.require_a_place()
        (found,) = [each async for each in self._replays(history, number, number)]
        return found

    def all(self, history: History) -> AsyncIterator[bytes]:
        """Any refusal to begin comes from this call, while there is time for an error status."""
        self._queue.require_a_place()
        return self._replays(history, 1, history.room.finished_rounds)

    async def _replays(self, history: History, first: int, last: int) -> AsyncIterator[bytes]:
        code, background = history.room.code, self._services.background
        reader = RoundReader(history, self._services, self._queue)
        async for result, end in reader.results(first, last):
            # A head stands for all the entries up to it, so only hiding can change the replay.
            hidden = history.room.hidden
            key = f"{end.seq}-{end.checksum} {hash(tuple(hidden.items()))}"
            (packed,) = await self._cache.get(code, [key])
            if packed is None:
                async with self._queue.turn():
                    (packed,) = await self._cache.get(code, [key])  # Another may have built it.
                    if packed is None:
                        before, entries = await reader.read(result, end)
                        packed = await background.run(_pack(before, result, entries, hidden))
                        await self._cache.put({code: {key: packed}})
            yield await background.run(_unpack(packed))


def _listing(result: RoundResult, hidden: Labels) -> object:
    if not any(player.id in hidden for player in result.players):
        return msgspec.Raw(result.listing)
    players = [masked_player(player, hidden) for player in result.players]
    return msgspec.json.decode(result.listing) | {"players": players}


def _pack(
    before: Room, result: RoundResult, entries: Sequence[Entry[Event]], hidden: Labels
) -> Work[bytes]:
    whole = yield from replay(before, result.first_seq, entries, hidden)
    return zlib.compress(msgspec.json.encode(whole), level=1)


def _unpack(packed: bytes) -> Work[bytes]:
    yield
    return zlib.decompress(packed)
