"""Saved seats: a restarted client gets its own back, and never one that another terminal is using.

Each seat is a file, saved before its token is first sent and locked while a client sits in it.
The operating system drops the lock when that client dies, however it dies.
"""

import os
import secrets
import shlex
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Self

import msgspec
from filelock import FileLock

from gamenight.clients import state
from gamenight.clients.files import reason
from gamenight.clients.launch import Launch
from gamenight.clients.links import DEFAULT_URL, invite_link
from gamenight.clients.problems import Problem
from gamenight.clients.session import new_token
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.protocol import (
    PROTOCOL_VERSION,
    Claim,
    Create,
    Entrance,
    Join,
    Resume,
    View,
    Welcome,
)
from gamenight.schemas.room import PlayerRenamed
from gamenight.schemas.text import text_key

EVENING_SECONDS = 12 * 3600
"""For this long, a command that names no room leads back to the seat that it got before."""

ABOUT_THE_NAME = (
    ErrorCode.NAME_TAKEN,
    ErrorCode.TEXT_EMPTY,
    ErrorCode.TEXT_TOO_LONG,
    ErrorCode.TEXT_UNSAFE,
)
"""The refusals of a new seat that another name may get past."""

_NO_CONNECTION = (Problem.UNREACHABLE, Problem.BAD_CERTIFICATE, Problem.NOT_GAMENIGHT)


class SavedSeat(msgspec.Struct, frozen=True):
    """`game` is set if the seat created its room, and `room` is None until that has happened."""

    url: str
    name: str
    token: str
    room: str | None
    game: str | None
    welcomed: bool = False
    public_url: str | None = None
    terminal: str = ""
    used_at: float = 0
    claim: bool = False
    """Whether the token is asking for the seat of the player called `name`."""
    departed: str | None = None
    """`left` or `removed`. The token is kept, since the room knows the player by it."""
    first_name: str | None = None
    """After a rename, the name in the command that took the seat, which still leads back to it."""


