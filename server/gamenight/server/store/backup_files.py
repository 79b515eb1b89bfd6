"""Saving a backup under a name without losing what an earlier one holds.

A backup may be replaced or deleted only if each of its rooms is in a backup that stays, at least
as far, or has a tombstone that covers it.
"""

import os
import tempfile
from array import array
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple, TypeAlias

from gamenight.server.store.backup_format import BadBackup, RoomLog, is_backup, read_backup
from gamenight.server.store.durable import rename_durably
from gamenight.server.store.inventory import Inventory, Tombstone
from gamenight.server.store.log import Head
from gamenight.server.store.progress import Progress, unseen

Contents: TypeAlias = Mapping[str, Sequence[int]]
"""The checksum of each entry, by room."""


class Kept(NamedTuple):
    """An earlier backup that must stay: for the rooms that it has more of, or as it is unknown."""

    path: Path
    rooms: Sequence[str] = ()
    unreadable: BadBackup | None = None


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """A private file beside the target, which is deleted unless it has been renamed."""
    handle, name = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.")
    os.close(handle)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def is_replaceable(path: Path) -> bool:
    """Whether the name is free, or that of an empty file or a backup."""
    if not path.is_file():
        return not path.exists()
    with path.open("rb") as existing:
        return not path.stat().st_size or is_backup(existing)


class Comparison:
    """Earlier backups, held against a new one. That is read back first, which also checks it."""

    def __init__(self, draft: Path, inventory: Inventory, progress: Progress = unseen) -> None:
        self._draft = draft
        self._inventory = inventory
        self._progress = progress
        self._staying = [contents_of(draft, "Checking the backup", progress)]

    async def reason_to_keep(self, earlier: Path) -> Kept | None:
        if not _has_content(earlier):
            return None
        try:
            contents = contents_of(earlier, f"Comparing with {earlier.name}", self._progress)
        except BadBackup as error:
            return Kept(earlier, unreadable=error)
        rooms = [room for room, log in contents.items() if await self._is_only_copy(room, log)]
        return Kept(earlier, rooms) if rooms else None

    def count_on(self, kept: Kept) -> None:
        """It stays, so no other backup need stay for what it holds."""
        if kept.rooms:
            contents = contents_of(kept.path, f"Reading {kept.path.name}", self._progress)
            self._staying.append({room: contents[room] for room in kept.rooms})

    async def save_as_first_of(self, names: Iterator[Path]) -> Path:
        """Give the new backup the first name under which it replaces nothing that must stay."""
        while True:
            name = next(names)
            if is_replaceable(name) and not await self.reason_to_keep(name):
                rename_durably(self._draft, name)
                return name

    async def _is_only_copy(self, room: str, log: Sequence[int]) -> bool:
        head = end_of(log)
        if any(has_head(contents.get(room, ()), head) for contents in self._staying):
            return False
        return not was_deleted(log, await self._inventory.tombstones(room))


def contents_of(path: Path, stage: str, progress: Progress) -> Contents:
    contents, size = {}, path.stat().st_size
    with path.open("rb") as file:
        for log in read_backup(file):
            contents[log.room] = _checksums(log)
            progress(stage, file.tell(), size)
    return contents


def end_of(log: Sequence[int]) -> Head:
    return Head(len(log), log[-1])


def was_deleted(log: Sequence[int], tombstones: Sequence[Tombstone]) -> bool:
    return any(tombstone.covers(log[0], end_of(log)) for tombstone in tombstones)


def has_head(log: Sequence[int], head: Head) -> bool:
    return 0 < head.seq <= len(log) and log[head.seq - 1] == head.checksum


def numbered(first: Path, pattern: str) -> Iterator[Path]:
    """A name, and then the pattern with 2, 3 and so on at its last `#`."""
    yield first
    before, _, after = pattern.rpartition("#")
    yield from (first.with_name(f"{before}{number}{after}") for number in count(2))


def _has_content(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def _checksums(log: RoomLog) -> Sequence[int]:
    return array("I", (record.head.checksum for record in log.records()))
