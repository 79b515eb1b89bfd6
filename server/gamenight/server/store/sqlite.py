"""The store that needs no set-up: one SQLite file, for one node, worked by one thread."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Self, TypeVar

from filelock import Timeout

from gamenight.server.store.log import Append, Connected, Head, News, Record, StoreUnavailable
from gamenight.server.store.sqlite_cache import SqliteCache
from gamenight.server.store.sqlite_file import SqliteFile
from gamenight.server.store.sqlite_folder import (
    CACHE_FILE,
    DATABASE,
    REPAIRED,
    RUN_REPAIR,
    WAL,
    create_private,
    is_damage,
    is_lack_of_space,
    server_lock,
    size_of,
)
from gamenight.server.store.sqlite_inventory import SqliteInventory
from gamenight.server.store.sqlite_reserve import FREE_SOME_SPACE, keep_reserve, on_loan
from gamenight.server.store.sqlite_wal import (
    BROKEN,
    IF_A_MOVE_IS_MISSING,
    TORN,
    break_in,
    keep_copy,
)

ROOMS_PAGE = 1000

T = TypeVar("T")

log = logging.getLogger(__name__)


class SqliteStore:
    _file: SqliteFile
    inventory: SqliteInventory

    def __init__(self, folder: Path) -> None:
        self._path = folder / DATABASE
        self._claim = ExitStack()
        self._opened = ExitStack()
        self._was_emptied = False
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="sqlite")
        self.cache = SqliteCache(folder, self.last)

    @classmethod
    async def open(cls, folder: Path, *, serving: bool = False, create: bool = True) -> Self:
        store = cls(folder)
        try:
            await store._run(store._open_file, serving, create)
        except BaseException:
            store._let_go()
            raise
        return store

    def _open_file(self, serving: bool, create: bool) -> None:
        folder = self._path.parent
        if (folder / REPAIRED).exists():
            raise StoreUnavailable(
                f"A repair of {folder} has not finished: run `gamenight repair` again."
            )
        if not size_of(self._path):
            # SQLite would delete the write-ahead log, with the moves that it holds.
            if size_of(folder / WAL) or (self._path.exists() and not create):
                raise self._damaged("it is empty or missing")
            if not create:
                raise StoreUnavailable(f"There is no gamenight data in {folder}: check --data-dir.")
            self._was_emptied = self._path.exists() or (folder / CACHE_FILE).exists()
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            create_private(self._path)
        if serving:
            try:
                self._claim.enter_context(server_lock(folder).acquire(blocking=False))
            except Timeout:
                raise StoreUnavailable(
                    f"Another gamenight server is using {folder}: stop it, choose another"
                    " --data-dir or GAMENIGHT_DATA_DIR, or let several servers share Redis with"
                    " `serve --redis-url`."
                ) from None
        is_torn = self._look_after_wal()
        opening = on_loan(folder, lambda: closing(SqliteFile(self._path)))
        self._file = self._opened.enter_context(opening)
        if is_torn:
            self._file.empty_wal()
        self.inventory = SqliteInventory(folder, self._file, self.cache, self._run)
        if serving:
            keep_reserve(folder)

    def _look_after_wal(self) -> bool:
        """Refuse a damaged write-ahead log. Copy one whose last write is torn, and say if it is."""
        folder = self._path.parent
        if not (found := break_in(folder)):
            return False
        if found.is_damage:
            raise self._damaged(BROKEN)
        try:
            log.warning("%s A copy is in %s. %s", TORN, keep_copy(folder), IF_A_MOVE_IS_MISSING)
        except OSError as error:  # A full disk tears writes too, and must not keep the store shut.
            log.warning("%s It is dropped, since no copy can be kept: %s.", TORN, error.strerror)
        return True

    def _damaged(self, cause: object) -> StoreUnavailable:
        return StoreUnavailable(
            f"Cannot use {self._path}: {cause}. To save what is left of it, stop the server and"
            f" {RUN_REPAIR}."
        )

    async def _run(self, work: Callable[..., T], *arguments: object) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)
        except UnicodeDecodeError as error:  # SQLite's message quotes the damage.
            raise self._damaged("it is damaged") from error
        except (sqlite3.Error, OSError) as error:
            if is_damage(error):
                raise self._damaged(error) from error
            cause = getattr(error, "strerror", None) or error
            cure = f" {FREE_SOME_SPACE}" if is_lack_of_space(error) else ""
            raise StoreUnavailable(f"Cannot use {self._path}: {cause}.{cure}") from error

    async def append(self, batch: Sequence[Append]) -> list[bool]:
        return await self._run(self._file.append, batch)

    async def read(self, room: str, first: int, limit: int) -> list[Record]:
        return await self._run(self._file.read, room, first, limit)

    async def read_by_size(self, room: str, first: int, limit: int, size: int) -> list[Record]:
        return await self._run(self._file.read, room, first, limit, size)

    async def last(self, room: str) -> Record | None:
        return await self._run(self._file.last, room)

    async def delete(self, room: str, head: Head) -> bool:
        return await self.inventory.delete(room, head, tombstone=True)

    async def rooms(self) -> AsyncIterator[str]:
        after = ""
        while page := await self._run(self._file.rooms, after, ROOMS_PAGE):
            for room in page:
                yield room
            after = page[-1]

    async def broadcast(self, data: bytes) -> None:
        """There is no other node to tell."""

    async def news(self) -> AsyncGenerator[News, None]:
        yield Connected()
        await asyncio.Event().wait()

    async def check(self) -> None:
        await self._run(self._file.check)

    async def warnings(self) -> list[str]:
        if not self._was_emptied:
            return []
        return [
            f"{self._path} was empty or missing, so any rooms that it held are gone."
            " Bring them back with `gamenight restore`."
        ]

    async def close(self) -> None:
        try:
            await self.cache.close()
            await self._run(self._opened.close)
        finally:
            self._let_go()

    def _let_go(self) -> None:
        self._thread.shutdown()
        self._claim.close()
