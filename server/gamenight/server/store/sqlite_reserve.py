"""Disk space that is set aside, since SQLite needs some even to open a file or delete a row.

Whatever filled the disk is likely to take any space that is let go of. So only a deletion spends
the reserve. Opening the store borrows the little that it needs, and gives it back.
"""

import os
import shutil
import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from gamenight.server.store.sqlite_folder import (
    BUSY_SECONDS,
    CACHE_FILE,
    DATABASE,
    WAL_INDEX,
    create_private,
    is_lack_of_space,
    size_of,
)

RESERVE = "reserve"
RESERVE_BYTES = 8 * 2**20
"""Enough for the database to take in the whole write-ahead log, and then for a deletion."""
LOAN_BYTES = 32 * 1024
"""The size of the write-ahead log's index, which SQLite makes as it opens a database."""
FREE_SOME_SPACE = (
    "If the disk is full, move or delete some other file on it:"
    f" {RESERVE_BYTES >> 20} MB is enough for `gamenight delete-room` to work."
)

T = TypeVar("T")


def keep_reserve(folder: Path) -> None:
    with suppress(OSError):
        create_private(path := folder / RESERVE)
        _grow(path, (size_of(path) + shutil.disk_usage(folder).free) // 2)


def spending_reserve(folder: Path, work: Callable[[], T]) -> T:
    """Do the work, and if the disk is full, do it again with all the space that can be spared."""
    try:
        return work()
    except sqlite3.OperationalError as error:
        if not is_lack_of_space(error):
            raise
    _empty(folder / RESERVE)
    _empty(folder / CACHE_FILE)
    try:
        return work()
    finally:
        keep_reserve(folder)


@contextmanager
def on_loan(folder: Path, opening: Callable[[], AbstractContextManager[T]]) -> Iterator[T]:
    """Open a database, on a full disk with no more of the reserve than that takes."""
    reserve, borrowed, index = folder / RESERVE, 0, size_of(folder / WAL_INDEX)

    def give_back() -> None:
        # A connection that only reads leaves the index behind, so the next one repays its loan.
        freed = max(index - size_of(folder / WAL_INDEX), 0)
        if has := size_of(reserve) + borrowed:
            _grow(reserve, has + freed)

    with ExitStack() as stack:
        stack.callback(give_back)
        while True:
            try:
                opened = stack.enter_context(opening())
                break
            except sqlite3.OperationalError as error:
                if not is_lack_of_space(error):
                    raise
                if has := size_of(reserve):
                    os.truncate(reserve, max(has - LOAN_BYTES, 0))
                    borrowed += min(has, LOAN_BYTES)
                elif not _empty(folder / CACHE_FILE):
                    raise
        yield opened


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    """A connection that leaves the files as they are. The database must not be empty."""
    address = f"{(folder / DATABASE).resolve().as_uri()}?mode=ro"

    @contextmanager
    def connect() -> Iterator[sqlite3.Connection]:
        db = sqlite3.connect(address, uri=True, timeout=BUSY_SECONDS, isolation_level=None)
        with closing(db):
            db.execute("PRAGMA user_version")  # Only a statement opens the files.
            yield db

    with on_loan(folder, connect) as db:
        yield db


def _empty(path: Path) -> bool:
    """Whether that freed anything. Unlinking would not, while a server has the file open."""
    with suppress(OSError):
        if size_of(path):
            os.truncate(path, 0)
            return True
    return False


def _grow(path: Path, size: int) -> None:
    with suppress(OSError):
        has = size_of(path)
        wanted = min(size, RESERVE_BYTES, has + shutil.disk_usage(path.parent).free)
        if wanted > has:
            with path.open("ab") as file:
                if sys.platform == "linux":
                    os.posix_fallocate(file.fileno(), 0, wanted)
                else:
                    file.write(bytes(wanted - has))
