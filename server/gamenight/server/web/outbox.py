"""Frames on their way to the sockets, written together at the end of the event loop's turn.

A write evicts the interpreter from the processor's caches. So a batch of moves costs less when
all its updates are built first and then all written, than when the two take turns.
"""

import asyncio


class Outbox:
    def __init__(self, backlog_bytes: int) -> None:
        self._backlog_bytes = backlog_bytes
        self._frames: list[tuple[asyncio.Transport, bytes]] = []

    def add(self, wire: asyncio.Transport, frame: bytes) -> None:
        if not self._frames:
            asyncio.get_running_loop().call_soon(self.flush)
        self._frames.append((wire, frame))

    def flush(self) -> None:
        """It never waits: a reader that has fallen far behind is dropped."""
        frames, self._frames = self._frames, []
        for wire, frame in frames:
            if wire.is_closing():
                continue
            if wire.get_write_buffer_size() > self._backlog_bytes:
                wire.abort()
            else:
                wire.write(frame)
