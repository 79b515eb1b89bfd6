"""Talking to one Redis server.

This uses redis-py's connections rather than its clients. WAIT must share a connection with the
writes that it waits for, which the Cluster client cannot promise, and the clients' own work for
each call costs more than a batch of moves does. For the same reason hiredis packs the commands.
"""

import asyncio
from collections.abc import Callable, Sequence
from socket import gaierror
from ssl import SSLCertVerificationError
from typing import Any, TypeAlias

from hiredis import pack_command
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import (
    AuthenticationError,
    NoPermissionError,
    ReadOnlyError,
    RedisError,
    ResponseError,
)

from gamenight.server.store.log import StoreUnavailable
from gamenight.server.store.redis.address import Endpoint
from gamenight.server.store.redis.keys import without_codes
from gamenight.server.store.redis.tls import is_for_another_name

Command: TypeAlias = Sequence[bytes | str | int]
Reply: TypeAlias = Any

FAILURES = (RedisError, OSError)  # A TimeoutError is an OSError.


class Server:
    def __init__(
        self, endpoint: Endpoint, connection: Callable[[], AbstractConnection], timeout: float
    ) -> None:
        self.endpoint = endpoint
        self.new_connection = connection
        self.timeout = timeout
        self.hang_ups = 0
        """A connection that was made before this last went up may lead to a former primary."""
        self._idle: list[AbstractConnection] = []

    async def ask(self, *command: bytes | str | int) -> Reply:
        (reply,) = await self.run([command])
        return self.accepted(reply)

    async def run(self, commands: Sequence[Command]) -> list[Reply]:
        """Send the commands once, together. A refusal is a `ResponseError` among the replies."""
        packed = b"".join(map(_pack, commands))
        connection = self._idle.pop() if self._idle else self.new_connection()
        hang_ups = self.hang_ups
        try:
            async with asyncio.timeout(self.timeout):
                await _drop_if_closed(connection)
                await connection.send_packed_command(packed, False)
                replies = [await _reply(connection) for _ in commands]
        except BaseException as error:
            await connection.disconnect(nowait=True)
            if isinstance(error, FAILURES):
                raise self.unavailable(error) from error
            raise
        if hang_ups != self.hang_ups:
            await connection.disconnect(nowait=True)
            return replies
        self._idle.append(connection)
        if any(isinstance(reply, ReadOnlyError) for reply in replies):
            await self.hang_up()
        return replies

    async def hello(self) -> dict[bytes, Reply]:
        """Its `mode` and `role`, which HELLO tells any user. A proxy may not know the command."""
        (reply,) = await self.run([("HELLO", 2)])
        return dict(zip(reply[::2], reply[1::2], strict=True)) if isinstance(reply, list) else {}

    async def is_replica(self) -> bool:
        return (await self.hello()).get(b"role") == b"replica"

    async def hang_up(self) -> None:
        """Have every connection dialled afresh.

        In a failover, a managed Redis gives its name to the new primary, and leaves the
        connections to the old one open.
        """
        self.hang_ups += 1
        await self.close()

    def accepted(self, reply: Reply) -> Reply:
        if isinstance(reply, ResponseError):
            raise self.unavailable(reply)
        return reply

    def unavailable(self, error: BaseException) -> StoreUnavailable:
        # redis-py wraps a failure to connect in an error of its own.
        cause = error.__cause__ or error.__context__
        said = without_codes(str(error)).rstrip(".")
        match error:
            case AuthenticationError():
                trouble = "refused the login: check the user and password in the URL"
            case NoPermissionError():
                trouble = f"refused a command ({said}): allow it with ACL SETUSER"
            case ReadOnlyError():
                trouble = "is a read only replica: unless it is failing over, name the primary"
            case ResponseError():
                trouble = f"refused a command: {said}"
            case TimeoutError():
                trouble = f"did not answer within {self.timeout:g} s"
            case _ if isinstance(cause, SSLCertVerificationError):
                trouble = _bad_certificate(cause)
            case _ if isinstance(cause, gaierror):
                trouble = "cannot be reached, since no machine has that name: check the URL"
            case _:
                trouble = f"cannot be reached ({said}): check that it is running"
        return StoreUnavailable(f"Redis at {self.endpoint} {trouble}.")

    async def close(self) -> None:
        idle, self._idle = self._idle, []
        for connection in idle:
            await connection.disconnect(nowait=True)


def _pack(command: Command) -> bytes:
    words: Any = tuple(command)  # hiredis's stub allows only a tuple of one word.
    packed: bytes = pack_command(words)
    return packed


def _bad_certificate(error: SSLCertVerificationError) -> str:
    if is_for_another_name(error):
        return (
            "has a certificate for another name: put that name in the URL, or have Sentinel or"
            " Cluster announce host names. ?ssl_check_hostname=false turns the check off"
        )
    return (
        f"is not trusted (certificate verify failed: {error.verify_message.rstrip('.')}):"
        " for a private CA, add ?ssl_ca_certs=FILE to the URL"
    )


async def _drop_if_closed(connection: AbstractConnection) -> None:
    """Redis may have closed an idle connection. Nothing has been sent, so a new one is safe."""
    try:
        if not connection.is_connected or not await connection.can_read():
            return
    except FAILURES:
        pass
    await connection.disconnect(nowait=True)


async def _reply(connection: AbstractConnection) -> Reply:
    try:
        return await connection.read_response(disconnect_on_error=False)
    except ResponseError as refusal:
        return refusal
