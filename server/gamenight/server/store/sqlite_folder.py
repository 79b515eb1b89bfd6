"""The files of a SQLite store's folder, and what keeps them safe from other processes and disks."""

import errno
import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock

DATABASE = "gamenight.sqlite3"
WAL = f"{DATABASE}-wal"
WAL_INDEX = f"{DATABASE}-shm"
CACHE_FILE = "cache.sqlite3"
REPAIRED = "repaired.sqlite3"
"""A repair's result, from when it is whole until it has taken the database's place."""
SET_ASIDE = "damaged-"
LAST_BACKUP = "last-backup"
WAL_BYTES = 5 * 2**20
"""What the write-ahead log is cut back to. SQLite copies it into the database at about 4 MB."""
BUSY_SECONDS = 5
RUN_REPAIR = "run `gamenight repair`, followed by the folder of backups or any backup files"
PAGE_BYTES = 4096


def create_private(path: Path) -> None:
    """Logs hold the secrets of rounds in play. SQLite gives its side files the same mode."""
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)
        give_to_owner(path)


def give_to_owner(path: Path) -> None:
    """What a command makes under sudo must not lock the server out of its own folder."""
    if sys.platform != "win32" and os.geteuid() == 0:
        folder = path.parent.stat()
        with suppress(OSError):
            os.chown(path, folder.st_uid, folder.st_gid)


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except (FileNotFoundError, NotADirectoryError):
        return 0


def set_aside(folder: Path) -> dict[int, Path]:
    """The folders that hold damaged files, by number, oldest first."""
    found = ((path.name.removeprefix(SET_ASIDE), path) for path in folder.glob(f"{SET_ASIDE}*"))
    return dict(sorted((int(number), path) for number, path in found if number.isdecimal()))


def new_aside(folder: Path) -> Path:
    (aside := folder / f"{SET_ASIDE}{max(set_aside(folder), default=0) + 1}").mkdir(mode=0o700)
    give_to_owner(aside)
    return aside


def server_lock(folder: Path) -> BaseFileLock:
    """A server holds it for as long as it runs, and so does a repair."""
    create_private(path := folder / "server.lock")
    return FileLock(path, mode=0o600, thread_local=False)


class WriteLock:
    """Lets one connection at a time write or checkpoint, whichever process it is in.

    SQLite's own locks let a commit overlap another connection's checkpoint, and up to version
    3.51.2 that can lose commits: the WAL-reset bug. The lock is a transaction on an empty database,
    which costs a move far less than opening and locking a file would.
    """

    def __init__(self, folder: Path) -> None:
        create_private(path := folder / "write.lock")
        if size_of(path):
            os.truncate(path, 0)
        self._db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
        self._is_prepared = False

    @contextmanager
    def held(self) -> Iterator[None]:
        if not self._is_prepared:  # Even this waits for the lock, which readers should not do.
            self._db.execute("PRAGMA journal_mode = OFF")
            self._is_prepared = True
        self._db.execute("BEGIN IMMEDIATE")
        try:
            yield
        finally:
            self._db.rollback()

    def close(self) -> None:
        self._db.close()


def is_damage(error: BaseException) -> bool:
    """The statements are fixed, so one that SQLite cannot make sense of means a damaged schema."""
    return _name_of(error).startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR"))


def is_lack_of_space(error: BaseException) -> bool:
    """A quota or a limit on file size shows as a failed write, not as a full disk."""
    if isinstance(error, OSError):
        return error.errno == errno.ENOSPC
    return _name_of(error) in ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")


def _name_of(error: BaseException) -> str:
    return getattr(error, "sqlite_errorname", "")
