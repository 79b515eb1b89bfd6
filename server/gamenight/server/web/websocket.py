"""The sending side of a websocket, which never waits for its reader."""

import asyncio
from struct import Struct
from typing import Literal

from aiohttp import WSCloseCode, web

from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.server.runtime.timing import Spawn
from gamenight.server.runtime.viewer import encode
from gamenight.server.web.config import Limits
from gamenight.server.web.outbox import Outbox

# aiohttp sends only from a coroutine, which costs a task and a wake-up for each viewer of each
# move. An uncompressed frame from a server is just one of these headers and the text (RFC 6455).
_FINAL_TEXT = 0x81
_SHORT, _MEDIUM, _LONG = Struct("!BB").pack, Struct("!BBH").pack, Struct("!BBQ").pack
_PING = b"\x89\x00"

CLOSE_SECONDS = 2


class WebSocket(web.WebSocketResponse[Literal[False]]):
    def __init__(
        self,
        transport: asyncio.Transport,
        outbox: Outbox,
        limits: Limits,
        spawn: Spawn,
    ) -> None:
        # Up to twice the limit, a message is refused and the socket stays open.
        most = 2 * limits.message_bytes
        super().__init__(compress=False, autoping=False, decode_text=False, max_msg_size=most)
        self.silent_sweeps = 0
        self.is_entering = False
        self._wire = transport
        self._outbox = outbox
        self._limits = limits
        self._spawn = spawn

    @property
    def is_open(self) -> bool:
        return not (self._closed or self._wire.is_closing())

    def send(self, message: bytes) -> None:
        if self._closed:
            return
        size = len(message)
        if size < 126:
            header = _SHORT(_FINAL_TEXT, size)
        elif size < 1 << 16:
            header = _MEDIUM(_FINAL_TEXT, 126, size)
        else:
            header = _LONG(_FINAL_TEXT, 127, size)
        self._outbox.add(self._wire, header + message)

    def check_pulse(self) -> None:
        """Ping a socket that was silent for a whole sweep, and drop it after another."""
        self.silent_sweeps += 1
        if self.silent_sweeps > 2:
            self.drop()
        elif self.silent_sweeps == 2 and self.is_open:
            self._outbox.add(self._wire, _PING)

    def hang_up(self) -> None:
        self._spawn(self.close_or_drop(WSCloseCode.OK))

    def ask_to_redial(self) -> None:
        self._spawn(self.close_or_drop(WSCloseCode.SERVICE_RESTART))

    def drop(self) -> None:
        self._wire.abort()

    async def close_or_drop(self, code: int) -> None:
        """Close politely, unless the client has stopped reading."""
        try:
            async with asyncio.timeout(CLOSE_SECONDS):
                await self.close(code=code)
        except TimeoutError:
            self.drop()

    async def close(
        self, *, code: int = WSCloseCode.OK, message: bytes = b"", drain: bool = True
    ) -> bool:
        if code == WSCloseCode.MESSAGE_TOO_BIG:
            too_big = Refusal(ErrorCode.TOO_BIG, limit=self._limits.message_bytes)
            self.send(encode(too_big.as_error()))
        self._outbox.flush()  # Nothing may follow the closing frame.
        return await super().close(code=code, message=message, drain=drain)
