"""The SQLite database and its statements. Every call blocks, and all belong to one thread."""

import sqlite3
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from gamenight.server.store.log import Append, Head, Record, StoreUnavailable, unreadable
from gamenight.server.store.pages import up_to_size

VERSION = 1
BUSY_SECONDS = 5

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
HEAD_IS = """
    (SELECT coalesce(max(seq), 0), coalesce(checksum, 0) FROM entries WHERE room = ?) = (?, ?)
"""
APPEND = f"INSERT INTO entries SELECT ?, ?, ?, ? WHERE {HEAD_IS}"
# SQLite lets any column hold any type, so the casts make damage fail a checksum like any other.
RECORDS = """
    SELECT CAST(seq AS INTEGER), CAST(checksum AS INTEGER), CAST(data AS BLOB)
    FROM entries WHERE room = ?
"""


class SqliteFile:
    def __init__(self, path: Path) -> None:
        self._db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
        try:
            self._prepare(path)
        except BaseException:
            self._db.close()
            raise

    def _prepare(self, path: Path) -> None:
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise StoreUnavailable(f"A newer gamenight wrote {path}: upgrade this one to use it.")
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = FULL")
        self._db.execute("PRAGMA fullfsync = ON")  # On macOS, fsync stops at the drive's cache.
        if version < VERSION:
            self._db.executescript(SCHEMA)

    def append(self, batch: Sequence[Append]) -> list[bool]:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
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
            if error.sqlite_errorname.startswith("SQLITE_CORRUPT"):
                return [unreadable(first)]
            raise

    def delete(self, room: str, head: Head) -> bool:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            last = self.last(room)
            if last is None or last.head != head:
                return False
            self._db.execute("DELETE FROM entries WHERE room = ?", (room,))
            return True

    def rooms(self, after: str, limit: int) -> list[str]:
        query = "SELECT DISTINCT room FROM entries WHERE room > ? ORDER BY room LIMIT ?"
        return [room for (room,) in self._db.execute(query, (after, limit))]

    def check(self) -> None:
        """Write more than a move takes, into free space, and free what the last check wrote."""
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            self._db.execute("INSERT INTO probe VALUES (NULL, zeroblob(32768))")
            self._db.execute("DELETE FROM probe WHERE id < last_insert_rowid()")

    def close(self) -> None:
        self._db.close()
