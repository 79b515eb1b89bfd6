"""The files of a SQLite store's folder, and what keeps them safe from other processes and disks."""

import os
import shutil
import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from filelock import BaseFileLock, FileLock

DATABASE = "gamenight.sqlite3"
WAL = f"{DATABASE}-wal"
WAL_INDEX = f"{DATABASE}-shm"
CACHE_FILE = "cache.sqlite3"
REPAIRED = "repaired.sqlite3"
"""A repair's result, from when it is whole until it has taken the database's place."""
SET_ASIDE = "damaged-"
LAST_BACKUP = "last-backup"
RESERVE = "reserve"
WAL_BYTES = 5 * 2**20
"""What the write-ahead log is cut back to. SQLite copies it into the database at about 4 MB."""
RESERVE_BYTES = 8 * 2**20
"""Enough for the database to take in the whole write-ahead log, and then for a deletion."""
BUSY_SECONDS = 5
PAGE_BYTES = 4096

T = TypeVar("T")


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
    return path.stat().st_size if path.exists() else 0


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
    return _name_of(error) in ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")


def _name_of(error: BaseException) -> str:
    return getattr(error, "sqlite_errorname", "")


def keep_reserve(folder: Path) -> None:
    """Set some of the disk aside, since SQLite needs space even to open a file or delete a row."""
    with suppress(OSError):
        create_private(path := folder / RESERVE)
        has = size_of(path)
        wanted = min(RESERVE_BYTES, (has + shutil.disk_usage(folder).free) // 2)
        if wanted > has:
            with path.open("ab") as file:
                if sys.platform == "linux":
                    os.posix_fallocate(file.fileno(), 0, wanted)
                else:
                    file.write(bytes(wanted - has))


def using_reserve(folder: Path, work: Callable[[], T]) -> T:
    """Do the work, and if the disk is full, do it again with all the space that can be spared."""
    try:
        return work()
    except sqlite3.OperationalError as error:
        if not is_lack_of_space(error):
            raise
    for name in RESERVE, CACHE_FILE:
        with suppress(OSError):
            os.truncate(folder / name, 0)  # Unlinking frees nothing while a server has it open.
    return work()


def reading(folder: Path) -> closing[sqlite3.Connection]:
    """A connection that leaves the files as they are. The database must not be empty."""
    address = f"{(folder / DATABASE).resolve().as_uri()}?mode=ro"
    return closing(sqlite3.connect(address, uri=True, timeout=BUSY_SECONDS, isolation_level=None))
