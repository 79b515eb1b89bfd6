"""The SQLite store's derived data, in a file and a thread of its own.

Being apart from the logs, it can be deleted at any moment, and its writes hold up no append. It
has no journal on disk and is never synced: a crash may damage it, and it is then made again.
"""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from gamenight.server.store.cache import Writes
from gamenight.server.store.log import Record
from gamenight.server.store.sqlite_folder import CACHE_FILE, create_private, is_damage

BUSY_SECONDS = 2

SCHEMA = """
    PRAGMA journal_mode = MEMORY;
    PRAGMA synchronous = OFF;
    PRAGMA secure_delete = ON;
    CREATE TABLE IF NOT EXISTS cache (
        room TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, PRIMARY KEY (room, key)
    );
"""

T = TypeVar("T")

log = logging.getLogger(__name__)


class SqliteCache:
    def __init__(self, folder: Path, last: Callable[[str], Awaitable[Record | None]]) -> None:
        self._path = folder / CACHE_FILE
        self._last = last
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="sqlite-cache")
        self._db: sqlite3.Connection | None = None
        self._has_warned = False

    async def get(self, room: str, keys: Sequence[str]) -> list[bytes | None]:
        return await self._select([(room, key) for key in keys])

    async def get_of_each(self, rooms: Sequence[str], key: str) -> list[bytes | None]:
        return await self._select([(room, key) for room in rooms])

    async def _select(self, places: Sequence[tuple[str, str]]) -> list[bytes | None]:
        query = "SELECT CAST(value AS BLOB) FROM cache WHERE room = ? AND key = ?"

        def select(db: sqlite3.Connection) -> list[bytes | None]:
            return [(db.execute(query, place).fetchone() or [None])[0] for place in places]

        return await self._run(select) or [None] * len(places)

    async def put(self, writes: Writes) -> None:
        rooms = [room for room in writes if await self._last(room)]
        rows = [(room, key, value) for room in rooms for key, value in writes[room].items()]
        await self._run(lambda db: db.executemany("REPLACE INTO cache VALUES (?, ?, ?)", rows))

    async def delete(self, room: str) -> None:
        await self._run(lambda db: db.execute("DELETE FROM cache WHERE room = ?", (room,)))

    async def close(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self._disconnect)
        self._thread.shutdown()

    async def _run(self, work: Callable[[sqlite3.Connection], T]) -> T | None:
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._attempt, work)

    def _attempt(self, work: Callable[[sqlite3.Connection], T]) -> T | None:
        """None if it failed, which only makes something be derived again."""
        try:
            if not self._path.exists():
                self._disconnect()
                create_private(self._path)
            with self._db or self._connect() as db:
                return work(db)
        except (sqlite3.Error, OSError) as error:
            if not self._has_warned:
                log.warning("Cannot use %s, so rooms may open slowly: %s.", self._path, error)
            self._has_warned = True
            self._disconnect()
            if is_damage(error):
                with suppress(OSError):
                    self._path.unlink()
            return None

    def _connect(self) -> sqlite3.Connection:
        self._db = sqlite3.connect(self._path, timeout=BUSY_SECONDS)
        self._db.executescript(SCHEMA)
        return self._db

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
        self._db = None
