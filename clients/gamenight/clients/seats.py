"""Saved seats: a restarted client gets its own back, and never one that another terminal is using.

Each seat is a file, saved before its token is first sent and locked while a client sits in it.
The operating system drops the lock when that client dies, however it dies.
"""

import os
import secrets
import shlex
import time
from contextlib import suppress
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
from gamenight.schemas.protocol import PROTOCOL_VERSION, Create, Entrance, Join, Resume, Welcome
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


class Seat:
    """A saved seat, locked for this process. Leaving its `with` block releases it.

    A `Refusal` that ends the block also forgets a seat that was never had, or is had no more.
    """

    def __init__(self, path: Path, saved: SavedSeat, *, found: bool) -> None:
        self.saved = saved
        self.found = found
        self._path = path
        self._lock = FileLock(path.with_suffix(".lock"), mode=0o600, thread_local=False)
        self._lock.acquire(blocking=False)
        self._entered = False

    def entrance(self, create_key: str | None = None) -> Entrance:
        seat = self.saved
        if seat.room is None:
            return Create(PROTOCOL_VERSION, seat.token, seat.name, seat.game or "", create_key)
        if seat.welcomed:
            return Resume(PROTOCOL_VERSION, seat.token, seat.room)
        return Join(PROTOCOL_VERSION, seat.token, seat.name, seat.room)

    def confirm(self, welcome: Welcome) -> None:
        """Note that the server has let this seat in, and offer its name and server next time."""
        self._entered = True
        with suppress(OSError):  # The token is saved already, and it alone opens the seat.
            self.save(room=welcome.room, public_url=welcome.public_url, welcomed=True)
        state.remember(name=self.saved.name, url=self.saved.url)

    @property
    def way_back(self) -> str:
        """The command that leads to this seat, even where others share the machine."""
        link = invite_link(self.saved.url, self.saved.room or "")
        return f"gamenight play {link} --name {_quoted(self.saved.name)}"

    def was_stale(self, refusal: Refusal) -> bool:
        """Whether this was a leftover from a seat or room now gone, so a new seat is in order."""
        gone = refusal.code in (ErrorCode.NO_SEAT, ErrorCode.NO_SUCH_ROOM)
        return gone and self.found and not self._entered

    def save(self, **changes: object) -> None:
        self.saved = msgspec.structs.replace(
            self.saved, terminal=_this_terminal(), used_at=time.time(), **changes
        )
        state.store(self._path, self.saved)

    def release(self, ending: BaseException | None = None) -> None:
        worthless = isinstance(ending, Refusal) and self._is_ended_by(ending)
        with suppress(OSError):
            if worthless:
                self._path.unlink()
        self._lock.release()
        with suppress(OSError):
            if worthless:
                Path(self._lock.lock_file).unlink()

    def _is_ended_by(self, refusal: Refusal) -> bool:
        if self.saved.welcomed:
            return refusal.code == ErrorCode.NO_SEAT
        # Once the token may have been sent, only the server can say that it opens nothing.
        never_sent = not self.found and refusal.code in _NO_CONNECTION
        return never_sent or refusal.code not in set(Problem)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, ending: BaseException | None, _trace: object) -> None:
        self.release(ending)


def find_seat(launch: Launch) -> Seat | None:
    """The free saved seat that fits the command: this terminal's own first, then the latest."""
    if launch.new:
        return None
    for path, saved in _fitting(launch):
        with suppress(OSError):  # filelock's Timeout is one: another terminal sits there.
            return Seat(path, saved, found=True)
    return None


def server_of(room: str) -> str | None:
    """Where a saved seat has been let into the room, whether or not it is in use."""
    return next((seat.url for _, seat in _fitting(Launch(room=room)) if seat.welcomed), None)


def new_seat(url: str, name: str, *, room: str | None = None, game: str | None = None) -> Seat:
    """A seat to join `room` with or, without one, to create a room for `game`."""
    saved = SavedSeat(url, name, new_token(), room, None if room else game)
    try:
        name.encode()
    except UnicodeError as failure:  # Bytes on the command line that are not text.
        raise Refusal(ErrorCode.TEXT_UNSAFE) from failure
    try:
        _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        seat = Seat(_folder() / f"{secrets.token_hex(8)}.json", saved, found=False)
        seat.save()
    except OSError as failure:
        raise Refusal(Problem.CANNOT_SAVE, folder=str(_folder()), reason=reason(failure)) from None
    return seat


def _fitting(launch: Launch) -> list[tuple[Path, SavedSeat]]:
    files = {path: state.load(path, SavedSeat) for path in _folder().glob("*.json")}
    fitting = [(path, seat) for path, seat in files.items() if seat and _fits(seat, launch)]
    terminal = _this_terminal()
    fitting.sort(key=lambda pair: (pair[1].terminal == terminal, pair[1].used_at), reverse=True)
    return fitting


def _fits(seat: SavedSeat, launch: Launch) -> bool:
    url = launch.url or (DEFAULT_URL if launch.game and not launch.room else seat.url)
    if url not in (seat.url, seat.public_url):
        return False
    if launch.name is not None and text_key(launch.name) != text_key(seat.name):
        return False
    if launch.room:
        return seat.room == launch.room
    return launch.game in (None, seat.game) and time.time() - seat.used_at < EVENING_SECONDS


def _quoted(name: str) -> str:
    """Double quotes mean the same to every shell, as long as they hold nothing special."""
    plain = all(letter == " " or letter.isalnum() or not letter.isascii() for letter in name)
    return f'"{name}"' if plain else shlex.quote(name)


def _folder() -> Path:
    return state.state_dir() / "seats"


def _this_terminal() -> str:
    """What a client shares with its own restart: the terminal device, or else the shell."""
    try:
        return os.ttyname(0)
    except (AttributeError, OSError):
        return str(os.getppid())
