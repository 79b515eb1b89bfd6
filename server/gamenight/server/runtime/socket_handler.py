"""Handling one socket's messages: it enters a room, gives commands there, and at last closes."""

from collections.abc import Awaitable, Callable, Sequence

from msgspec.structs import replace

from gamenight.schemas.base import Command
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.protocol import (
    PROTOCOL_VERSION,
    Act,
    Claim,
    Create,
    Entrance,
    Join,
    Resume,
    Watch,
    Welcome,
)
from gamenight.server.core import arrivals, claims
from gamenight.server.core.arrivals import Recollection
from gamenight.server.core.attendance import Attendance
from gamenight.server.core.game import Event, Work
from gamenight.server.core.room import Room
from gamenight.server.core.tokens import hash_token, room_codes
from gamenight.server.runtime.absentees import recollect
from gamenight.server.runtime.history import RECENT_COMMANDS
from gamenight.server.runtime.live_room import LiveRoom
from gamenight.server.runtime.node import Node, no_such_room
from gamenight.server.runtime.requests import CommandRequest, SeatRequest
from gamenight.server.runtime.timing import pace
from gamenight.server.runtime.viewer import Socket, Viewer


class _CodeTaken(Exception):
    """Another room already has the code."""


class SocketHandler:
    __slots__ = ("_entered", "_max_spectators", "_node", "_public_url", "_socket")

    def __init__(
        self, node: Node, socket: Socket, public_url: str | None, max_spectators: int
    ) -> None:
        self._node = node
        self._socket = socket
        self._public_url = public_url
        self._max_spectators = max_spectators
        self._entered: tuple[LiveRoom, Viewer] | None = None

    async def enter(
        self, entrance: Entrance, count_claim: Callable[[], None] = lambda: None
    ) -> None:
        """`count_claim` is called before a new claim is opened, and may refuse it."""
        if self._is_repeated_claim(entrance):
            return
        if self._entered:
            raise Refusal(ErrorCode.ALREADY_ENTERED)
        if entrance.protocol != PROTOCOL_VERSION:
            raise Refusal(ErrorCode.UNSUPPORTED_PROTOCOL, supported=PROTOCOL_VERSION)
        match entrance:
            case Create():
                await self._create(entrance)
            case Join() | Claim():
                await self._join_or_claim(entrance, count_claim)
            case Resume():
                await self._resume(entrance)
            case Watch(room=code):
                async with self._node.reading(code) as room:
                    if len(room.audience.spectators) >= self._max_spectators:
                        raise Refusal(ErrorCode.TOO_MANY_SPECTATORS, limit=self._max_spectators)
                    self._admit(room, None)

    def act(self, act: Act) -> Awaitable[None]:
        if self._entered is None:
            raise Refusal(ErrorCode.ENTER_FIRST)
        room, viewer = self._entered
        if viewer.token_hash is None:
            raise Refusal(ErrorCode.SPECTATING)
        if work := room.history.room.game.vet(act.command):
            return self._vet_and_act(work, act)
        is_old = act.step < room.history.head.seq - RECENT_COMMANDS
        return (room.look_up_and_run if is_old else room.run)(CommandRequest((viewer, act)))

    def end(self) -> None:
        if self._entered:
            (room, viewer), self._entered = self._entered, None
            room.audience.release(viewer)
            self._node.release(room)

    async def _vet_and_act(self, work: Work[Command], act: Act) -> None:
        await self.act(replace(act, command=await pace(work)))

    def _is_repeated_claim(self, entrance: Entrance) -> bool:
        """A claimant is not welcomed until the claim is granted, so a client may well ask again."""
        if not (isinstance(entrance, Claim) and self._entered):
            return False
        return self._entered[1].token_hash == hash_token(entrance.token)

    async def _create(self, create: Create) -> None:
        token_hash = hash_token(create.token)

        def open_room(room: Room, known: Recollection, _: Attendance) -> Sequence[Event]:
            if arrivals.needs_another_code(room, known):
                raise _CodeTaken
            return arrivals.open_room(room, create.game, create.name, token_hash, known)

        for code in room_codes(create.token):
            with self._node.using(code) as room:
                try:
                    await room.refresh()
                    await room.look_up_and_run(SeatRequest(token_hash, create.name, open_room))
                except _CodeTaken:
                    continue
                except Refusal as refusal:
                    if refusal.code == ErrorCode.ROOM_DAMAGED:
                        continue
                    raise
                self._admit(room, token_hash)
                return

    async def _join_or_claim(self, entrance: Join | Claim, count_claim: Callable[[], None]) -> None:
        name, token_hash = entrance.name, hash_token(entrance.token)

        def enter(room: Room, known: Recollection, attendance: Attendance) -> Sequence[Event]:
            if not room.last_player:
                raise no_such_room(room.code)
            if known.by_token and not self._socket.is_open:
                # It was held up while its sender got in on another socket, and then left.
                raise arrivals.no_seat(room, known.by_token)
            if isinstance(entrance, Join):
                return [arrivals.join(room, name, token_hash, known, ask_first=entrance.ask_first)]
            events = claims.open_claim(room, name, token_hash, known, attendance)
            count_claim()
            return events

        with self._node.using(entrance.room) as room:
            await room.refresh()
            await room.look_up_and_run(SeatRequest(token_hash, name, enter))
            self._admit(room, token_hash)

    async def _resume(self, resume: Resume) -> None:
        token_hash = hash_token(resume.token)
        async with self._node.reading(resume.room) as room:
            if token_hash not in room.history.room.tokens:
                known = await recollect(room.history, self._node.services, token_hash)
                raise arrivals.no_seat(room.history.room, known.by_token)
            self._admit(room, token_hash)

    def _admit(self, live: LiveRoom, token_hash: str | None) -> None:
        room = live.history.room
        if token_hash and token_hash not in room.tokens and not room.claim_by(token_hash):
            raise claims.refusal(room, token_hash)
        welcome = Welcome(PROTOCOL_VERSION, live.code, self._public_url)
        viewer = Viewer(self._socket, token_hash, welcome)
        self._entered = (self._node.hold(live.code), viewer)
        live.audience.admit(viewer)
