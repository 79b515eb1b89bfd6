"""The store's interface on Redis."""

import logging
from collections import defaultdict
from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from itertools import count
from typing import Self

from redis.crc import key_slot

from gamenight.server.store.log import Append, Head, News, Record, StoreUnavailable
from gamenight.server.store.pages import read_in_pieces
from gamenight.server.store.pubsub import Message
from gamenight.server.store.redis import streams
from gamenight.server.store.redis.address import Address
from gamenight.server.store.redis.cache import RedisCache
from gamenight.server.store.redis.channels import Channels
from gamenight.server.store.redis.inventory import RedisInventory
from gamenight.server.store.redis.keys import ROOM_PREFIX, key_of, room_of
from gamenight.server.store.redis.permissions import Denied, require_permissions
from gamenight.server.store.redis.primaries import Primaries, finish_all
from gamenight.server.store.redis.pubsub import RedisPubSub, news_of_all_rooms
from gamenight.server.store.redis.server import Command, Server
from gamenight.server.store.redis.settings import warnings_about
from gamenight.server.store.redis.streams import STORED
from gamenight.server.store.redis.topology import Layout, Topology

TIMEOUT_SECONDS = 5.0
SCRIPT_READS_BYTES = 64 * 1024
"""A script reads a page in one exchange, but copies it, and Redis does nothing else meanwhile."""

log = logging.getLogger(__name__)


class RedisStore:
    def __init__(self, address: Address, wait_replicas: int, timeout: float) -> None:
        self._clustered = address.kind == "cluster"
        self._database = address.database
        self._last_denial = ""
        self._topology = Topology(address, timeout)
        self._channels = Channels(address)
        self._primaries = Primaries(self._topology, wait_replicas)
        self.cache = RedisCache(self._primaries)
        self.inventory = RedisInventory(self._primaries)

    @classmethod
    async def open(
        cls,
        address: Address,
        *,
        wait_replicas: int = 0,
        timeout: float = TIMEOUT_SECONDS,
        serving: bool = False,
    ) -> Self:
        """Only `serving` needs every permission. A backup can do with a user who only reads."""
        store = cls(address, wait_replicas, timeout)
        try:
            for server in (await store._topology.layout()).primaries:
                await server.ask("PING")
                if address.kind == "single":
                    await _require_standalone(server)
                if serving:
                    await require_permissions(server, address.database)
        except BaseException:
            await store.close()
            raise
        return store

    async def append(self, batch: Sequence[Append]) -> list[bool]:
        layout = await self._topology.layout()
        if self._clustered:
            return await self._append_by_slot(layout, batch)
        script = streams.append(batch, self._channels)
        (verdicts,) = await self._primaries.write(layout.owners[0], [script])
        return [verdict == STORED for verdict in verdicts]

    async def _append_by_slot(self, layout: Layout, batch: Sequence[Append]) -> list[bool]:
        """A script cannot span slots, so each primary gets one for each slot, in one exchange."""
        places: dict[Server, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        for place, entry in enumerate(batch):
            key = key_of(entry.room)
            places[layout.owner(key)][key_slot(key)].append(place)
        stored = [False] * len(batch)

        async def send(server: Server, groups: list[list[int]]) -> None:
            scripts = [
                streams.append([batch[n] for n in group], self._channels) for group in groups
            ]
            replies = await self._primaries.write(server, scripts)
            for group, verdicts in zip(groups, replies, strict=True):
                for place, verdict in zip(group, verdicts, strict=True):
                    stored[place] = verdict == STORED

        await finish_all(send(server, list(slots.values())) for server, slots in places.items())
        return stored

    async def read(self, room: str, first: int, limit: int) -> list[Record]:
        key = key_of(room)
        return await self._records(key, (b"XRANGE", key, first, b"+", b"COUNT", limit), first)

    async def last(self, room: str) -> Record | None:
        key = key_of(room)
        found = await self._records(key, (b"XREVRANGE", key, b"+", b"-", b"COUNT", 1), 1)
        return found[0] if found else None

    async def read_by_size(self, room: str, first: int, limit: int, size: int) -> list[Record]:
        if size > SCRIPT_READS_BYTES:
            return await read_in_pieces(self, room, first, limit, size)
        key = key_of(room)
        script = (b"EVAL", streams.READ_BY_SIZE, 1, key, first, limit, size)
        return await self._records(key, script, first)

    async def _records(self, key: bytes, command: Command, first: int) -> list[Record]:
        server = (await self._topology.layout()).owner(key)
        return streams.records(server, await self._primaries.read(server, key, command), first)

    async def delete(self, room: str, head: Head) -> bool:
        return await self.inventory.delete(room, head, tombstone=True)

    async def rooms(self) -> AsyncIterator[str]:
        seen = set()  # SCAN may give a key twice.
        for server in (await self._topology.layout()).primaries:
            cursor = None
            while cursor != b"0":
                scan = ("SCAN", cursor or 0, "MATCH", ROOM_PREFIX + b"*", "COUNT", 1000)
                [(cursor, keys)] = await self._primaries.ask(server, [scan])
                for key in keys:
                    if key not in seen:
                        seen.add(key)
                        yield room_of(key)

    def pubsub(self) -> RedisPubSub:
        return RedisPubSub(self._primaries, self._channels)

    async def broadcast(self, data: bytes) -> None:
        server = (await self._topology.layout()).owners[0]
        message = self._channels.encode(Message("all", data))
        await self._primaries.ask(server, [(b"PUBLISH", self._channels.all_rooms, message)])

    def news(self) -> AsyncGenerator[News, None]:
        return news_of_all_rooms(self._primaries, self._channels)

    async def check(self) -> None:
        layout = await self._topology.layout()
        try:
            await finish_all(require_permissions(each, self._database) for each in layout.primaries)
        except Denied as denial:
            if str(denial) != self._last_denial:
                log.warning("%s", denial)
            self._last_denial = str(denial)
            raise
        except StoreUnavailable:
            self._topology.doubt()
            raise
        self._last_denial = ""
        keys = [_a_key_on(server, layout) for server in layout.primaries]
        await finish_all(self._primaries.fence(layout, key) for key in keys)

    async def warnings(self) -> list[str]:
        primaries = (await self._topology.layout()).primaries
        return [warning for server in primaries for warning in await warnings_about(server)]

    async def close(self) -> None:
        await self._topology.close()


async def _require_standalone(server: Server) -> None:
    """A Cluster member or a Sentinel answers a PING, and would then refuse the moves."""
    mode = (await server.hello()).get(b"mode", b"").decode()
    if mode in ("cluster", "sentinel"):
        raise StoreUnavailable(
            f"Redis at {server.endpoint} is in {mode} mode: use a redis+{mode}:// URL."
        )


def _a_key_on(server: Server, layout: Layout) -> bytes:
    return next(key for n in count() if layout.owner(key := b"%d" % n) is server)
