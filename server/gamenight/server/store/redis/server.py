"""Talking to one Redis server.

This uses redis-py's connections rather than its clients. WAIT must share a connection with the
writes that it waits for, which the Cluster client cannot promise, and the clients' own work for
each call costs more than a batch of moves does.
"""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import AuthenticationError, RedisError, ResponseError

from gamenight.server.store.log import StoreUnavailable
from gamenight.server.store.redis.address import Endpoint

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
        self._idle: list[AbstractConnection] = []

    async def ask(self, *command: bytes | str | int) -> Reply:
        (reply,) = await self.run([command])
        return self.accepted(reply)

    async def run(self, commands: Sequence[Command]) -> list[Reply]:
        """Send the commands once, together. A refusal is a `ResponseError` among the replies."""
        connection = self._idle.pop() if self._idle else self.new_connection()
        try:
            async with asyncio.timeout(self.timeout):
                await _drop_if_closed(connection)
                await connection.send_packed_command(connection.pack_commands(commands), False)
                replies = [await _reply(connection) for _ in commands]
        except BaseException as error:
            await connection.disconnect(nowait=True)
            if isinstance(error, FAILURES):
                raise self.unavailable(error) from error
            raise
        self._idle.append(connection)
        return replies

    def accepted(self, reply: Reply) -> Reply:
        if isinstance(reply, ResponseError):
            raise self.unavailable(reply)
        return reply

    def unavailable(self, error: BaseException) -> StoreUnavailable:
        match error:
            case AuthenticationError():
                trouble = "refused the login: check the user and password in the URL"
            case ResponseError():
                trouble = f"refused a command: {str(error).rstrip('.')}"
            case TimeoutError():
                trouble = f"did not answer within {self.timeout:g} s"
            case _:
                trouble = f"cannot be reached ({str(error).rstrip('.')}): check that it is running"
        return StoreUnavailable(f"Redis at {self.endpoint} {trouble}.")

    async def close(self) -> None:
        while self._idle:
            await self._idle.pop().disconnect(nowait=True)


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
