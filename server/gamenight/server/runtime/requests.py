"""What a client asks a room to store. A request may come twice, so each has an idempotency key.

Finding an old key can take many reads. A request remembers what it has found, so asking `is_stored`
before taking the room's lock leaves little to do once it is held.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from gamenight.schemas.base import PlayerId, Timestamp
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.server.core import rules
from gamenight.server.core.arrivals import Recollection
from gamenight.server.core.attendance import Attendance
from gamenight.server.core.entry import LOG_VERSION, Entry
from gamenight.server.core.game import Event
from gamenight.server.core.read_models import ClosedToken
from gamenight.server.core.room import Room
from gamenight.server.runtime import past
from gamenight.server.runtime.absentees import recollect
from gamenight.server.runtime.audience import Receipt
from gamenight.server.runtime.history import RECENT_COMMANDS, History
from gamenight.server.runtime.services import Services

Entering: TypeAlias = Callable[[Room, Recollection, Attendance], Sequence[Event]]


class _Search(NamedTuple):
    """How far the log has been searched for a command, as which seat's and for which history."""

    history: History
    player: PlayerId
    verdict: bool | None
    next_seq: int


class CommandRequest(Struct):
    """A seated player's command."""

    receipt: Receipt
    search: _Search | None = None

    async def is_stored(self, history: History, services: Services) -> bool:
        viewer, act = self.receipt
        player, search = viewer.player, self.search
        if player is None:
            return False
        if (player, act.id) in history.recent_commands:
            return True
        # A command is stored after its step, so only one with an old step can have been forgotten.
        if max(act.step, 0) >= history.head.seq - RECENT_COMMANDS:
            return False
        if search is None or search[:2] != (history, player):
            search = _Search(history, player, None, max(act.step, 0) + 1)
        if search.verdict is None:
            code, first = history.room.code, search.next_seq
            found = await past.find_command(code, services, player, act, first)
            self.search = search = _Search(history, player, *found)
        return bool(search.verdict)

    def decide(
        self, history: History, attendance: Attendance, now: Timestamp, random: Random
    ) -> Entry[Event]:
        viewer, act = self.receipt
        room, player = history.room, viewer.player
        if player is None:
            raise Refusal(ErrorCode.NO_SEAT, room=room.code)
        is_too_old = act.command.outlasts_round and act.step < history.head.seq - RECENT_COMMANDS
        if act.step > history.head.seq or is_too_old:
            raise Refusal(ErrorCode.STALE)
        events = rules.decide(room, player, act.command, act.step, attendance, now, random)
        return Entry(LOG_VERSION, now, player, act.id, tuple(events))


class SeatRequest:
    """A `create`, `join` or `claim`. Its key is the hash of a token that has a seat or a claim."""

    receipt = None

    def __init__(self, token_hash: str, name: str, enter: Entering) -> None:
        self._token_hash = token_hash
        self._name = name
        self._enter = enter
        self._known = Recollection()
        self._known_as_of: object = None

    async def is_stored(self, history: History, services: Services) -> bool:
        room, token_hash = history.room, self._token_hash
        if (
            token_hash in room.tokens
            or token_hash in room.ended_claims
            or room.claim_by(token_hash)
        ):
            return True
        as_of = (history, room.seats, room.hidden, past.count(history, ClosedToken))
        if as_of != self._known_as_of:
            self._known = await recollect(history, services, token_hash, self._name)
            self._known_as_of = as_of
        return False

    def decide(
        self, history: History, attendance: Attendance, now: Timestamp, random: Random
    ) -> Entry[Event]:
        events = self._enter(history.room, self._known, attendance)
        return Entry(LOG_VERSION, now, None, self._token_hash, tuple(events))


Request: TypeAlias = CommandRequest | SeatRequest
