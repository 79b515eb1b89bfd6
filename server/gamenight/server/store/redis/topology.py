"""Finding the primary that holds a key: the only one, Sentinel's choice, or a Cluster shard."""

import asyncio
from bisect import bisect_right
from functools import partial

from msgspec import Struct
from redis.crc import key_slot

from gamenight.server.store.log import StoreUnavailable
from gamenight.server.store.redis.address import Address, Endpoint
from gamenight.server.store.redis.server import Server


class Layout(Struct, frozen=True):
    """Who holds what, at one moment: `owners[n]` has the slots from `first_slots[n]` on."""

    first_slots: tuple[int, ...]
    owners: tuple[Server, ...]

    @property
    def primaries(self) -> list[Server]:
        return list(dict.fromkeys(self.owners))

    def owner(self, key: bytes) -> Server:
        return self.owners[bisect_right(self.first_slots, key_slot(key)) - 1]


class Topology:
    def __init__(self, address: Address, timeout: float) -> None:
        self._address = address
        self._timeout = timeout
        self._servers: dict[Endpoint, Server] = {}
        to_sentinel = address.kind == "sentinel"
        self._guides = [self._server(seed, to_sentinel=to_sentinel) for seed in address.seeds]
        first = address.seeds[0]
        self._lookout = Server(first, partial(address.connection, first), timeout)
        """For a lone server: a connection as old as any, to see where the old ones lead."""
        self._layout: Layout | None = None
        self._search: asyncio.Task[Layout] | None = None

    async def layout(self) -> Layout:
        return self._layout or await self.look_again()

    def doubt(self) -> None:
        """After a failure: the primary may have moved."""
        self._layout = None

    async def look_again(self) -> Layout:
        """Everyone who asks meanwhile shares one search, and so waits for only one."""
        if self._search is None or self._search.done():
            self._search = asyncio.create_task(self._ask_guides())
            # Its failure is no news if all who waited for it have gone.
            self._search.add_done_callback(lambda task: task.cancelled() or task.exception())
        return await asyncio.shield(self._search)

    async def _ask_guides(self) -> Layout:
        failures = []
        for guide in list(self._guides):
            try:
                self._layout = await self._ask(guide)
            except StoreUnavailable as failure:
                failures.append(failure)
                self._guides.remove(guide)
                self._guides.append(guide)
            else:
                return self._layout
        raise failures[0]

    async def _ask(self, guide: Server) -> Layout:
        match self._address.kind:
            case "single":
                await self._follow_the_name(guide)
                return Layout((0,), (guide,))
            case "sentinel":
                return Layout((0,), (await self._ask_sentinel(guide),))
            case "cluster":
                return await self._ask_cluster(guide)

    async def _follow_the_name(self, server: Server) -> None:
        """A node that only reads is never told READONLY, so it has to look for a failover."""
        if await self._lookout.is_replica():
            await self._lookout.hang_up()
            if not await self._lookout.is_replica():
                await server.hang_up()

    async def _ask_sentinel(self, sentinel: Server) -> Server:
        service = self._address.service
        found = await sentinel.ask("SENTINEL", "GET-MASTER-ADDR-BY-NAME", service)
        if found is None:
            raise StoreUnavailable(
                f"Sentinel at {sentinel.endpoint} watches nothing named {service}: check the URL."
            )
        primary = self._server(Endpoint(found[0].decode(), int(found[1])))
        # One Sentinel may lag behind a failover, and a replica would give stale reads.
        role, *_ = await primary.ask("ROLE")
        if role != b"master":
            raise StoreUnavailable(f"Redis at {primary.endpoint} is no longer the primary.")
        return primary

    async def _ask_cluster(self, member: Server) -> Layout:
        owners = {}
        for first_slot, _, (host, port, *_), *_ in await member.ask("CLUSTER", "SLOTS"):
            endpoint = Endpoint(host.decode() if host else member.endpoint.host, port)
            owners[first_slot] = self._server(endpoint)
        if 0 not in owners:
            raise StoreUnavailable(f"The Cluster at {member.endpoint} has slots with no primary.")
        self._guides += set(owners.values()) - set(self._guides)
        first_slots = tuple(sorted(owners))
        return Layout(first_slots, tuple(owners[slot] for slot in first_slots))

    def _server(self, endpoint: Endpoint, *, to_sentinel: bool = False) -> Server:
        if endpoint not in self._servers:
            connection = partial(self._address.connection, endpoint, to_sentinel=to_sentinel)
            self._servers[endpoint] = Server(endpoint, connection, self._timeout)
        return self._servers[endpoint]

    async def close(self) -> None:
        if self._search is not None:
            self._search.cancel()
        for server in (self._lookout, *self._servers.values()):
            await server.close()
