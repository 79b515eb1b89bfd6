"""One entry's effect on a room, and what there is to tell about it."""

from enum import IntEnum
from typing import cast

from msgspec import Struct

from gamenight.schemas.base import Notice
from gamenight.schemas.room import SettingsChanged
from gamenight.server.core import evenings
from gamenight.server.core.entry import Entry
from gamenight.server.core.events import EveningClosed, RoomEvent
from gamenight.server.core.fold import evolve
from gamenight.server.core.game import Ending, Event
from gamenight.server.core.notices import room_notice
from gamenight.server.core.room import ROOM_EVENTS, Room


class Extent(IntEnum):
    """How much of what viewers see has changed, and so how much they must be sent."""

    NOTICES = 0
    MOVE = 1
    """The table, hands and actions."""
    VIEW = 2


class Change(Struct, frozen=True, gc=False):
    room: Room
    notices: tuple[Notice, ...]
    extent: Extent


def change_by(room: Room, entry: Entry[Event], seq: int) -> Change:
    notices: tuple[Notice, ...] = ()
    extent = Extent.NOTICES
    for event in entry.events:
        before, room = room, evolve(room, event, seq, entry.at)
        if is_room_event := type(event) in ROOM_EVENTS:
            notice = room_notice(before, cast("RoomEvent", event))
            notices += (notice,) if notice else ()
        elif told := room.game.views.notices(room.state, event):
            notices += told
        elif not before.in_play:
            notices += (SettingsChanged(),)
        if not room.in_play and isinstance(event, Ending | EveningClosed):
            notices += evenings.closing_notices(room)
        if not event.notice_only:
            extent = max(extent, Extent.VIEW if is_room_event or not room.in_play else Extent.MOVE)
    return Change(room, notices, extent)
