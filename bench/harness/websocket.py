"""The least websocket client that can drive a load.

A general client spends more on a message than the fastest server here, and so could never
saturate it. This one has no task per socket, no compression and no fragments.
"""

import asyncio
import base64
import os
from collections.abc import Callable

from bench.harness.processes import HOST

TEXT, BINARY, CLOSE, PING, PONG = 0x1, 0x2, 0x8, 0x9, 0xA
FINAL = MASKED = 0x80
MAX_SENT = 125

_MASK = os.urandom(4)
_MASKS = [int.from_bytes((_MASK * 32)[:size]) for size in range(MAX_SENT + 1)]
_scratch = memoryview(bytearray(1 << 16))


def frame(opcode: int, payload: bytes) -> bytes:
    """A client's frame, of less than 64 KiB."""
    size = len(payload)
    if size <= MAX_SENT:
        header, mask = bytes((FINAL | opcode, MASKED | size)), _MASKS[size]
    else:
        header = bytes((FINAL | opcode, MASKED | 126)) + size.to_bytes(2)
        mask = int.from_bytes((_MASK * (size // 4 + 1))[:size])
    return header + _MASK + (int.from_bytes(payload) ^ mask).to_bytes(size)


class Socket(asyncio.BufferedProtocol):
    """Passes each message to `on_message`, and the reason to `on_lost` unless closed from here."""

    def __init__(
        self, path: str, on_message: Callable[[bytes], None], on_lost: Callable[[str], None]
    ) -> None:
        self._path = path
        self._on_message = on_message
        self._on_lost = on_lost
        self._transport: asyncio.Transport | None = None
        self._unread = b""
        self._is_open = False
        self._is_closed = False
        self._opened: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    async def connect(self, port: int) -> None:
        await asyncio.get_running_loop().create_connection(lambda: self, HOST, port)
        await self._opened

    def send(self, payload: bytes, opcode: int = TEXT) -> None:
        assert self._transport
        self._transport.write(frame(opcode, payload))

    def ignore(self) -> None:
        """Report nothing more."""
        self._on_message = lambda _: None
        self._on_lost = lambda _: None

    def close(self) -> None:
        self._is_closed = True
        if self._transport:
            self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self._transport = transport
        key = base64.b64encode(os.urandom(16)).decode()
        transport.write(
            f"GET {self._path} HTTP/1.1\r\nHost: {HOST}\r\nUpgrade: websocket\r\n"
            f"Connection: Upgrade\r\nSec-WebSocket-Key: {key}\r\n"
            "Sec-WebSocket-Version: 13\r\n\r\n".encode()
        )

    def connection_lost(self, exc: Exception | None) -> None:
        self._lose(f"the connection was lost ({exc or 'closed by the server'})")

    def get_buffer(self, sizehint: int) -> memoryview:
        return _scratch

    def buffer_updated(self, nbytes: int) -> None:
        data = self._unread + _scratch[:nbytes]
        self._unread = self._read_frames(data) if self._is_open else self._read_handshake(data)

    def _read_handshake(self, data: bytes) -> bytes:
        head, complete, rest = data.partition(b"\r\n\r\n")
        if not complete:
            return data
        if not head.startswith(b"HTTP/1.1 101"):
            self._lose(f"the server answered {head.splitlines()[0].decode()}")
            return b""
        self._is_open = True
        if not self._opened.done():
            self._opened.set_result(None)
        return self._read_frames(rest)

    def _read_frames(self, data: bytes) -> bytes:
        """Handle the whole frames in `data`, and return what is left."""
        while len(data) >= 2:
            start, size = 2, data[1]
            if size >= 126:
                start = 4 if size == 126 else 10
                size = int.from_bytes(data[2:start])
            end = start + size
            if len(data) < end:
                break
            opcode, payload, data = data[0] ^ FINAL, data[start:end], data[end:]
            if opcode in (TEXT, BINARY):
                self._on_message(payload)
            elif opcode == PING:
                self.send(payload, PONG)
            else:
                self._lose(f"the server sent opcode {opcode:#x} with {payload[:80]!r}")
        return data

    def _lose(self, reason: str) -> None:
        if self._is_closed:
            return
        self.close()
        if self._opened.done():
            self._on_lost(reason)
        else:
            self._opened.set_exception(ConnectionError(reason))
