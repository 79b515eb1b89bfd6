"""Making a sound database out of what is left of damaged ones, and out of backups.

Each checksum covers all the entries before it, so pieces from any source can be joined: an entry
belongs wherever its checksum follows. A backup thus bridges a gap, and the moves after it count.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial
from itertools import groupby
from mmap import ACCESS_READ, mmap
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from gamenight.schemas.codes import is_code
from gamenight.server.store.backup_format import read_backup
from gamenight.server.store.inventory import Tombstone
from gamenight.server.store.log import EMPTY, Head, Record
from gamenight.server.store.progress import Progress
from gamenight.server.store.sqlite_file import (
    ADD_TOMBSTONE,
    RECORDS,
    SCHEMA,
    TOMBSTONES,
    require_known_version,
)
from gamenight.server.store.sqlite_folder import (
    DATABASE,
    PAGE_BYTES,
    REPAIRED,
    WAL,
    create_private,
    is_damage,
    size_of,
)
from gamenight.server.store.sqlite_pages import Pages
from gamenight.server.store.sqlite_reserve import reading
from gamenight.server.store.sqlite_wal import break_in


class Origin(IntEnum):
    CURRENT = 0
    BACKUP = 1
    REMNANT = 2


@dataclass
class Salvaged:
    rooms: int = 0
    cut_short: list[str] = field(default_factory=list)
    """Rooms that have entries beyond a gap, which may be at their very start."""
    different: list[str] = field(default_factory=list)
    """Rooms of which a backup has another history than the store."""


class _Log(NamedTuple):
    """One way of joining a room's entries. `current` counts those that the store itself had."""

    head: Head = EMPTY
    data: bytes = b""
    first: int = 0
    current: int = 0
    before: Head = EMPTY


def is_damaged(folder: Path) -> bool:
    """Whether SQLite would fail to read some of the folder's database. It may be in use."""
    if (folder / REPAIRED).exists():
        return False  # Opening the store says what to do about that.
    if not size_of(folder / DATABASE):
        return (folder / DATABASE).exists() or bool(size_of(folder / WAL))
    try:
        if (found := break_in(folder)) and found.is_damage:
            return True
        with reading(folder) as db:
            db.text_factory = bytes
            db.execute(RECORDS, ("",)).fetchall()
            return db.execute("PRAGMA integrity_check(1)").fetchall() != [(b"ok",)]
    except OSError:
        return False  # Opening the store names the cause.
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        return is_damage(error) or not isinstance(error, sqlite3.OperationalError)


def salvage_in_use(folder: Path, target: Path, progress: Progress) -> Salvaged:
    """Salvage a folder that a server may be using. Its files are left as they are.

    No store may be open on it in this process: closing the file would drop SQLite's locks.
    """
    with closing(Salvage(progress)) as salvage, ExitStack() as stack:
        if size_of(folder / DATABASE):
            # While a reader is under way, no newer page is copied into the file.
            with suppress(sqlite3.DatabaseError, UnicodeDecodeError):
                reader = stack.enter_context(reading(folder))
                reader.executescript("BEGIN; PRAGMA user_version")
        salvage.add_folder(folder, is_current=True)
        return salvage.write(target)


