"""Copying rooms between a store and a backup, while servers go on using the store.

A log only grows, so whatever is read of it is the room as it stood at some moment.
"""

from collections import defaultdict
from collections.abc import Container
from enum import Enum, auto
from itertools import pairwise
from os import SEEK_END
from typing import BinaryIO, NamedTuple

from gamenight.schemas.codes import is_code
from gamenight.server.store.backup_format import BackupWriter, RoomLog, read_backup
from gamenight.server.store.inventory import Inventory, inventory_of
from gamenight.server.store.log import EMPTY, Append, Record, Store
from gamenight.server.store.progress import Progress, unseen

PAGE = 5000


class Outcome(Enum):
    COPIED = auto()
    ALREADY_THERE = auto()
    DIFFERENT = auto()
    DAMAGED = auto()


Report = defaultdict[Outcome, list[str]]


class Reading(NamedTuple):
    """A room's entries, as far as they are intact."""

    entries: list[str]
    damaged: bool


async def back_up(store: Store, file: BinaryIO, progress: Progress = unseen) -> Report:
    """Write every room. Of a damaged one, write what comes before the damage."""
    report = Report(list)
    writer = BackupWriter(file)
    rooms = sorted([room async for room in store.rooms() if is_code(room)])
    for done, room in enumerate(rooms, 1):
        entries, damaged = await _read(store, room)
        if entries:
            writer.add(RoomLog(room, entries))
        if entries or damaged:
            report[Outcome.DAMAGED if damaged else Outcome.COPIED].append(room)
        progress("Backing up", done, len(rooms))
    writer.finish()
    return report


def verify(file: BinaryIO, progress: Progress = unseen) -> None:
    """Raise `BadBackup` unless the file is whole. Do this before `restore`."""
    size = file.seek(0, SEEK_END)
    for _ in read_backup(file):
        progress("Checking the backup", file.tell(), size)


async def restore(
    store: Store, file: BinaryIO, progress: Progress = unseen, only: Container[str] | None = None
) -> Report:
    """Add what the store lacks. Only ever appending makes it safe to repeat or to interrupt."""
    report, inventory, size = Report(list), inventory_of(store), file.seek(0, SEEK_END)
    for log in read_backup(file):
        if only is None or log.room in only:
            report[await _restore_room(store, inventory, log)].append(log.room)
        progress("Restoring", file.tell(), size)
    return report


async def _restore_room(store: Store, inventory: Inventory, log: RoomLog) -> Outcome:
    present, damaged = await _read(store, log.room)
    if damaged:
        return Outcome.DAMAGED
    if any(ours != theirs for ours, theirs in zip(log.entries, present, strict=False)):
        return Outcome.DIFFERENT
    # The tombstone goes first, so that no crash leaves a living room with one.
    await inventory.remove_tombstone(log.room, next(log.records()).head.checksum)
    if len(present) >= len(log.entries):
        return Outcome.ALREADY_THERE
    appends = _appends(log)
    for start in range(len(present), len(appends), PAGE):
        if not all(await store.append(appends[start : start + PAGE])):
            return Outcome.DIFFERENT  # Someone has played in it meanwhile.
    return Outcome.COPIED


def _appends(log: RoomLog) -> list[Append]:
    records = pairwise([Record(EMPTY, b""), *log.records()])
    return [Append(log.room, before.head, record.data) for before, record in records]


async def _read(store: Store, room: str) -> Reading:
    entries: list[str] = []
    head = EMPTY
    while True:
        page = await store.read(room, head.seq + 1, PAGE)
        for record in page:
            head = head.then(record.data)
            if head != record.head:
                return Reading(entries, damaged=True)
            try:
                entries.append(record.data.decode())
            except UnicodeDecodeError:
                return Reading(entries, damaged=True)
        if len(page) < PAGE:
            return Reading(entries, damaged=False)
