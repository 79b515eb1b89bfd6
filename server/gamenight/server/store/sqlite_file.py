"""The SQLite database and its statements. Every call blocks, and all belong to one thread."""

import math
import sqlite3
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from gamenight.server.store.inventory import Tombstone
from gamenight.server.store.log import Append, Head, Record, StoreUnavailable, unreadable
from gamenight.server.store.pages import up_to_size
from gamenight.server.store.sqlite_folder import (
    BUSY_SECONDS,
    PAGE_BYTES,
    RUN_REPAIR,
    WAL_BYTES,
    WriteLock,
    is_damage,
    is_lack_of_space,
)
from gamenight.server.store.sqlite_reserve import spending_reserve

VERSION = 1
PIECE_ENTRIES = 1000
PIECE_BYTES = 128 * 1024
"""How much of a room is deleted at a time when the disk is full."""

SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS entries (
        room TEXT NOT NULL,
        seq INTEGER NOT NULL,
        checksum INTEGER NOT NULL,
        data BLOB NOT NULL,
        PRIMARY KEY (room, seq)
    ) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS probe (id INTEGER PRIMARY KEY, filler BLOB NOT NULL);
    PRAGMA user_version = {VERSION};
    COMMIT;
"""
# The first deletion makes this table. Releases that do not know it can still use the file.
TOMBSTONES = """
    CREATE TABLE IF NOT EXISTS tombstones (
        room TEXT NOT NULL,
        seq INTEGER NOT NULL,
        checksum INTEGER NOT NULL,
        first INTEGER NOT NULL,
        PRIMARY KEY (room, seq, checksum)
    ) WITHOUT ROWID
"""
ADD_TOMBSTONE = "REPLACE INTO tombstones VALUES (?, ?, ?, ?)"
# DISTINCT would read every entry, whereas this jumps from each room to the next.
ROOMS = """
    WITH RECURSIVE codes (room) AS (
        SELECT min(room) FROM entries WHERE room > ?
        UNION SELECT (SELECT min(room) FROM entries WHERE room > codes.room) FROM codes LIMIT ?
    ) SELECT room FROM codes WHERE room NOT NULL
"""
HEAD_IS = """
    (SELECT coalesce(max(seq), 0), coalesce(checksum, 0) FROM entries WHERE room = ?) = (?, ?)
"""
APPEND = f"INSERT INTO entries SELECT ?, ?, ?, ? WHERE {HEAD_IS}"
# SQLite lets any column hold any type, so the casts make damage fail a checksum like any other.
RECORDS = """
    SELECT CAST(seq AS INTEGER), CAST(checksum AS INTEGER), CAST(data AS BLOB)
    FROM entries WHERE room = ?
