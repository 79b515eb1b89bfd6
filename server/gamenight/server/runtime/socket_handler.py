"""Handling one socket's messages: it enters a room, gives commands there, and at last closes."""

from collections.abc import Awaitable

from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.protocol import (
    PROTOCOL_VERSION,
    Act,
    Create,
    Entrance,
    Join,
    Resume,
    Watch,
    Welcome,
)
from gamenight.server.core import seating
from gamenight.server.core.game import Event
from gamenight.server.core.room import Room
from gamenight.server.core.tokens import hash_token, room_codes
from gamenight.server.runtime.live_room import LiveRoom
from gamenight.server.runtime.node import Node, no_such_room
from gamenight.server.runtime.requests import CommandRequest, SeatRequest
from gamenight.server.runtime.viewer import Socket, Viewer, encode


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

    async def enter(self, entrance: Entrance) -> None:
        if self._entered:
            raise Refusal(ErrorCode.ALREADY_ENTERED)
        if entrance.protocol != PROTOCOL_VERSION:
            raise Refusal(ErrorCode.UNSUPPORTED_PROTOCOL, supported=PROTOCOL_VERSION)
        match entrance:
            case Create():
                await self._create(entrance)
            case Join():
                await self._join(entrance)
            case Resume(token=token, room=code):
                async with self._node.reading(code) as room:
                    self._admit(room, hash_token(token))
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
        return room.run(CommandRequest(receipt=(viewer, act)))

    def end(self) -> None:
        if self._entered:
            (room, viewer), self._entered = self._entered, None
            room.audience.release(viewer)
            self._node.release(room)

    async def _create(self, create: Create) -> None:
        token_hash = hash_token(create.token)

        def open_room(room: Room) -> tuple[Event, ...]:
            if room.last_player:
                raise _CodeTaken
            return seating.open_room(room, create.game, create.name, token_hash)

        for code in room_codes(create.token):
            with self._node.using(code) as room:
                try:
                    await room.refresh(SeatRequest(token_hash, open_room))
                except _CodeTaken:
                    continue
                except Refusal as refusal:
                    if refusal.code == ErrorCode.ROOM_DAMAGED:
                        continue
                    raise
                self._admit(room, token_hash)
                return

    async def _join(self, join: Join) -> None:
        token_hash = hash_token(join.token)

        def take_seat(room: Room) -> tuple[Event, ...]:
            if not room.last_player:
                raise no_such_room(room.code)
            return (seating.join(room, join.name, token_hash),)

        with self._node.using(join.room) as room:
            await room.refresh(SeatRequest(token_hash, take_seat))
            self._admit(room, token_hash)

    def _admit(self, room: LiveRoom, token_hash: str | None) -> None:
        if token_hash is not None and token_hash not in room.history.room.tokens:
            raise Refusal(ErrorCode.NO_SEAT, room=room.code)
        viewer = Viewer(self._socket, token_hash)
        self._entered = (self._node.hold(room.code), viewer)
        self._socket.send(encode(Welcome(PROTOCOL_VERSION, room.code, self._public_url)))
        room.audience.admit(viewer)
