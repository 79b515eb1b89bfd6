"""The connections on which a node listens: one to each primary, watched for silence."""

import asyncio
from collections.abc import Callable
from typing import NoReturn

from redis.asyncio.connection import AbstractConnection

from gamenight.server.store.log import StoreUnavailable
from gamenight.server.store.redis.server import FAILURES, Command, Reply, Server
from gamenight.server.store.redis.topology import Layout, Topology

PINGS_TO_A_TIMEOUT = 4


class Subscriber:
    """It serves one layout. A failover or a moved slot ends `run`, since news may be lost then."""

    def __init__(self, topology: Topology, layout: Layout) -> None:
        self.layout = layout
        self._topology = topology
        self._outboxes = {server: asyncio.Queue[Command]() for server in layout.primaries}
        self._unanswered_pings = dict.fromkeys(layout.primaries, 0)
        self._hang_ups = {server: server.hang_ups for server in layout.primaries}
        self._interval = layout.owners[0].timeout / PINGS_TO_A_TIMEOUT

    def send(self, server: Server, command: Command) -> None:
        self._outboxes[server].put_nowait(command)

    async def run(self, on_reply: Callable[[Reply], None]) -> NoReturn:
        """Pass on all that the primaries send, until one of them cannot be relied on."""
        connections = {server: server.new_connection() for server in self._outboxes}
        jobs = [asyncio.create_task(self._ping()), asyncio.create_task(self._watch_layout())]
        try:
            for server, connection in connections.items():
                await _connect(server, connection)
                jobs.append(asyncio.create_task(self._write(server, connection)))
                jobs.append(asyncio.create_task(self._read(server, connection, on_reply)))
            ended, _ = await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
            ended.pop().result()
        finally:
            self._topology.doubt()
            for job in jobs:
                job.cancel()
            await asyncio.gather(*jobs, return_exceptions=True)
            for connection in connections.values():
                await connection.disconnect(nowait=True)

    async def _write(self, server: Server, connection: AbstractConnection) -> NoReturn:
        outbox = self._outboxes[server]
        try:
            while True:
                commands = [await outbox.get()]
                commands += [outbox.get_nowait() for _ in range(outbox.qsize())]
                await connection.send_packed_command(connection.pack_commands(commands), False)
        except FAILURES as error:
            raise server.unavailable(error) from error

    async def _read(
        self, server: Server, connection: AbstractConnection, on_reply: Callable[[Reply], None]
    ) -> NoReturn:
        while True:
            try:
                reply = await connection.read_response(disconnect_on_error=False)
            except FAILURES as error:
                raise server.unavailable(error) from error
            self._unanswered_pings[server] = 0
            if isinstance(reply, list):  # A connection with no subscription gets a bare PONG.
                on_reply(reply)

    async def _ping(self) -> NoReturn:
        """Pings are counted and not timed, so that our own stall is not taken for silence."""
        while True:
            await asyncio.sleep(self._interval)
            for server in self._outboxes:
                if self._unanswered_pings[server] >= PINGS_TO_A_TIMEOUT:
                    raise server.unavailable(TimeoutError())
                self._unanswered_pings[server] += 1
                self.send(server, ("PING",))

    async def _watch_layout(self) -> NoReturn:
        while True:
            await asyncio.sleep(self._interval)
            try:
                latest = await self._topology.look_again()
            except StoreUnavailable:
                # With every Sentinel down there can be no failover, and the primary still serves.
                continue
            if latest != self.layout:
                raise StoreUnavailable("Redis has moved rooms to another primary.")
            for server, hang_ups in self._hang_ups.items():
                if server.hang_ups != hang_ups:
                    raise StoreUnavailable(f"Redis at {server.endpoint} led to a replica.")


async def _connect(server: Server, connection: AbstractConnection) -> None:
    try:
        async with asyncio.timeout(server.timeout):
            await connection.send_command("PING")
            await connection.read_response()
    except FAILURES as error:
        raise server.unavailable(error) from error
