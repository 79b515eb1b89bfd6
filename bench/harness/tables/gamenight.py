"""A table on gamenight, through its public protocol. Moves are picked from those it offers."""

import asyncio
import secrets
import time
from collections.abc import Sequence
from functools import partial
from itertools import count

from aiohttp import ClientSession
from msgspec import Raw, Struct, json

from bench.harness import BenchError
from bench.harness.tables.table import PLAYERS, UNSEEN, SocketLost, Table
from gamenight.schemas.protocol import PROTOCOL_VERSION, Create, Entrance, Join, Resume, Watch

START = Raw(b'{"type":"start"}')
HOST_SEAT = 0
DIALS = 5

# How likely each of Kenneth's moves is: mostly talk, some votes, and a guess to end the round.
KENNETH_WEIGHTS = {"kenneth.ask": 40, "kenneth.vote": 40, "kenneth.accuse": 1, "kenneth.guess": 4}


class Round(Struct, gc=False):
    number: int
    over: bool = False
    actions: tuple[Raw, ...] = ()


class Message(Struct, gc=False):
    """As much of any server message as the driver needs."""

    type: str
    seq: int | None = None
    actions: tuple[Raw, ...] = ()
    round: Round | None = None
    ack: str | None = None
    id: str | None = None
    retry_ms: int | None = None


class Typed(Struct):
    type: str


class Welcome(Struct):
    room: str


_message = json.Decoder(Message)
_typed = json.Decoder(Typed)


class GamenightTable(Table):
    game = "shut-the-box"

    def __init__(self, ports: Sequence[int], seed: int) -> None:
        super().__init__(ports, seed)
        self.code = ""
        self.finished_rounds = 0
        self.redials = 0
        self._tokens = [secrets.token_urlsafe(16) for _ in range(PLAYERS)]
        self._playing = False
        self._offers: dict[int, tuple[Raw, ...]] = {}
        self._latest_sent: dict[int, bytes] = {}
        self._mover = HOST_SEAT
        self._acknowledged: str | None = None

    async def seat_players(self, http: ClientSession) -> None:
        host, *guests = self._tokens
        await self._enter(HOST_SEAT, Create(PROTOCOL_VERSION, host, "Player 0", self.game))
        for seat, token in enumerate(guests, start=1):
            await self._enter(seat, Join(PROTOCOL_VERSION, token, f"Player {seat}", self.code))

    async def add_spectator(self) -> None:
        await self._enter(len(self.sockets), Watch(PROTOCOL_VERSION, self.code))

    async def _enter(self, viewer: int, entrance: Entrance) -> None:
        await self.connect(viewer, "/ws")
        await self._ask_to_enter(viewer, entrance)

    async def _ask_to_enter(self, viewer: int, entrance: Entrance) -> float:
        """Return the seconds from asking to the first view."""
        began = time.perf_counter()
        self._send(viewer, json.encode(entrance))
        await self.until(lambda: self.seen[viewer] != UNSEEN)
        return time.perf_counter() - began

    def read(self, viewer: int, message: bytes) -> int | None:
        read = _message.decode(message)
        self._acknowledged = read.ack or self._acknowledged
        if read.type == "update":
            self._offers[viewer] = read.actions
        elif read.type == "view" and read.round:
            self._offers[viewer] = read.round.actions
            self._playing = not read.round.over
            self.finished_rounds = read.round.number - self._playing
        elif read.type == "welcome":
            self.code = json.decode(message, type=Welcome).room
        elif read.type == "ack":
            self._acknowledged = read.id
        elif read.retry_ms is not None:
            resend = partial(self.sockets[viewer].send, self._latest_sent[viewer])
            asyncio.get_running_loop().call_later(read.retry_ms / 1000, resend)
        elif read.type == "error":
            self.fail(f"the server sent {message.decode()}")
        return read.seq

    def send_move(self) -> None:
        self._mover, command = self._choose() if self._playing else (HOST_SEAT, START)
        self._send(self._mover, self._act(command))

    def _send(self, viewer: int, message: bytes) -> None:
        self._latest_sent[viewer] = message
        self.sockets[viewer].send(message)

    def _act(self, command: Raw) -> bytes:
        return b'{"type":"act","id":"%d","step":%d,"command":%b}' % (self.step, self.step, command)

    def _offered(self) -> list[tuple[int, Raw]]:
        return [(seat, command) for seat in range(PLAYERS) for command in self._offers[seat]]

    def _choose(self) -> tuple[int, Raw]:
        return self.random.choice(self._offered())

    async def resume(self, seats: int = PLAYERS) -> None:
        """Come back after a crash. What was shown must be there, and a cut-off move counts once."""
        shown = max(self.seen.values(), default=self.step)
        cut_off = self._latest_sent[self._mover] if self.waiting else None
        expected, self.waiting = self.step + bool(cut_off), 0
        for attempt in count(1):
            try:
                await self._return(seats, shown, cut_off)
                break
            except* (SocketLost, ConnectionError):
                if attempt == DIALS:
                    raise
            self.redials += 1
            await asyncio.sleep(attempt * self.random.uniform(0.5, 1.5))
        if self.step != expected:
            raise BenchError(f"Room {self.code} came back at step {self.step}, not {expected}.")

    async def _return(self, seats: int, shown: int, cut_off: bytes | None) -> None:
        self.close()
        self.failure = self._acknowledged = None
        async with asyncio.TaskGroup() as group:
            for seat, token in enumerate(self._tokens[:seats]):
                group.create_task(self._enter(seat, Resume(PROTOCOL_VERSION, token, self.code)))
        if (stored := min(self.seen.values())) < shown:
            raise BenchError(f"Room {self.code} showed step {shown}, but came back at {stored}.")
        if cut_off:
            self._send(self._mover, cut_off)
            await self.until(lambda: self._acknowledged == str(self.step))
        await self.agree()


class KennethTable(GamenightTable):
    game = "kenneth"

    def _choose(self) -> tuple[int, Raw]:
        offered = self._offered()
        weights = [KENNETH_WEIGHTS.get(_typed.decode(command).type, 0) for _, command in offered]
        return self.random.choices(offered, weights)[0]
