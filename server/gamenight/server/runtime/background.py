"""Work that nobody's move waits for, such as replays. It takes what time the moves leave it."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from gamenight.server.core.game import Work
from gamenight.server.runtime.batcher import Batcher

SLICE_SECONDS = 0.0005
REST_SECONDS = 0.001
BUSY_SECONDS = 1.0
"""How long after an append the node is taken to have more moves coming."""

T = TypeVar("T")


class Background:
    """All such work shares one turn, so a move waits for at most one slice, however much there is.

    A move needs several rounds of the event loop, and on SQLite a thread that needs the
    interpreter's lock. So while moves are being made, each slice is followed by a real pause.
    """

    def __init__(self, batcher: Batcher, stopwatch: Callable[[], float]) -> None:
        self._loop = asyncio.get_running_loop()
        self._batcher = batcher
        self._stopwatch = stopwatch  # uvloop's own clock counts only whole milliseconds.
        self._turn = asyncio.Lock()
        self._spent = 0.0

    async def run(self, work: Work[T]) -> T:
        while True:
            async with self._turn:
                began = self._stopwatch()
                try:
                    next(work)
                    while self._spent + self._stopwatch() - began < SLICE_SECONDS:
                        next(work)
                except StopIteration as done:
                    result: T = done.value
                    return result
                finally:
                    self._spent += self._stopwatch() - began
                    if self._spent >= SLICE_SECONDS:
                        await self._rest()

    async def give_way(self) -> None:
        """Follow a slice of work that was done outside `run`."""
        async with self._turn:
            await self._rest()

    async def _rest(self) -> None:
        is_busy = self._loop.time() - self._batcher.last_write < BUSY_SECONDS
        pause, self._spent = max(self._spent, REST_SECONDS), 0.0
        await asyncio.sleep(pause if is_busy else 0)
