"""The inventory on SQLite. `SqliteFile.delete` leaves the tombstones."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol, TypeVar

from gamenight.schemas.base import Timestamp
from gamenight.server.store.inventory import Glance, Tombstone
from gamenight.server.store.log import Head
from gamenight.server.store.sqlite_cache import SqliteCache
from gamenight.server.store.sqlite_file import SqliteFile
from gamenight.server.store.sqlite_folder import LAST_BACKUP, create_private

T = TypeVar("T")


class InThread(Protocol):
    async def __call__(self, work: Callable[..., T], *arguments: object) -> T: ...


class SqliteInventory:
    def __init__(self, folder: Path, file: SqliteFile, cache: SqliteCache, run: InThread) -> None:
        # A file of its own, so that a backup need not write to the database.
        self._note = folder / LAST_BACKUP
        self._file = file
        self._cache = cache
        self._run = run

    async def tombstones(self, room: str) -> list[Tombstone]:
        return await self._run(self._file.tombstones, room)

    async def delete(self, room: str, head: Head, *, tombstone: bool) -> bool:
        if deleted := await self._run(lambda: self._file.delete(room, head, tombstone=tombstone)):
            await self._cache.delete(room)
        return deleted

    async def remove_tombstone(self, room: str, first: int) -> None:
        await self._run(self._file.remove_tombstone, room, first)

    async def note_backup(self, at: Timestamp) -> None:
        await self._run(create_private, self._note)
        await self._run(self._note.write_text, str(at))

    async def last_backup(self) -> Timestamp | None:
        noted = await self._run(lambda: self._note.read_bytes() if self._note.exists() else b"")
        return int(noted) if noted.isdigit() else None

    async def glance(self, rooms: Sequence[str], key: str) -> list[Glance]:
        newest = await self._run(lambda: [self._file.last(room) for room in rooms])
        heads = (last.head if last else None for last in newest)
        return list(map(Glance, heads, await self._cache.get_of_each(rooms, key)))

    async def replicas(self) -> int | None:
        return 0
