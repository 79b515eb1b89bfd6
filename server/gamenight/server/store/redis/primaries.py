"""Running commands on the primaries, and believing a reply only once the replicas have caught up.

That holds for reads as well as appends: with `wait_replicas`, an entry that a failover could take
back must not be shown.
"""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Iterable, Sequence
from contextlib import asynccontextmanager

from redis.exceptions import ResponseError

from gamenight.server.store.log import StoreUnavailable
from gamenight.server.store.redis.server import Command, Reply, Server
from gamenight.server.store.redis.topology import Layout, Topology

FENCE_MILLISECONDS = 1000
READS_AT_ONCE = 32


class Primaries:
    def __init__(self, topology: Topology, wait_replicas: int) -> None:
        self.topology = topology
        self.wait_replicas = wait_replicas
        self._readers = defaultdict[Server, asyncio.Semaphore](
            lambda: asyncio.Semaphore(READS_AT_ONCE)
        )
        self._latest_failure: dict[Server, StoreUnavailable] = {}

    async def run(self, server: Server, commands: Sequence[Command]) -> list[Reply]:
        """The replies, refusals among them. Any trouble may mean that the primary has moved."""
        try:
            replies = await server.run(commands)
        except StoreUnavailable:
            self.topology.doubt()
            raise
        if any(isinstance(reply, ResponseError) for reply in replies):
            self.topology.doubt()
        return replies

    async def ask(self, server: Server, commands: Sequence[Command]) -> list[Reply]:
        """For commands that neither write an entry nor show one."""
        return [server.accepted(reply) for reply in await self.run(server, commands)]

    async def write(self, server: Server, commands: Sequence[Command]) -> list[Reply]:
        run = self._run_and_wait if self.wait_replicas else self.run
        return [server.accepted(reply) for reply in await run(server, commands)]

    async def read(self, server: Server, key: bytes, command: Command) -> Reply:
        """The reply may be a refusal, which is the caller's to judge."""
        async with self.turn_to_read(server):
            if not self.wait_replicas:
                return (await self.run(server, [command]))[0]
            # WAIT covers only its own connection's writes, so a read has to make one.
            reply, fenced = await self._run_and_wait(server, [command, _fence(key)])
        server.accepted(fenced)
        return reply

    async def fence(self, layout: Layout, key: bytes) -> None:
        """Return once the key's primary has taken a write, and its replicas have all before it."""
        await self.write(layout.owner(key), [_fence(key)])

    @asynccontextmanager
    async def turn_to_read(self, server: Server) -> AsyncIterator[None]:
        """Reads queue for a few connections. Waiting in the queue is no failure, however long.

        When a read fails, those queued behind it fail with it, or a hung Redis would have each
        of them wait for a time-out of its own.
        """
        failure_before = self._latest_failure.get(server)
        async with self._readers[server]:
            if (failure := self._latest_failure.get(server)) is not failure_before:
                raise StoreUnavailable(str(failure))
            try:
                yield
            except StoreUnavailable as error:
                self._latest_failure[server] = error
                raise

    async def _run_and_wait(self, server: Server, commands: Sequence[Command]) -> list[Reply]:
        wait = ("WAIT", self.wait_replicas, round(server.timeout * 1000 / 2))
        *replies, copies = await self.run(server, [*commands, wait])
        if server.accepted(copies) < self.wait_replicas:
            self.topology.doubt()
            raise StoreUnavailable(
                f"Redis at {server.endpoint} has {copies} of the {self.wait_replicas} replicas"
                " that --wait-replicas asks for."
            )
        return replies


def _fence(key: bytes) -> Command:
    """A small write in the same slot as `key`. A WAIT after it covers all that came before."""
    return (b"SET", b"gamenight:fence:{%b}" % key, b"", b"PX", FENCE_MILLISECONDS)


async def finish_all(jobs: Iterable[Awaitable[object]]) -> None:
    """Let every job end before the first failure is raised, so that no write is left running."""
    for outcome in await asyncio.gather(*jobs, return_exceptions=True):
        if isinstance(outcome, BaseException):
            raise outcome
