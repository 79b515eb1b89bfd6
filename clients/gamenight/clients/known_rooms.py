"""The rooms that this device has sat in, so that a group finds its way back without the code.

Each room is a file of its own, so two terminals never undo each other's notes. The list only saves
typing, so a failure to keep it stops nothing.
"""

from contextlib import suppress

import msgspec
from msgspec.structs import replace

from gamenight.clients import state
from gamenight.clients.seats import SeatStore
from gamenight.schemas.base import Timestamp
from gamenight.schemas.codes import is_code
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.protocol import View


class KnownRoom(msgspec.Struct, frozen=True, omit_defaults=True):
    url: str
    code: str
    sat_at: Timestamp
    title: str = ""
    gone: bool = False
    """A note, since the room's saved seats would list it again if its file were only deleted."""


class KnownRooms:
    def __init__(self, seats: SeatStore) -> None:
        self._seats = seats
        self._path = seats.folder.path / "rooms"

    def latest_first(self) -> list[KnownRoom]:
        """The released version noted no rooms, but its saved seats name some."""
        rooms = {
            seat.room: KnownRoom(seat.url, seat.room, round(seat.used_at * 1000))
            for seat in sorted(self._seats.once_taken(), key=lambda seat: seat.used_at)
            if seat.room
        }
        noted = (state.load(path, KnownRoom) for path in self._path.glob("*.json"))
        rooms |= {room.code: room for room in noted if room}
        return sorted((room for room in rooms.values() if not room.gone), key=lambda r: -r.sat_at)

    def note(self, room: KnownRoom) -> None:
        if is_code(room.code):  # It comes from a server, and is about to name a file.
            with suppress(OSError):
                state.store(self._path / f"{room.code}.json", room)

    def note_title(self, url: str, code: str, title: str) -> None:
        """The room may have been named since this device was last in it."""
        if (room := self._find(url, code)) and room.title != title:
            self.note(replace(room, title=title))

    def drop_if_gone(self, url: str, code: str | None, refusal: Refusal) -> bool:
        """Take a room off the list once its own server has said that there is no such room."""
        room = self._find(url, code) if refusal.code == ErrorCode.NO_SUCH_ROOM else None
        if room:
            self.note(replace(room, gone=True))
        return room is not None

    def _find(self, url: str, code: str | None) -> KnownRoom | None:
        return next((r for r in self.latest_first() if (r.url, r.code) == (url, code)), None)


class RoomNotes:
    """Keeps one room's place in the list up to date during a stay in it."""

    def __init__(self, url: str, rooms: KnownRooms) -> None:
        self._url = url
        self._rooms = rooms
        self._noted: tuple[str, int] | None = None

    def follow(self, view: View) -> None:
        """Writes on arrival, for a new title and after a round, but not for every move."""
        room = view.room
        if self._noted != (room.title, room.finished_rounds):
            self._noted = room.title, room.finished_rounds
            self._rooms.note(KnownRoom(self._url, room.code, view.now, room.title))
