"""Carrying commands to a primary, and believing the replies only once its replicas have caught up.

That holds for reads and news as well as appends: with `wait_replicas`, an entry that a failover
could take back must not be shown.
"""

from collections.abc import Sequence

from redis.exceptions import ResponseError

from gamenight.server.store.log import StoreUnavailable
from gamenight.server.store.redis.server import Command, Reply, Server
from gamenight.server.store.redis.topology import Topology

FENCE_MILLISECONDS = 1000


def fence(key: bytes) -> Command:
    """A small write in the same slot as `key`. A WAIT after it covers all that came before."""
    return (b"SET", b"gamenight:fence:{%b}" % key, b"", b"PX", FENCE_MILLISECONDS)


class Courier:
    def __init__(self, topology: Topology, wait_replicas: int) -> None:
        self._topology = topology
        self.wait_replicas = wait_replicas

    async def ask(self, server: Server, command: Command) -> Reply:
        """For a command that neither writes an entry nor shows one."""
        (reply,) = await self._run(server, [command])
        return server.accepted(reply)

    async def write(self, server: Server, commands: Sequence[Command]) -> list[Reply]:
        return [server.accepted(reply) for reply in await self._run_and_wait(server, commands)]

    async def read(self, server: Server, key: bytes, command: Command) -> Reply:
        """The reply may be a refusal, which is the caller's to judge."""
        # WAIT covers only its own connection's writes, so a read has to make one.
        commands = [command, fence(key)] if self.wait_replicas else [command]
        reply, *fenced = await self._run_and_wait(server, commands)
        if fenced:
            server.accepted(fenced[0])
        return reply

    async def _run_and_wait(self, server: Server, commands: Sequence[Command]) -> list[Reply]:
        if not self.wait_replicas:
            return await self._run(server, commands)
        wait = ("WAIT", self.wait_replicas, round(server.timeout * 1000 / 2))
        *replies, copies = await self._run(server, [*commands, wait])
        if server.accepted(copies) < self.wait_replicas:
            self._topology.doubt()
            raise StoreUnavailable(
                f"Redis at {server.endpoint} has {copies} of the {self.wait_replicas} replicas"
                " that --wait-replicas asks for."
            )
        return replies

    async def _run(self, server: Server, commands: Sequence[Command]) -> list[Reply]:
        """Any failure or refusal may mean that the primary or the slot has moved."""
        try:
            replies = await server.run(commands)
        except StoreUnavailable:
            self._topology.doubt()
            raise
        if any(isinstance(reply, ResponseError) for reply in replies):
            self._topology.doubt()
        return replies
