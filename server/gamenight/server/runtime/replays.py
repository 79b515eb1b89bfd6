"""A room's finished rounds, as JSON.

Rounds are found through their results. The round in play has none yet, so no route can reach its
secrets. A replay can take seconds to work out, so a node builds only a few at a time, in the
background, and keeps the latest ones.
"""

import asyncio
import zlib
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import TypeAlias

import msgspec

from gamenight.schemas.base import PlayerId
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.server.core.game import Work
from gamenight.server.core.hiding import masked_player
from gamenight.server.core.read_models import RoundResult
from gamenight.server.core.replay import replay
from gamenight.server.core.room import Room
from gamenight.server.runtime import past
from gamenight.server.runtime.history import History
from gamenight.server.runtime.services import Services
from gamenight.server.store.cache import MemoryCache
from gamenight.server.store.log import Head, Record

BUILT_AT_ONCE = 4
MOST_WAITING = 200
RETRY_MS = 2000
CACHE_BYTES = 32 * 2**20

Labels: TypeAlias = Mapping[PlayerId, str]


class Replays:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._cache = MemoryCache(CACHE_BYTES)
        self._builders = asyncio.Semaphore(BUILT_AT_ONCE)
        self._waiting = 0

    async def listing(self, history: History) -> bytes:
        """The room's `RoundList`."""
        self._require_a_place_in_the_queue()
        results = self._results(history, 1, history.room.finished_rounds)
        rounds = [_listing(result, history.room.hidden) async for result, _ in results]
        return msgspec.json.encode({"room": history.room.code, "rounds": rounds})

    async def one(self, history: History, number: int) -> bytes:
        if not 1 <= number <= history.room.finished_rounds:
            raise Refusal(ErrorCode.NO_SUCH_ROUND, room=history.room.code, number=str(number))
        self._require_a_place_in_the_queue()
        (found,) = [each async for each in self._replays(history, number, number)]
        return found

    def all(self, history: History) -> AsyncIterator[bytes]:
        """Any refusal to begin comes from this call, while there is time for an error status."""
        self._require_a_place_in_the_queue()
        return self._replays(history, 1, history.room.finished_rounds)

    async def _results(
        self, history: History, first: int, last: int
    ) -> AsyncIterator[tuple[RoundResult, Head]]:
        for numbers in past.pages(first, last):
            async with self._turn():
                rows = await past.rows(history, self._services, RoundResult, numbers)
            for row in rows:
                assert isinstance(row.fact, RoundResult)
                yield row.fact, row.head
            await self._services.background.give_way()

    async def _replays(self, history: History, first: int, last: int) -> AsyncIterator[bytes]:
        code, services = history.room.code, self._services
        earlier: History | None = None  # It follows an export from round to round.
        async for result, end in self._results(history, first, last):
            # A head stands for all the entries up to it, so only hiding can change the replay.
            hidden = history.room.hidden
            key = f"{end.seq}-{end.checksum} {hash(tuple(hidden.items()))}"
            (packed,) = await self._cache.get(code, [key])
            if packed is None:
                async with self._turn():
                    (packed,) = await self._cache.get(code, [key])  # Another may have built it.
                    if packed is None:
                        earlier = earlier or await self._rewind(history, result)
                        packed = await self._build(earlier, result, end, hidden)
                        await self._cache.put({code: {key: packed}})
            yield await services.background.run(_unpack(packed))

    async def _rewind(self, history: History, result: RoundResult) -> History:
        first_seq = result.first_seq
        return await past.rewind(history, self._services, lambda saved: saved.head.seq < first_seq)

    async def _build(
        self, earlier: History, result: RoundResult, end: Head, hidden: Labels
    ) -> bytes:
        while (missing := result.first_seq - 1 - earlier.head.seq) > 0:
            await past.fold_page(earlier, self._services, missing)
        before, records = earlier.room, []
        while (missing := end.seq - earlier.head.seq) > 0:
            records += await past.fold_page(earlier, self._services, missing)
        earlier.unsaved.clear()
        # After a lost tail these numbers may hold another round, perhaps one that is still secret.
        if earlier.head != end:
            raise past.log_changed(before.code)
        return await self._services.background.run(self._pack(before, records, hidden))

    def _pack(self, before: Room, records: list[Record], hidden: Labels) -> Work[bytes]:
        entries = []
        for record in records:
            entries.append(self._services.codec.decode(record.data))
            yield
        whole = yield from replay(before, records[0].head.seq, entries, hidden)
        return zlib.compress(msgspec.json.encode(whole), level=1)

    def _require_a_place_in_the_queue(self) -> None:
        if self._waiting >= MOST_WAITING:
            raise Refusal(ErrorCode.TOO_MANY_REPLAYS, retry_ms=RETRY_MS, limit=MOST_WAITING)

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        self._waiting += 1
        try:
            async with self._builders:
                yield
        finally:
            self._waiting -= 1


def _listing(result: RoundResult, hidden: Labels) -> object:
    if not any(player.id in hidden for player in result.players):
        return msgspec.Raw(result.listing)
    players = [masked_player(player, hidden) for player in result.players]
    return msgspec.json.decode(result.listing) | {"players": players}


def _unpack(packed: bytes) -> Work[bytes]:
    yield
    return zlib.decompress(packed)