class Seat:
    """A saved seat, locked for this process. Leaving its `with` block releases it.

    A `Refusal` that ends the block also forgets a token that is of no more use.
    """

    def __init__(
        self, path: Path, saved: SavedSeat, *, found: bool, store: "SeatStore | None" = None
    ) -> None:
        self.store = store or SeatStore()
        self.saved = saved
        self.found = found
        self.entered = False
        self.is_namesake = False
        """Whether the player has said that they are not the departed player of the same name."""
        self.path = path
        self._lock = FileLock(path.with_suffix(".lock"), mode=0o600, thread_local=False)
        self._lock.acquire(blocking=False)
        self._address_in_doubt = False

    def entrance(self, create_key: str | None = None, *, can_ask: bool = False) -> Entrance:
        """`can_ask` says that there is a person to offer a claim to."""
        seat = self.saved
        if seat.room is None:
            return Create(PROTOCOL_VERSION, seat.token, seat.name, seat.game or "", create_key)
        if seat.welcomed:
            return Resume(PROTOCOL_VERSION, seat.token, seat.room)
        if seat.claim:
            return Claim(PROTOCOL_VERSION, seat.token, seat.name, seat.room)
        ask_first = can_ask and not self.is_namesake
        return Join(PROTOCOL_VERSION, seat.token, seat.name, seat.room, ask_first)

    def confirm(self, welcome: Welcome) -> None:
        """Note that the server has let this seat in, and offer its name and server next time."""
        self.entered, self._address_in_doubt = True, False
        with suppress(OSError):  # The token is saved already, and it alone opens the seat.
            self.save(
                room=welcome.room,
                public_url=welcome.public_url,
                welcomed=True,
                claim=False,
                departed=None,
            )
            self.store.forget_departed(self.saved)
        self.store.folder.remember(name=self.saved.name, url=self.saved.url)

    def follow(self, view: View) -> None:
        """Save the name that the player has changed to. A hidden player's label is not saved."""
        name = next((seat.name for seat in view.room.seats if seat.id == view.you), None)
        if name and any(isinstance(n, PlayerRenamed) and n.name == name for n in view.notices):
            with suppress(OSError):
                self.save(name=name, first_name=self.saved.first_name or self.saved.name)
            self.store.folder.remember(name=name)

    def move_to(self, url: str) -> None:
        """Try the token at another address, which the player has agreed to.

        Until that server lets the seat in, nothing that it says changes what is saved.
        """
        self.saved = msgspec.structs.replace(self.saved, url=url, public_url=None)
        self._address_in_doubt = True

    def retake(self, name: str) -> bool:
        """Lock a released seat again, to join under `name`, if its player chose to leave."""
        if self.saved.departed != "left":
            return False
        try:
            self._lock.acquire(blocking=False)
        except OSError:
            return False
        self.saved = msgspec.structs.replace(self.saved, name=name)
        return True

    @property
    def way_back(self) -> str:
        """The command that leads to this seat, even where others share the machine."""
        return command_to_play(self.saved.url, self.saved.room or "", self.saved.name)

    @property
    def is_newcomer(self) -> bool:
        """Whether it asks to join a room that has never let it in."""
        return self.saved.room is not None and not self.saved.welcomed

    def was_stale(self, refusal: Refusal) -> bool:
        """Whether this was a leftover from a seat or room now gone, so a new seat is in order."""
        gone = refusal.code in (ErrorCode.NO_SEAT, ErrorCode.NO_SUCH_ROOM)
        lapsed = refusal.code == ErrorCode.CLAIM_REFUSED and refusal.details.get("why") == "lapsed"
        return (gone or lapsed) and self.found and not self.entered

    def save(self, **changes: object) -> None:
        self.saved = msgspec.structs.replace(
            self.saved, terminal=self.store.terminal, used_at=time.time(), **changes
        )
        state.store(self.path, self.saved)

    def release(self, ending: BaseException | None = None) -> None:
        if isinstance(ending, Refusal):
            self._note_departure(ending)
        worthless = isinstance(ending, Refusal) and self._is_ended_by(ending)
        with suppress(OSError):
            if worthless:
                self.path.unlink()
        self._lock.release()
        with suppress(OSError):
            if worthless:
                Path(self._lock.lock_file).unlink()

    def _note_departure(self, refusal: Refusal) -> None:
        if refusal.code != ErrorCode.NO_SEAT:
            return
        why = refusal.details.get("why")
        departed = why if why in ("left", "removed") else None
        self.saved = msgspec.structs.replace(self.saved, departed=departed)
        if departed:
            self.saved = msgspec.structs.replace(self.saved, welcomed=False)
            with suppress(OSError):
                if not self._address_in_doubt:
                    self.save()

    def _is_ended_by(self, refusal: Refusal) -> bool:
        if self._address_in_doubt or self.saved.departed:
            return False
        if self.saved.welcomed:
            return refusal.code == ErrorCode.NO_SEAT
        # Once the token may have been sent, only the server can say that it opens nothing.
        never_sent = not self.found and refusal.code in _NO_CONNECTION
        return never_sent or refusal.code not in set(Problem)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, ending: BaseException | None, _trace: object) -> None:
        self.release(ending)