class Salvage:
    """What is found waits in a temporary database, so that memory holds one room at a time."""

    def __init__(self, progress: Progress, *, any_version: bool = False) -> None:
        self._any_version = any_version
        self._progress = progress
        self._found = sqlite3.connect("")
        self._found.execute("CREATE TABLE found (room, seq, checksum, data, origin)")
        self._tombstones: dict[str, set[Tombstone]] = defaultdict(set)

    def add_folder(self, folder: Path, *, is_current: bool) -> None:
        wal = (folder / WAL).read_bytes() if size_of(folder / WAL) else b""
        with ExitStack() as stack:
            database: bytes | mmap = b""
            if size_of(folder / DATABASE):
                file = stack.enter_context((folder / DATABASE).open("rb"))
                database = stack.enter_context(mmap(file.fileno(), 0, access=ACCESS_READ))
            pages = Pages(database, wal)
            if not self._any_version:
                require_known_version(pages.version or 0, folder / DATABASE)
            for row in pages.rows(partial(self._progress, f"Searching {folder.name}")):
                counts = is_current and row.is_current
                if isinstance(row.value, Record):
                    self._add(row.room, row.value, Origin.CURRENT if counts else Origin.REMNANT)
                elif counts:
                    self._tombstones[row.room].add(row.value)

    def add_backup(self, path: Path) -> None:
        with path.open("rb") as file:
            for log in read_backup(file):
                for record in log.records():
                    self._add(log.room, record, Origin.BACKUP)
                self._progress(f"Reading {path.name}", file.tell(), size_of(path))

    def write(self, target: Path) -> Salvaged:
        """Make a new database of the best log that each room can be given."""
        salvaged = Salvaged()
        (rooms,) = self._found.execute("SELECT count(DISTINCT room) FROM found").fetchone()
        found = self._found.execute("SELECT * FROM found ORDER BY room, seq, origin, rowid")
        create_private(target)
        with closing(sqlite3.connect(target)) as db:
            db.executescript(f"PRAGMA page_size = {PAGE_BYTES}; PRAGMA journal_mode = OFF")
            db.executescript(SCHEMA + TOMBSTONES)
            for done, (room, rows) in enumerate(groupby(found, itemgetter(0)), 1):
                pieces = [(Record(Head(*row[1:3]), row[3]), row[4]) for row in rows]
                log = self._join(room, pieces, salvaged)
                entries = ((room, r.head.seq, r.head.checksum, r.data) for r in log)
                db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?)", entries)
                salvaged.rooms += bool(log)
                self._progress("Joining rooms", done, rooms)
            for room, tombstones in self._tombstones.items():
                rows_left = ((room, t.head.seq, t.head.checksum, t.first) for t in tombstones)
                db.executemany(ADD_TOMBSTONE, rows_left)
            db.commit()
        return salvaged

    def close(self) -> None:
        self._found.close()

    def _add(self, room: str, record: Record, origin: Origin) -> None:
        if is_code(room):
            row = (room, record.head.seq, record.head.checksum, record.data, origin)
            self._found.execute("INSERT INTO found VALUES (?, ?, ?, ?, ?)", row)

    def _join(self, room: str, pieces: list[tuple[Record, int]], notes: Salvaged) -> list[Record]:
        """The log with most of the store's own entries, and of those the longest."""
        logs, tombstones = _every_log(pieces), self._tombstones.get(room, ())
        deleted = {
            head
            for head, log in logs.items()
            if not log.current and any(t.covers(log.first, head) for t in tombstones)
        }
        living = (log for head, log in logs.items() if head not in deleted)
        best = max(living, key=lambda log: (log.current, log.head.seq))
        records = list(_backwards(best, logs))[::-1]
        settled = deleted | {record.head for record in records}
        left = [(record.head, origin) for record, origin in pieces if record.head not in settled]
        if any(
            head not in logs and head.seq > best.head.seq and (records or origin == Origin.CURRENT)
            for head, origin in left
        ):
            notes.cut_short.append(room)
        if any(origin == Origin.BACKUP for _, origin in left):
            notes.different.append(room)
        return records


def _every_log(pieces: Iterable[tuple[Record, int]]) -> dict[Head, _Log]:
    """By head. There is more than one way when a code was reused, or an append was undone."""
    logs, by_length = {EMPTY: _Log()}, defaultdict(list, {0: [_Log()]})
    for record, origin in pieces:
        head = record.head
        for log in by_length[head.seq - 1]:
            if head not in logs and log.head.then(record.data) == head:
                first = log.first if log.head.seq else head.checksum
                current = log.current + (origin == Origin.CURRENT)
                logs[head] = _Log(head, record.data, first, current, log.head)
                by_length[head.seq].append(logs[head])
    return logs


def _backwards(log: _Log, logs: dict[Head, _Log]) -> Iterator[Record]:
    while log.head != EMPTY:
        yield Record(log.head, log.data)
        log = logs[log.before]