"""


def require_known_version(version: int, path: Path) -> None:
    if version > VERSION:
        raise StoreUnavailable(
            f"A newer gamenight wrote {path}: upgrade this one to use it. If none has ever run"
            " here, the file is damaged: run `gamenight repair --force`."
        )


class SqliteFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._inode = path.stat().st_ino
        with ExitStack() as stack:
            self._lock = stack.enter_context(closing(WriteLock(path.parent)))
            self._db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
            stack.callback(self._db.close)
            self._prepare()
            self.close = stack.pop_all().close

    def _prepare(self) -> None:
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        require_known_version(version, self._path)
        self._db.execute(f"PRAGMA page_size = {PAGE_BYTES}")
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = FULL")
        self._db.execute("PRAGMA fullfsync = ON")  # On macOS, fsync stops at the drive's cache.
        self._db.execute("PRAGMA secure_delete = ON")
        self._db.execute(f"PRAGMA journal_size_limit = {WAL_BYTES}")
        if version < VERSION:
            with self._lock.held():
                self._db.executescript(SCHEMA)

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        """The write lock must be held: a commit may go on to checkpoint."""
        self._require_same_file()
        try:
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                yield
        except sqlite3.OperationalError as error:
            if is_lack_of_space(error):
                self._reuse_wal()
            raise

    def _require_same_file(self) -> None:
        """SQLite would go on confirming writes to a file that no restart can find."""
        with suppress(FileNotFoundError):
            found = self._path.stat()
            if found.st_ino == self._inode and found.st_size:
                return
        raise StoreUnavailable(
            f"{self._path} was deleted, replaced or emptied while in use: stop the server,"
            f" and {RUN_REPAIR}."
        )

    def _reuse_wal(self) -> None:
        """After a checkpoint the write-ahead log starts again, in the space that it has."""
        with suppress(sqlite3.OperationalError):
            self._db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    def empty_wal(self) -> None:
        """Be rid of a torn write that has been copied, so that it is not found again."""
        with suppress(sqlite3.OperationalError), self._lock.held():
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()

    def append(self, batch: Sequence[Append]) -> list[bool]:
        with self._lock.held(), self._transaction():
            return [self._insert(entry) for entry in batch]

    def _insert(self, entry: Append) -> bool:
        after, head = entry.after, entry.after.then(entry.data)
        row = (entry.room, head.seq, head.checksum, entry.data)
        return self._db.execute(APPEND, (*row, entry.room, after.seq, after.checksum)).rowcount == 1

    def read(self, room: str, first: int, limit: int, size: int = sys.maxsize) -> list[Record]:
        return self._records("AND seq >= ? ORDER BY seq LIMIT ?", (room, first, limit), first, size)

    def last(self, room: str) -> Record | None:
        return next(iter(self._records("ORDER BY seq DESC LIMIT 1", (room,), 1, sys.maxsize)), None)

    def _records(
        self, clauses: str, values: tuple[str | int, ...], first: int, size: int
    ) -> list[Record]:
        try:
            with closing(self._db.execute(RECORDS + clauses, values)) as rows:
                found = (Record(Head(seq, checksum), data) for seq, checksum, data in rows)
                return up_to_size(found, size)
        except sqlite3.DatabaseError as error:
            if is_damage(error):
                return [unreadable(first)]
            raise

    def delete(self, room: str, head: Head, *, tombstone: bool) -> bool:
        mark = head if tombstone else None
        with self._lock.held():
            last = self.last(room)
            if last is None or last.head != head:
                return False
            self._reuse_wal()  # Before a large deletion takes whatever space is left.
            try:
                self._delete_from(room, -math.inf, mark)
            except sqlite3.OperationalError as error:
                if not is_lack_of_space(error):
                    raise
                spending_reserve(self._path.parent, lambda: self._delete_in_pieces(room, mark))
            return True

    def _delete_in_pieces(self, room: str, head: Head | None) -> None:
        """A deletion takes as much write-ahead log as it frees, so this reuses a little of it.

        It works backwards, so that an interruption leaves a sound log, which can be deleted again.
        """
        while True:
            self._reuse_wal()
            clauses = "ORDER BY seq DESC LIMIT ?"
            piece = self._records(clauses, (room, PIECE_ENTRIES), 1, PIECE_BYTES)
            if not piece or piece[-1].head.seq <= 1:
                return self._delete_from(room, -math.inf, head)
            self._delete_from(room, piece[-1].head.seq, head)

    def _delete_from(self, room: str, seq: float, head: Head | None) -> None:
        """`head` is what the tombstone is to cover, if there is to be one."""
        with self._transaction():
            first = [r.head.checksum for r in self.read(room, 1, 1) if r.head.seq == 1]
            self._db.execute("DELETE FROM entries WHERE room = ? AND seq >= ?", (room, seq))
            self._db.execute(TOMBSTONES)
            if first and head:
                self._db.execute(ADD_TOMBSTONE, (room, head.seq, head.checksum, *first))

    def tombstones(self, room: str) -> list[Tombstone]:
        if not self._db.execute("PRAGMA table_info(tombstones)").fetchall():
            return []
        query = "SELECT first, seq, checksum FROM tombstones WHERE room = ?"
        return [Tombstone(first, Head(*head)) for first, *head in self._db.execute(query, (room,))]

    def remove_tombstone(self, room: str, first: int) -> None:
        if self.tombstones(room):
            query = "DELETE FROM tombstones WHERE room = ? AND first = ?"
            with self._lock.held(), self._transaction():
                self._db.execute(query, (room, first))

    def rooms(self, after: str, limit: int) -> list[str]:
        self._require_same_file()
        return [room for (room,) in self._db.execute(ROOMS, (after, limit))]

    def check(self) -> None:
        """Write more than a move takes, into free space, and free what the last check wrote."""
        with self._lock.held(), self._transaction():
            self._db.execute("INSERT INTO probe VALUES (NULL, zeroblob(32768))")
            self._db.execute("DELETE FROM probe WHERE id < last_insert_rowid()")
