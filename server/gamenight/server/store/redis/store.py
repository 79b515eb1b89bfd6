"""The store's interface on Redis."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Iterable, Sequence
from contextlib import aclosing
from itertools import count
from typing import Self

from redis.crc import key_slot

from gamenight.server.store.log import Append, Connected, Head, News, Record, StoreUnavailable
from gamenight.server.store.redis import streams
from gamenight.server.store.redis.address import Address
from gamenight.server.store.redis.courier import Courier, fence
from gamenight.server.store.redis.news import STORED, Channel, listen
from gamenight.server.store.redis.server import Command, Server
from gamenight.server.store.redis.settings import warnings_about
from gamenight.server.store.redis.topology import Layout, Topology

TIMEOUT_SECONDS = 5.0
READS_AT_ONCE = 32


class RedisStore:
    def __init__(self, address: Address, wait_replicas: int, timeout: float) -> None:
        self._clustered = address.kind == "cluster"
        self._topology = Topology(address, timeout)
        self._channel = Channel(address)
        self._courier = Courier(self._topology, wait_replicas)
        self._readers = asyncio.Semaphore(READS_AT_ONCE)

    @classmethod
    async def open(
        cls, address: Address, *, wait_replicas: int = 0, timeout: float = TIMEOUT_SECONDS
    ) -> Self:
        store = cls(address, wait_replicas, timeout)
        try:
            for server in (await store._topology.layout()).primaries:
                await server.ask("PING")
                if address.kind == "single":
                    await _require_standalone(server)
        except BaseException:
            await store.close()
            raise
        return store

    async def append(self, batch: Sequence[Append]) -> list[bool]:
        layout = await self._topology.layout()
        if self._clustered:
            return await self._append_by_slot(layout, batch)
        script = streams.append(batch, self._channel)
        (verdicts,) = await self._courier.write(layout.owners[0], [script])
        return [verdict == STORED for verdict in verdicts]

    async def _append_by_slot(self, layout: Layout, batch: Sequence[Append]) -> list[bool]:
        """A script cannot span slots, so each primary gets one for each slot, in one exchange."""
        places: dict[Server, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        for place, entry in enumerate(batch):
            key = streams.key_of(entry.room)
            places[layout.owner(key)][key_slot(key)].append(place)
        stored = [False] * len(batch)

        async def send(server: Server, groups: list[list[int]]) -> None:
            scripts = [streams.append([batch[n] for n in group], self._channel) for group in groups]
            replies = await self._courier.write(server, scripts)
            for group, verdicts in zip(groups, replies, strict=True):
                for place, verdict in zip(group, verdicts, strict=True):
                    stored[place] = verdict == STORED

        await _all(send(server, list(slots.values())) for server, slots in places.items())
        return stored

    async def read(self, room: str, first: int, limit: int) -> list[Record]:
        key = streams.key_of(room)
        return await self._records(key, (b"XRANGE", key, first, b"+", b"COUNT", limit), first)

    async def last(self, room: str) -> Record | None:
        key = streams.key_of(room)
        found = await self._records(key, (b"XREVRANGE", key, b"+", b"-", b"COUNT", 1), 1)
        return found[0] if found else None

    async def _records(self, key: bytes, command: Command, first: int) -> list[Record]:
        server = (await self._topology.layout()).owner(key)
        try:
            async with asyncio.timeout(2 * server.timeout), self._readers:
                reply = await self._courier.read(server, key, command)
        except TimeoutError as error:
            raise server.unavailable(error) from error
        return streams.records(server, reply, first)

    async def delete(self, room: str, head: Head) -> bool:
        key = streams.key_of(room)
        server = (await self._topology.layout()).owner(key)
        return await self._courier.write(server, [streams.delete(key, head)]) == [1]

    async def rooms(self) -> AsyncIterator[str]:
        seen = set()  # SCAN may give a key twice.
        for server in (await self._topology.layout()).primaries:
            cursor = None
            while cursor != b"0":
                scan = ("SCAN", cursor or 0, "MATCH", streams.ROOM_PREFIX + b"*", "COUNT", 1000)
                cursor, keys = await self._courier.ask(server, scan)
                for key in keys:
                    if key not in seen:
                        seen.add(key)
                        yield streams.room_of(key)

    async def broadcast(self, data: bytes) -> None:
        server = (await self._topology.layout()).owners[0]
        await self._courier.ask(server, self._channel.broadcast(data))

    async def news(self) -> AsyncGenerator[News, None]:
        layout = await self._topology.layout()
        try:
            async with aclosing(listen(self._channel, self._topology, layout)) as messages:
                await anext(messages)
                yield Connected()
                async for items in messages:
                    if self._courier.wait_replicas and isinstance(items[0], Append):
                        # The sender publishes before it waits, so that its death hides nothing.
                        await self._fence(layout, streams.key_of(items[0].room))
                    for item in items:
                        yield item
        except StoreUnavailable:
            self._topology.doubt()
            raise

    async def check(self) -> None:
        layout = await self._topology.layout()
        await _all(self._fence(layout, _a_key_on(server, layout)) for server in layout.primaries)

    async def warnings(self) -> list[str]:
        primaries = (await self._topology.layout()).primaries
        return [warning for server in primaries for warning in await warnings_about(server)]

    async def close(self) -> None:
        await self._topology.close()

    async def _fence(self, layout: Layout, key: bytes) -> None:
        await self._courier.write(layout.owner(key), [fence(key)])


async def _require_standalone(server: Server) -> None:
    """A Cluster member or a Sentinel answers a PING, and would then refuse the moves."""
    (info,) = await server.run([("INFO", "server")])
    for kind in ("cluster", "sentinel"):
        if isinstance(info, bytes) and f"_mode:{kind}".encode() in info:
            raise StoreUnavailable(
                f"Redis at {server.endpoint} is in {kind} mode: use a redis+{kind}:// URL."
            )


def _a_key_on(server: Server, layout: Layout) -> bytes:
    return next(key for n in count() if layout.owner(key := b"%d" % n) is server)


async def _all(jobs: Iterable[Awaitable[None]]) -> None:
    """Let every job end before the first failure is raised, so that no write is left running."""
    for outcome in await asyncio.gather(*jobs, return_exceptions=True):
        if outcome is not None:
            raise outcome
