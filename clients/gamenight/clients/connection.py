"""A session kept connected: it notices silence, reconnects, and sends again what is unanswered.

aiohttp is slow to import, so nothing that a first screen needs may import this module.
"""

import asyncio
import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, NoReturn, TypeAlias

import aiohttp
import msgspec
from msgspec.structs import replace

from gamenight.clients.api import NETWORK_ERRORS, Via, dialled, explain, refusal_from
from gamenight.clients.links import socket_url
from gamenight.clients.problems import Problem
from gamenight.clients.session import Session
from gamenight.clients.tasks import until_first_ends
from gamenight.clients.wire import UNREADABLE, decode_message
from gamenight.schemas.base import Command
from gamenight.schemas.errors import Error, ErrorCode, Refusal
from gamenight.schemas.protocol import Claiming, ClientMessage, Ping, ServerMessage, Welcome
from gamenight.schemas.room import Say

Status: TypeAlias = Literal["connecting", "online", "reconnecting"]
Listener: TypeAlias = Callable[[ServerMessage | Status], None]


@dataclass(frozen=True)
class Timings:
    """In seconds. `patience` is the longest wait that is accepted before first getting in."""

    ping: float = 10
    silence: float = 25
    patience: float = 10
    first_retry: float = 0.1
    longest_retry: float = 3


STANDARD_TIMINGS = Timings()


class Connection:
    """`listener` hears each message once the session has taken it in, and each change of status.

    A first connection that fails is an error, unless the server is `known` to exist.
    """

    def __init__(
        self,
        url: str,
        session: Session,
        listener: Listener,
        timings: Timings = STANDARD_TIMINGS,
        *,
        known: bool = False,
        via: Via | None = None,
    ) -> None:
        self.url = url
        self.session = session
        self.status: Status = "connecting"
        self._listener = listener
        self._timings = timings
        self._known = known
        self._via = via
        self._backoff = timings.first_retry
        self._outbox: asyncio.Queue[ClientMessage] = asyncio.Queue()
        self._fates: dict[str, asyncio.Future[Error | None]] = {}
        self._retry: asyncio.TimerHandle | None = None
        self._was_told_too_big = False

    def send(self, command: Command, step: int | None = None) -> asyncio.Future[Error | None]:
        """Send now or once reconnected. The future holds None when stored, or the final refusal."""
        must_wait = self._retry and not self._overtakes(command)
        act = self.session.act(command, step)
        self._fates[act.id] = fate = asyncio.get_running_loop().create_future()
        if self.session.entered and not must_wait:
            self._outbox.put_nowait(act)
        return fate

    async def run(self) -> NoReturn:
        """Stay connected until cancelled. Raises a `Refusal` when there is no way in, or back."""
        async with aiohttp.ClientSession() as http:
            while True:
                if socket := await self._dial(http):
                    await self._converse(socket)
                self._report("reconnecting")
                # Jitter keeps a restarted server from being met by every client at once.
                await asyncio.sleep(self._backoff * random.uniform(0.5, 1))
                self._backoff = min(self._backoff * 2, self._timings.longest_retry)

    def _overtakes(self, command: Command) -> bool:
        """Commands keep their order when the server asks for a wait, but none waits for chat."""
        ahead = {type(act.command) for act in self.session.unsettled.values()}
        return ahead == {Say} and not isinstance(command, Say)

    async def _dial(self, http: aiohttp.ClientSession) -> aiohttp.ClientWebSocketResponse | None:
        server, headers = dialled(self.url, self._via)
        try:
            async with asyncio.timeout(self._timings.patience):
                # A dead line never answers a close, so that is not worth a long wait.
                brief = aiohttp.ClientWSTimeout(ws_close=self._timings.first_retry)
                socket = await http.ws_connect(socket_url(server), headers=headers, timeout=brief)
        except NETWORK_ERRORS as failure:
            if self._known:
                return None
            raise explain(failure, self.url) from failure
        self._known = True
        return socket

    async def _converse(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self._outbox = asyncio.Queue()
        self._send_outstanding()
        try:
            await until_first_ends(self._listen(socket), self._write(socket), self._ping())
        finally:
            self.session.disconnected()
            await socket.close()

    async def _listen(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self._was_told_too_big = False
        while frame := await self._next_frame(socket):
            self._read(frame)

    async def _next_frame(self, socket: aiohttp.ClientWebSocketResponse) -> str | None:
        try:
            frame = await socket.receive(self._timings.silence)
        except NETWORK_ERRORS:
            return None
        if frame.data == aiohttp.WSCloseCode.MESSAGE_TOO_BIG and not self._was_told_too_big:
            # A proxy closes with no error first. Sending the same again would never end.
            self._take(Error(ErrorCode.TOO_BIG, details={"limit": "?"}))
        return frame.data if frame.type is aiohttp.WSMsgType.TEXT else None

    async def _write(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        while True:
            try:
                frame = msgspec.json.encode(await self._outbox.get())
            except UnicodeError as failure:  # Bytes from a command line that are not text.
                raise Refusal(ErrorCode.TEXT_UNSAFE) from failure
            with suppress(*NETWORK_ERRORS):  # The listener meets the same failure, and reconnects.
                await socket.send_frame(frame, aiohttp.WSMsgType.TEXT)

    async def _ping(self) -> None:
        while True:
            await asyncio.sleep(self._timings.ping)
            self._outbox.put_nowait(Ping())

    def _read(self, frame: str) -> None:
        try:
            message = decode_message(frame)
        except UNREADABLE as failure:
            raise Refusal(Problem.NEWER_SERVER, url=self.url) from failure
        if message is not None:
            self._take(message)

    def _take(self, message: ServerMessage) -> None:
        settled = self.session.receive(message)
        if settled and not (fate := self._fates.pop(settled.act.id)).cancelled():
            fate.set_result(settled.error)
        if isinstance(message, Welcome):
            self._backoff = self._timings.first_retry
            self._send_outstanding()
            self._report("online")
        elif isinstance(message, Claiming):
            self._backoff = self._timings.first_retry
        elif isinstance(message, Error):
            if message.code == ErrorCode.TOO_MANY_SOCKETS and self.session.welcome:
                # After a network failure, the server may still be counting the dead ones.
                message = replace(message, retry_ms=round(self._timings.longest_retry * 1000))
            self._heed(message)
        self._listener(message)

    def _heed(self, error: Error) -> None:
        self._was_told_too_big |= (error.code, error.id) == (ErrorCode.TOO_BIG, None)
        if error.retry_ms is None:
            if not self.session.entered or (error.code, error.id) == (ErrorCode.NO_SEAT, None):
                raise refusal_from(error)
        elif self.session.welcome is None and error.retry_ms > self._timings.patience * 1000:
            raise refusal_from(error)
        elif self._retry is None:
            loop = asyncio.get_running_loop()
            self._retry = loop.call_later(error.retry_ms / 1000, self._send_outstanding)

    def _send_outstanding(self) -> None:
        if self._retry:
            self._retry.cancel()
            self._retry = None
        for message in self.session.outstanding():
            self._outbox.put_nowait(message)

    def _report(self, status: Status) -> None:
        if status != self.status:
            self.status = status
            self._listener(status)
