"""The store that needs no set-up: one SQLite file, for one node, worked by one thread."""

import asyncio
import sqlite3
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Self, TypeVar

from filelock import FileLock, Timeout

from gamenight.server.store.log import Append, Connected, Head, News, Record, StoreUnavailable
from gamenight.server.store.sqlite_cache import SqliteCache
from gamenight.server.store.sqlite_file import SqliteFile

DATABASE = "gamenight.sqlite3"
ROOMS_PAGE = 1000

T = TypeVar("T")


class SqliteStore:
    _file: SqliteFile

    def __init__(self, folder: Path) -> None:
        self._path = folder / DATABASE
        self._claim = FileLock(folder / "server.lock", mode=0o600, thread_local=False)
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
        if not self._path.exists():
            if not create:
                raise StoreUnavailable(f"There is no gamenight data in {folder}: check --data-dir.")
            # Logs hold the secrets of rounds in play. SQLite gives its side files the same mode.
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._path.touch(mode=0o600)
        if serving:
            try:
                self._claim.acquire(blocking=False)
            except Timeout:
                raise StoreUnavailable(
                    f"Another gamenight server is using {folder}: stop it, choose another"
                    " --data-dir, or let several servers share Redis with --redis-url."
                ) from None
        self._file = SqliteFile(self._path)

    async def _run(self, work: Callable[..., T], *arguments: object) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)
        except (sqlite3.Error, OSError) as error:
            cause = getattr(error, "strerror", None) or error
            raise StoreUnavailable(f"Cannot use {self._path}: {cause}.") from error

    async def append(self, batch: Sequence[Append]) -> list[bool]:
        return await self._run(self._file.append, batch)

    async def read(self, room: str, first: int, limit: int) -> list[Record]:
        return await self._run(self._file.read, room, first, limit)

    async def read_by_size(self, room: str, first: int, limit: int, size: int) -> list[Record]:
        return await self._run(self._file.read, room, first, limit, size)

    async def last(self, room: str) -> Record | None:
        return await self._run(self._file.last, room)

    async def delete(self, room: str, head: Head) -> bool:
        if deleted := await self._run(self._file.delete, room, head):
            await self.cache.delete(room)
        return deleted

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
        return []

    async def close(self) -> None:
        try:
            await self.cache.close()
            await self._run(self._file.close)
        finally:
            self._let_go()

    def _let_go(self) -> None:
        self._thread.shutdown()
        self._claim.release()
