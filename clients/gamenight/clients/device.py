"""All that a terminal or plain client may touch: saved state, files and servers.

The clients reach none of these but through the device that they are handed. So a device that lacks
something, as an SSH guest's does, leaves no key or command that could get at it.
"""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from gamenight.clients.decks.files import DeckFiles
from gamenight.clients.known_rooms import KnownRooms
from gamenight.clients.languages import choose_language
from gamenight.clients.links import DEFAULT_URL
from gamenight.clients.room_history import RoomHistory
from gamenight.clients.seats import Seat, SeatStore, command_to_play
from gamenight.clients.session import Session
from gamenight.clients.state import StateFolder
from gamenight.clients.words import Words

if TYPE_CHECKING:  # A first screen should not wait for aiohttp.
    from gamenight.clients.api import Api
    from gamenight.clients.connection import Connection, Listener, Timings

StartServer: TypeAlias = Callable[[str, bool], Awaitable[None]]
"""Takes the address to answer at, and whether to let in other machines too."""


class Device:
    """The user's own computer. With `start_server`, it offers to host where no server answers."""

    can_choose_server = True
    suggested_name = ""
    """Offered to a player who has not given a name before."""

    def __init__(self, path: Path | None = None, start_server: StartServer | None = None) -> None:
        self.folder = StateFolder(path)
        self.seats = SeatStore(self.folder)
        self.decks = DeckFiles(self.folder)
        self.start_server = start_server

    @property
    def rooms(self) -> KnownRooms:
        return KnownRooms(self.seats)

    def language(self, asked: str | None) -> str:
        return choose_language(asked, self.folder)

    def server(self, wanted: str | None) -> str:
        """The address that is used when a player asks for this one."""
        return wanted or DEFAULT_URL

    def api(self, url: str) -> "Api":
        from gamenight.clients.api import Api

        return Api(url)

    def connection(
        self, url: str, session: Session, listener: "Listener", timings: "Timings"
    ) -> "Connection":
        from gamenight.clients.connection import Connection

        return Connection(url, session, listener, timings)

    def history(self, url: str, room: str) -> RoomHistory:
        return RoomHistory(self.api(url), room, self.rooms)

    def command_to_join(self, room: str) -> str:
        return f"gamenight play {room}"

    def command_to_claim(self, url: str, room: str, name: str) -> str:
        return f"{command_to_play(url, room, name)} --claim"

    def parting(self, seat: Seat, words: Words) -> str:
        """What to tell a player who quits and keeps the seat."""
        return words("client.seat-waits", command=seat.way_back)
