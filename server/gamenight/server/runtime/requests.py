"""What a client asks a room to store. A request may come twice, so each has an idempotency key."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeAlias

from msgspec import Struct

from gamenight.schemas.base import Timestamp
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.server.core import rules
from gamenight.server.core.attendance import Attendance
from gamenight.server.core.entry import LOG_VERSION, Entry
from gamenight.server.core.game import Event
from gamenight.server.core.room import Room
from gamenight.server.runtime import past
from gamenight.server.runtime.audience import Receipt
from gamenight.server.runtime.history import RECENT_COMMANDS, History
from gamenight.server.runtime.services import Services


class CommandRequest(Struct, frozen=True):
    """A seated player's command."""

    receipt: Receipt

    async def is_stored(self, history: History, services: Services) -> bool:
        viewer, act = self.receipt
        if viewer.player is None:
            return False
        if (viewer.player, act.id) in history.recent_commands:
            return True
        # A command is stored after its step, so only one with an old step can have been forgotten.
        is_old = max(act.step, 0) < history.head.seq - RECENT_COMMANDS
        return is_old and await past.has_command(history, services, viewer.player, act)

    def decide(
        self, history: History, attendance: Attendance, now: Timestamp, random: Random
    ) -> Entry[Event]:
        viewer, act = self.receipt
        room, player = history.room, viewer.player
        if player is None:
            raise Refusal(ErrorCode.NO_SEAT, room=room.code)
        if act.step > history.head.seq:
            raise Refusal(ErrorCode.STALE)
        events = rules.decide(room, player, act.command, act.step, attendance, now, random)
        return Entry(LOG_VERSION, now, player, act.id, tuple(events))


class SeatRequest:
    """A `create` or a `join`. Its key is the token's hash, since a token takes a seat only once."""

    receipt = None

    def __init__(self, token_hash: str, seat: Callable[[Room], Sequence[Event]]) -> None:
        self._token_hash = token_hash
        self._seat = seat

    async def is_stored(self, history: History, services: Services) -> bool:
        if self._token_hash in history.room.tokens:
            return True
        return await past.has_closed_token(history, services, self._token_hash)

    def decide(
        self, history: History, attendance: Attendance, now: Timestamp, random: Random
    ) -> Entry[Event]:
        return Entry(LOG_VERSION, now, None, self._token_hash, tuple(self._seat(history.room)))


Request: TypeAlias = CommandRequest | SeatRequest
