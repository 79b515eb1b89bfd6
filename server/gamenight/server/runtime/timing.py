"""Time as the runtime uses it: the clock, alarms, and sharing the event loop."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from typing import TypeAlias, TypeVar

from gamenight.schemas.base import Timestamp
from gamenight.server.core.game import Work

T = TypeVar("T")

Spawn: TypeAlias = Callable[[Coroutine[None, None, None]], asyncio.Task[None]]
"""Runs a job in the background, as `Services.spawn` does."""

RETRY_SECONDS = 0.5
"""How long to wait before trying the store again."""
TICK_SECONDS = 1
"""How often a node does its rounds of heartbeats, clocks and unconfirmed appends."""


def wall_clock() -> Timestamp:
    return time.time_ns() // 1_000_000


class Alarm:
    """Calls back at a time of the node's clock. Setting the same time again costs nothing."""

    __slots__ = ("_at", "_handle", "_now", "_ring")

    def __init__(self, now: Callable[[], Timestamp], ring: Callable[[], None]) -> None:
        self._now = now
        self._ring: Callable[[], None] | None = ring
        self._at: Timestamp | None = None
        self._handle: asyncio.TimerHandle | None = None

    def set(self, at: Timestamp | None) -> None:
        if at == self._at:
            return
        if self._handle:
            self._handle.cancel()
        self._at, self._handle = at, None
        if at is not None:
            delay = max(1, at - self._now()) / 1000
            self._handle = asyncio.get_running_loop().call_later(delay, self._fire)

    def close(self) -> None:
        """Never ring again, and let go of the owner, so that it is freed without the collector."""
        self.set(None)
        self._ring = None

    def _fire(self) -> None:
        self._at = self._handle = None
        if self._ring:
            self._ring()


async def pace(work: Work[T]) -> T:
    """Do a long computation, letting everything else run each time that it yields."""
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result
        await asyncio.sleep(0)