class SeatStore:
    """The seats in one state folder. `terminal` is what a client shares with its own restart."""

    def __init__(self, folder: state.StateFolder | None = None, terminal: str = "") -> None:
        self.folder = folder or state.StateFolder()
        self.terminal = terminal or _this_terminal()
        self._path = self.folder.path / "seats"

    def find(self, launch: Launch) -> Seat | None:
        """The free seat that fits the command: this terminal's own first, then the latest."""
        return None if launch.new else self._first_free(self._fitting(launch))

    def find_elsewhere(self, launch: Launch) -> Seat | None:
        """A free seat for the same room code at another address, as after a server has moved."""
        if launch.new or not (launch.room and launch.url):
            return None
        return self._first_free(
            (path, seat)
            for path, seat in self._fitting(replace(launch, url=None))
            if _was_let_in(seat) and launch.url not in (seat.url, seat.public_url)
        )

    def server_of(self, room: str) -> str | None:
        """Where a saved seat has been let into the room, whether or not it is in use."""
        seats = (seat for _, seat in self._fitting(Launch(room=room)))
        return next((seat.url for seat in seats if _was_let_in(seat)), None)

    def once_taken(self) -> list[SavedSeat]:
        """Every seat that a room has let in, however long ago, and even if its player left."""
        return [seat for _, seat in self._saved() if _was_let_in(seat)]

    def new(
        self,
        url: str,
        name: str,
        *,
        room: str | None = None,
        game: str | None = None,
        claim: bool = False,
    ) -> Seat:
        """A seat to join `room` with, or to `claim` one there, or else to create a room."""
        saved = SavedSeat(url, name, new_token(), room, None if room else game, claim=claim)
        try:
            name.encode()
        except UnicodeError as failure:  # Bytes on the command line that are not text.
            raise Refusal(ErrorCode.TEXT_UNSAFE) from failure
        try:
            self._path.mkdir(mode=0o700, parents=True, exist_ok=True)
            seat = Seat(self._path / f"{secrets.token_hex(8)}.json", saved, found=False, store=self)
            seat.save()
        except OSError as failure:
            raise Refusal(
                Problem.CANNOT_SAVE, folder=str(self._path), reason=reason(failure)
            ) from None
        return seat

    def forget_departed(self, own: SavedSeat) -> None:
        """A player who got back in by a claim has no use for the token that they went out with."""
        for path, other in self._fitting(Launch(url=own.url, room=own.room, name=own.name)):
            if other.departed and text_key(other.name) == text_key(own.name):
                path.unlink()
                path.with_suffix(".lock").unlink(missing_ok=True)

    def _first_free(self, seats: Iterable[tuple[Path, SavedSeat]]) -> Seat | None:
        for path, saved in seats:
            with suppress(OSError):  # filelock's Timeout is one: another terminal sits there.
                return Seat(path, saved, found=True, store=self)
        return None

    def _saved(self) -> list[tuple[Path, SavedSeat]]:
        files = {path: state.load(path, SavedSeat) for path in self._path.glob("*.json")}
        return [(path, seat) for path, seat in files.items() if seat]

    def _fitting(self, launch: Launch) -> list[tuple[Path, SavedSeat]]:
        fitting = [(path, seat) for path, seat in self._saved() if fits(seat, launch)]
        fitting.sort(key=lambda pair: (pair[1].terminal == self.terminal, pair[1].used_at))
        return fitting[::-1]


# The user's own seats, for programs that have no other store.
def find_seat(launch: Launch) -> Seat | None:
    return SeatStore().find(launch)


def server_of(room: str) -> str | None:
    return SeatStore().server_of(room)


def new_seat(
    url: str, name: str, *, room: str | None = None, game: str | None = None, claim: bool = False
) -> Seat:
    return SeatStore().new(url, name, room=room, game=game, claim=claim)


def command_to_play(url: str, room: str, name: str) -> str:
    return f"gamenight play {invite_link(url, room)} --name {_quoted(name)}"


def _was_let_in(seat: SavedSeat) -> bool:
    return seat.welcomed or seat.departed is not None


def fits(seat: SavedSeat, launch: Launch) -> bool:
    url = launch.url or (DEFAULT_URL if launch.game and not launch.room else seat.url)
    if url not in (seat.url, seat.public_url):
        return False
    names = map(text_key, (seat.name, seat.first_name or seat.name))
    if launch.name is not None and text_key(launch.name) not in names:
        return False
    if launch.room:
        return seat.room == launch.room
    is_recent = time.time() - seat.used_at < EVENING_SECONDS
    return launch.game in (None, seat.game) and is_recent and not seat.departed


def _quoted(name: str) -> str:
    """Double quotes mean the same to every shell, as long as they hold nothing special."""
    plain = all(letter == " " or letter.isalnum() or not letter.isascii() for letter in name)
    return f'"{name}"' if plain else shlex.quote(name)


def _this_terminal() -> str:
    """The terminal device, or else the shell."""
    try:
        return os.ttyname(0)
    except (AttributeError, OSError):
        return str(os.getppid())
