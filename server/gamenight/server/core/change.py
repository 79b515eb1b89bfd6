"""One entry's effect on a room, and what there is to tell about it."""

from msgspec import Struct

from gamenight.schemas.base import Notice
from gamenight.server.core import projection
from gamenight.server.core.entry import Entry
from gamenight.server.core.game import Event
from gamenight.server.core.room import ROOM_EVENTS, Room, evolve


class Change(Struct, frozen=True):
    room: Room
    notices: tuple[Notice, ...]
    is_move: bool
    """Whether only the table, hands and actions changed, so that a small update will do."""


def change_by(room: Room, entry: Entry[Event], seq: int) -> Change:
    notices: tuple[Notice, ...] = ()
    only_game_events = True
    for event in entry.events:
        before, room = room, evolve(room, event, seq, entry.at)
        notices += projection.notices(before, event, room)
        if type(event) in ROOM_EVENTS:
            only_game_events = False
    return Change(room, notices, is_move=only_game_events and room.in_play)
