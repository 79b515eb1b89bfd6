"""What the driver does at a table, whatever the server.

A room's step counts its commands. A move is counted only when every viewer has been shown the
step that follows it, so a move that was refused, dropped or applied twice stops the run.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from aiohttp import ClientSession

from bench.harness import BenchError
from bench.harness.websocket import Socket

PLAYERS = 4
PATIENCE_SECONDS = 60
UNSEEN = -1


class SocketLost(BenchError):
    """The server hung up."""


class Table(ABC):
    """Viewers 0 to 3 are the players, and any others are spectators."""

    def __init__(self, ports: Sequence[int], seed: int) -> None:
        self.ports = ports
        self.random = Random(seed)
        self.sockets: dict[int, Socket] = {}
        self.step = 0
        self.seen: dict[int, int] = {}
        self.waiting = 0
        self.bytes_received = 0
        self.failure: BenchError | None = None
        self.on_shown: Callable[[Table], None] = lambda _: None
        self._changed = asyncio.Event()

    @abstractmethod
    async def seat_players(self, http: ClientSession) -> None:
        """Make a room with four players in it."""

    @abstractmethod
    def read(self, viewer: int, message: bytes) -> int | None:
        """Take in a message, and return the step that it shows, if any."""

    @abstractmethod
    def send_move(self) -> None:
        """Send a random legal move. Between rounds, that is the host's start."""

    async def open(self, http: ClientSession) -> None:
        await self.seat_players(http)
        await self.agree()

    async def agree(self) -> None:
        """Wait until every viewer shows the same step, and carry on from there."""
        await self.until(lambda: min(self.seen.values()) == max(self.seen.values()) != UNSEEN)
        self.step = self.seen[0]

    def move(self) -> None:
        """Make a move. `on_shown` is called when every viewer has seen it."""
        self.waiting = len(self.sockets)
        self.send_move()

    async def play(self, moves: int) -> None:
        self.on_shown = lambda _: None
        for _ in range(moves):
            self.move()
            await self.finish_move()

    async def finish_move(self) -> None:
        await self.until(lambda: not self.waiting)

    async def connect(self, viewer: int, path: str) -> Socket:
        """Viewers take turns among the nodes, so that every room is split over all of them."""
        self.seen[viewer] = UNSEEN
        socket = self.sockets[viewer] = Socket(path, partial(self.receive, viewer), self._lose)
        await socket.connect(self.ports[viewer % len(self.ports)])
        return socket

    def receive(self, viewer: int, message: bytes) -> None:
        self._changed.set()
        step = self.read(viewer, message)
        if step is None or step == self.seen[viewer]:
            return
        self.seen[viewer] = step
        if not self.waiting:
            return
        if step != self.step + 1:
            self.fail(f"a move at step {self.step} led to step {step}")
            return
        self.bytes_received += len(message)
        self.waiting -= 1
        if not self.waiting:
            self.step = step
            self.on_shown(self)

    def fail(self, reason: str, kind: type[BenchError] = BenchError) -> None:
        self.failure = self.failure or kind(f"{type(self).__name__}: {reason}.")
        self._changed.set()

    def _lose(self, reason: str) -> None:
        self.fail(reason, SocketLost)

    async def until(self, condition: Callable[[], object]) -> None:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                while not self.failure and not condition():
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            self.fail(f"no answer in {PATIENCE_SECONDS} s")
        if self.failure:
            raise self.failure

    def close(self) -> None:
        for socket in self.sockets.values():
            socket.close()
        self.sockets.clear()
        self.seen.clear()
