"""Copying rooms between a store and a backup, while servers go on using the store.

A log only grows, so whatever is read of it is the room as it stood at some moment.
"""

from collections import defaultdict
from enum import Enum, auto
from typing import BinaryIO, NamedTuple

from gamenight.schemas.codes import is_code
from gamenight.server.store.backup_format import BackupWriter, RoomLog, read_backup
from gamenight.server.store.log import EMPTY, Append, Store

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


async def back_up(store: Store, file: BinaryIO) -> Report:
    """Write every room. Of a damaged one, write what comes before the damage."""
    report = Report(list)
    writer = BackupWriter(file)
    for room in sorted([room async for room in store.rooms() if is_code(room)]):
        entries, damaged = await _read(store, room)
        if entries:
            writer.add(RoomLog(room, entries))
        if entries or damaged:
            report[Outcome.DAMAGED if damaged else Outcome.COPIED].append(room)
    writer.finish()
    return report


def verify(file: BinaryIO) -> None:
    """Raise `BadBackup` unless the file is whole. Do this before `restore`."""
    for _ in read_backup(file):
        pass


async def restore(store: Store, file: BinaryIO) -> Report:
    """Add what the store lacks. Only ever appending makes it safe to repeat or to interrupt."""
    report = Report(list)
    for log in read_backup(file):
        report[await _restore_room(store, log)].append(log.room)
    return report


async def _restore_room(store: Store, log: RoomLog) -> Outcome:
    present, damaged = await _read(store, log.room)
    if damaged:
        return Outcome.DAMAGED
    if any(ours != theirs for ours, theirs in zip(log.entries, present, strict=False)):
        return Outcome.DIFFERENT
    if len(present) >= len(log.entries):
        return Outcome.ALREADY_THERE
    appends = _appends(log)
    for start in range(len(present), len(appends), PAGE):
        if not all(await store.append(appends[start : start + PAGE])):
            return Outcome.DIFFERENT  # Someone has played in it meanwhile.
    return Outcome.COPIED


def _appends(log: RoomLog) -> list[Append]:
    appends, head = [], EMPTY
    for entry in log.entries:
        appends.append(Append(log.room, head, data := entry.encode()))
        head = head.then(data)
    return appends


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
