"""Reading SQLite's write-ahead log without SQLite, to see what it would throw away.

SQLite takes the first frame with a wrong checksum for the end of the log, says nothing, and later
overwrites or deletes the rest. After a crash that rest may be hours of moves. The layout is that of
https://www.sqlite.org/fileformat.html#the_write_ahead_log.
"""

import struct
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from gamenight.server.store.durable import rename_durably
from gamenight.server.store.sqlite_folder import (
    PAGE_BYTES,
    WAL,
    WriteLock,
    create_private,
    new_aside,
)

HEADER, FRAME_HEADER = 32, 24
BYTE_ORDERS = {b"\x37\x7f\x06\x82": "<", b"\x37\x7f\x06\x83": ">"}
"""Of the checksums' words, by the number that the log begins with."""
BROKEN = "its write-ahead log is broken part-way, and has moves after the break"
TORN = (
    "The last write to the write-ahead log is torn. A crash can do that to a move that nobody was"
    " shown, and so can damage to one that was."
)
IF_A_MOVE_IS_MISSING = "If a move is missing, stop the server and run `gamenight repair`."


class Frame(NamedTuple):
    page: int
    pages_after_commit: int
    """Zero unless the frame ends a transaction."""
    salts: bytes
    """They change when the log starts again, which tells its frames from older ones behind them."""
    checksum: bytes
    image: bytes

    @property
    def is_whole(self) -> bool:
        return len(self.image) == PAGE_BYTES

    def follows(self, checksum: bytes, order: str) -> bool:
        summed = struct.pack(">II", self.page, self.pages_after_commit) + self.image
        return self.is_whole and _checksum(summed, checksum, order) == self.checksum


class Wal:
    def __init__(self, data: bytes) -> None:
        self._start = data[24:HEADER]
        self.frames = list(_frames(data))
        order = BYTE_ORDERS.get(data[:4]) if len(data) >= HEADER else None
        is_sound = order and _checksum(data[:24], bytes(8), order) == self._start
        self._order = order if is_sound else None
        self.salts = data[16:24] if is_sound else self._first_sound_salts()

    def _first_sound_salts(self) -> bytes | None:
        """Without the header, a frame can still be checked against the one before it."""
        for before, frame in zip(self.frames, self.frames[1:], strict=False):
            if frame.page and any(frame.follows(before.checksum, order) for order in "<>"):
                return frame.salts
        return None

    def commits_past_break(self) -> int:
        """How many transactions SQLite would drop, of those whose ends can still be seen."""
        checksum, sound = self._start, 0
        for frame in self.frames:
            if not (self._order and frame.salts == self.salts):
                break
            if not frame.follows(checksum, self._order):
                break
            checksum, sound = frame.checksum, sound + 1
        rest = (frame for frame in self.frames[sound:] if frame.salts == self.salts)
        return sum(frame.is_whole for frame in rest if frame.pages_after_commit)


class Break(NamedTuple):
    commits: int

    @property
    def is_damage(self) -> bool:
        """Each transaction is synced before the next begins, so a crash can tear only the last."""
        return self.commits > 1


def break_in(folder: Path) -> Break | None:
    """Call this before SQLite opens the folder's database. A server may be using it."""
    if not _commits_past_break(folder):
        return None
    # What was read may have been a write under way.
    with closing(WriteLock(folder)) as lock, lock.held():
        commits = _commits_past_break(folder)
    return Break(commits) if commits else None


def keep_copy(folder: Path) -> Path:
    """Copy the log to where a repair will search it, and return that folder."""
    aside = new_aside(folder)
    create_private(draft := aside / "copying")
    try:
        draft.write_bytes((folder / WAL).read_bytes())
        rename_durably(draft, aside / WAL)
    finally:
        draft.unlink(missing_ok=True)
        with suppress(OSError):
            aside.rmdir()  # Only if it is empty.
    return aside


def _commits_past_break(folder: Path) -> int:
    try:
        return Wal((folder / WAL).read_bytes()).commits_past_break()
    except FileNotFoundError:
        return 0


def _frames(data: bytes) -> Iterator[Frame]:
    for at in range(HEADER, len(data) - FRAME_HEADER, FRAME_HEADER + PAGE_BYTES):
        page, size, salts, checksum = struct.unpack_from(">II8s8s", data, at)
        image = data[at + FRAME_HEADER : at + FRAME_HEADER + PAGE_BYTES]
        yield Frame(page, size, salts, checksum, image)


def _checksum(data: bytes, before: bytes, order: str) -> bytes:
    first, second = struct.unpack(">II", before)
    for even, odd in struct.iter_unpack(f"{order}II", data):
        first = (first + even + second) & 0xFFFFFFFF
        second = (second + odd + first) & 0xFFFFFFFF
    return struct.pack(">II", first, second)
