"""News between nodes: one Pub/Sub channel, however many rooms there are.

A message is the sender's id, a 1 or 0 for each entry of a batch (stored or not), a colon, and the
batch in MessagePack. A broadcast has no digits before the colon, and its data after it.
"""

import asyncio
import secrets
from collections.abc import AsyncGenerator, Sequence
from contextlib import AsyncExitStack

from msgspec import DecodeError, msgpack
from redis.asyncio.connection import AbstractConnection

from gamenight.server.store.log import Append, Broadcast, StoreUnavailable
from gamenight.server.store.redis.address import Address
from gamenight.server.store.redis.server import FAILURES, Command, Server
from gamenight.server.store.redis.topology import Layout, Topology

STORED = ord("1")
PULSES_TO_A_TIMEOUT = 4

_encode_batch = msgpack.Encoder().encode
_decode_batch = msgpack.Decoder(list[Append]).decode


class Channel:
    def __init__(self, address: Address) -> None:
        self._sender = secrets.token_hex(8).encode()
        # Pub/Sub ignores database numbers, so the name has to keep databases apart.
        self.everyone = f"gamenight:news:{address.database}".encode()
        self.own = self.everyone + b":" + self._sender
        # A Cluster member counts only its own subscribers, so there every batch is published.
        self._counted = b"" if address.kind == "cluster" else self.own

    def script_arguments(self, batch: Sequence[Append]) -> tuple[bytes, ...]:
        return self.everyone, self._counted, self._sender, _encode_batch(batch)

    def broadcast(self, data: bytes) -> Command:
        return b"PUBLISH", self.everyone, self._sender + b":" + data

    def read(self, message: bytes) -> Sequence[Append | Broadcast]:
        """What a message tells this node: nothing, if it is our own or is not ours to read."""
        if message.startswith(self._sender):
            return ()
        verdicts, colon, body = message[len(self._sender) :].partition(b":")
        if colon and not verdicts:
            return (Broadcast(body),)
        try:
            batch = zip(_decode_batch(body), verdicts, strict=True)
            return [entry for entry, verdict in batch if verdict == STORED]
        except (DecodeError, ValueError):
            return ()


async def listen(
    channel: Channel, topology: Topology, layout: Layout
) -> AsyncGenerator[Sequence[Append | Broadcast], None]:
    """Nothing, once subscribed, and then each message's news, until any may have been missed.

    That is so when the connection breaks or falls silent, and when any primary restarts or is
    replaced, so the primaries that we do not listen to are each held by a connection too.
    """
    source, *others = layout.primaries
    async with AsyncExitStack() as connections:
        subscription = _connection(source, connections)
        witnesses = {server: _connection(server, connections) for server in others}
        await _ping(witnesses)
        await _exchange(source, subscription, "SUBSCRIBE", channel.everyone, channel.own)
        yield ()
        clock = asyncio.get_running_loop().time
        silent_pulses = 0
        try:
            while silent_pulses < PULSES_TO_A_TIMEOUT:
                silent_pulses += 1
                pulse = clock() + source.timeout / PULSES_TO_A_TIMEOUT
                while (left := pulse - clock()) > 0:
                    if reply := await subscription.read_response(timeout=left):
                        silent_pulses = 0
                        if reply[0] == b"message" and (news := channel.read(reply[2])):
                            yield news
                await subscription.send_command("PING")
                await _ping(witnesses)
                await _require_same(topology, layout)
        except FAILURES as error:
            raise source.unavailable(error) from error
        raise source.unavailable(TimeoutError())


def _connection(server: Server, connections: AsyncExitStack) -> AbstractConnection:
    connection = server.new_connection()
    connections.push_async_callback(connection.disconnect, nowait=True)
    return connection


async def _exchange(server: Server, connection: AbstractConnection, *command: str | bytes) -> None:
    try:
        async with asyncio.timeout(server.timeout):
            await connection.send_command(*command)
            await connection.read_response()
    except FAILURES as error:
        raise server.unavailable(error) from error


async def _ping(witnesses: dict[Server, AbstractConnection]) -> None:
    for server, connection in witnesses.items():
        await _exchange(server, connection, "PING")


async def _require_same(topology: Topology, layout: Layout) -> None:
    try:
        latest = await topology.look_again()
    except StoreUnavailable:
        return  # With every Sentinel down there can be no failover, and the primary still serves.
    if latest != layout:
        raise StoreUnavailable("Redis has moved rooms to another primary.")
