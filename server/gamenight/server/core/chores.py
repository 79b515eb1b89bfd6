"""What a room does by itself that follows from who is here, as well as from the time."""

from collections.abc import Sequence

from gamenight.schemas.base import Timestamp
from gamenight.server.core import absence, claims
from gamenight.server.core.attendance import Attendance
from gamenight.server.core.events import LookingEnded
from gamenight.server.core.game import Event
from gamenight.server.core.room import Room


def due(room: Room, attendance: Attendance, now: Timestamp) -> Sequence[Event]:
    """The events of one chore that is due, if any is."""
    if room.looking and (now >= room.looking.until or not room.looking.players):
        return [LookingEnded()]
    for claim in room.claims.values():
        if events := claims.next_step(room, claim, attendance, now):
            return events
    return absence.back_in(room, attendance)
