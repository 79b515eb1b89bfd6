"""A guest's device: a folder of their own, no file that they can name, and one server."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from gamenight.clients.decks.draft import Draft
from gamenight.clients.decks.files import DeckFiles, KeptDeck
from gamenight.clients.device import Device
from gamenight.clients.launch import Launch
from gamenight.clients.problems import Problem
from gamenight.clients.seats import Seat, SeatStore
from gamenight.clients.session import Session
from gamenight.clients.ssh.refusals import DoorError
from gamenight.clients.ssh.ticket import Ticket
from gamenight.clients.state import StateFolder
from gamenight.clients.words import Words
from gamenight.schemas.errors import Refusal
from gamenight.schemas.room import MAX_NAME
from gamenight.schemas.text import printable

if TYPE_CHECKING:
    from gamenight.clients.api import Api, Via
    from gamenight.clients.connection import Connection, Listener, Timings


class GuestDevice(Device):
    """Whatever address it is asked for, it dials the door's server, on the guest's behalf."""

    can_choose_server = False

    def __init__(self, ticket: Ticket) -> None:
        super().__init__(Path(ticket.folder))
        self._ticket = ticket
        self.suggested_name = printable(ticket.login)[:MAX_NAME]
        self.seats = _GuestSeats(self.folder, ticket)
        self.decks = _GuestDecks(self.folder)

    def server(self, wanted: str | None) -> str:
        return self._ticket.server.public_url

    def api(self, url: str) -> "Api":
        from gamenight.clients.api import Api

        return Api(self.server(url), self._via())

    def connection(
        self, url: str, session: Session, listener: "Listener", timings: "Timings"
    ) -> "Connection":
        from gamenight.clients.connection import Connection

        return Connection(self.server(url), session, listener, timings, via=self._via())

    def command_to_join(self, room: str) -> str:
        return f"{self._ticket.server.ssh_command or 'ssh -t …'} {room}"

    def _command_to_return(self, room: str) -> str:
        """With the user name, since only the same one takes over from a link that has died."""
        program, _, rest = self.command_to_join(room).partition(" ")
        return f"{program} -l {shlex.quote(printable(self._ticket.login))} {rest}"

    def command_to_claim(self, url: str, room: str, name: str) -> str:
        # The guest's shell takes off one pair of quotes, and the door the other.
        return f"{self.command_to_join(room)} --name {_twice_quoted(name)} --claim"

    def parting(self, seat: Seat, words: Words) -> str:
        command = self._command_to_return(seat.saved.room or "")
        if self._ticket.is_remembered:
            return words("client.seat-waits", command=command)
        return words("client.ssh.claim-to-return", command=command, name=seat.saved.name)

    def _via(self) -> "Via":
        from gamenight.clients.api import Via

        return Via(self._ticket.server.url, self._ticket.address)


class _GuestSeats(SeatStore):
    """They are all at one server, which may have had another public address when one was saved."""

    def __init__(self, folder: StateFolder, ticket: Ticket) -> None:
        super().__init__(folder, f"ssh {ticket.login}")
        self._url = ticket.server.public_url
        self._note = Path(ticket.seat_note)

    def find(self, launch: Launch) -> Seat | None:
        seat = super().find(replace(launch, url=None if launch.room else self._url))
        if seat and seat.saved.url != self._url:
            seat.move_to(self._url)
        return seat and self._noted(seat)

    def find_elsewhere(self, launch: Launch) -> None:
        return None

    def new(
        self,
        url: str,
        name: str,
        *,
        room: str | None = None,
        game: str | None = None,
        claim: bool = False,
    ) -> Seat:
        with _naming_no_path():
            return self._noted(super().new(self._url, name, room=room, game=game, claim=claim))

    def _noted(self, seat: Seat) -> Seat:
        with suppress(OSError):  # Without the note, a dead link holds the seat a little longer.
            self._note.write_text(str(seat.path))
        return seat


class _GuestDecks(DeckFiles):
    takes_paths = False

    def exists(self, typed: str) -> bool:
        return False

    def open(self, typed: str) -> bytes:
        raise Refusal(DoorError.NO_FILES)

    def save(self, typed: str, content: bytes) -> None:
        raise Refusal(DoorError.NO_FILES)

    def keep_draft(self, draft: Draft) -> None:
        with _naming_no_path():
            super().keep_draft(draft)

    def drop_draft(self, room: str) -> None:
        with _naming_no_path():
            super().drop_draft(room)

    def keep_used(self, decks: list[KeptDeck]) -> None:
        with _naming_no_path():
            super().keep_used(decks)


@contextmanager
def _naming_no_path() -> Iterator[None]:
    """The usual sentence for a full disk says where the host keeps its files."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code in (Problem.CANNOT_SAVE, Problem.CANNOT_WRITE):
            raise Refusal(DoorError.BROKEN) from refusal
        raise


def _twice_quoted(name: str) -> str:
    return name if name.isalnum() else shlex.quote(shlex.quote(name))
