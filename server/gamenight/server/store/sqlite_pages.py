"""Finding the rows in a SQLite file without SQLite, which stops at the first damaged page.

Rows are recognised by their own bytes, so no other page has to be intact, apart from those that a
long row overflows into. Nothing found here is believed until its checksum has been checked.
The layout is that of https://www.sqlite.org/fileformat.html.
"""

import re
from collections.abc import Callable, Iterator
from mmap import mmap
from typing import NamedTuple

from gamenight.server.store.inventory import Tombstone
from gamenight.server.store.log import Head, Record
from gamenight.server.store.sqlite_folder import PAGE_BYTES
from gamenight.server.store.sqlite_wal import Wal

MAGIC = b"SQLite format 3\0"
LEAF, INTERIOR = b"\x0a", b"\x02"
MOST_LOCAL = (PAGE_BYTES - 12) * 64 // 255 - 23
LEAST_LOCAL = (PAGE_BYTES - 12) * 32 // 255 - 23
INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 8: 0, 9: 0}
"""By serial type. Types 8 and 9 stand for the numbers 0 and 1."""

# A row's header is its own length and then its columns' types. Both tables have a code and two
# integers. Then an entry has a blob, and a tombstone a third integer. The code comes next.
ROW = re.compile(rb"[\x05-\x08]\x17([\x01-\x05\x08\x09]{2})([\x80-\xff]{0,3}[\0-\x7f])([A-Z]{5})")


class Row(NamedTuple):
    room: str
    value: Record | Tombstone
    is_current: bool
    """False for a remnant, which the database had replaced, deleted or never committed."""


class Pages:
    """A database with its write-ahead log. Either may be cut short, or hold anything."""

    def __init__(self, database: bytes | mmap, wal: bytes) -> None:
        self._database = database
        self._in_wal: dict[int, bytes] = {}
        log, uncommitted = Wal(wal), {}
        self._frames = [(frame.page, frame.image) for frame in log.frames]
        self._is_wal_broken = bool(log.commits_past_break())
        for frame in log.frames:
            if frame.salts == log.salts:
                uncommitted[frame.page] = frame.image
                if frame.pages_after_commit:
                    self._in_wal |= uncommitted
                    uncommitted = {}
        self._count = -(-len(database) // PAGE_BYTES)

    @property
    def version(self) -> int | None:
        """The database's `user_version`, unless its header is lost."""
        return _number(self._page(1), 60) if self._page(1).startswith(MAGIC) else None

    def rows(self, progress: Callable[[int, int], None]) -> Iterator[Row]:
        free = self._free_pages()
        for number, image in self._frames:
            if number not in free:
                yield from self._rows_on(image, is_current=self._in_wal.get(number) is image)
        for number in range(1, self._count + 1):
            if number not in free:
                yield from self._rows_on(self._in_file(number), number not in self._in_wal)
            progress(number, self._count)

    def _in_file(self, number: int) -> bytes:
        return self._database[(number - 1) * PAGE_BYTES : number * PAGE_BYTES]

    def _page(self, number: int) -> bytes:
        return self._in_wal.get(number) or self._in_file(number)

    def _free_pages(self) -> set[int]:
        """They may hold deleted rooms. A list that does not add up is damaged, and not believed."""
        if self.version is None or self._is_wal_broken:  # The list's latest change may be lost.
            return set()
        free, trunk = set(), _number(self._page(1), 32)
        while trunk and trunk not in free:
            page = self._page(trunk)
            leaves = range(min(_number(page, 4), PAGE_BYTES // 4))
            free |= {trunk, *(_number(page, 8 + 4 * leaf) for leaf in leaves)}
            trunk = _number(page, 0)
        return free if len(free) == _number(self._page(1), 36) else set()

    def _rows_on(self, page: bytes, is_current: bool) -> Iterator[Row]:
        cells, unused = _cells(page), _unused(page)
        for found in ROW.finditer(page):
            integers, last_type = list(found[1]), _varint(found[2])
            if last_type in INTEGER_BYTES:
                integers.append(last_type)
            at = found.end() - found.start()
            size = at + sum(map(INTEGER_BYTES.__getitem__, integers)) + max(last_type - 12, 0) // 2
            payload, numbers = self._payload(page, found.start(), size), []
            for kind in integers:
                stored = payload[at : (at := at + INTEGER_BYTES[kind])]
                numbers.append(int.from_bytes(stored) if kind < 8 else kind - 8)
            head = Head(numbers[0], numbers[1])
            value = Tombstone(numbers[2], head) if numbers[2:] else Record(head, payload[at:])
            cell = found.start() - -(-size.bit_length() // 7)  # The size comes first, as a varint.
            if cell in cells or not any(found.start() in space for space in unused):
                yield Row(found[3].decode(), value, is_current and cell in cells)

    def _payload(self, page: bytes, start: int, size: int) -> bytes:
        if size <= MOST_LOCAL:
            return page[start : start + size]
        local = LEAST_LOCAL + (size - LEAST_LOCAL) % (PAGE_BYTES - 4)
        end = start + (local if local <= MOST_LOCAL else LEAST_LOCAL)
        pieces, following = [page[start:end]], _number(page, end)
        for _ in range(-(-(size - (end - start)) // (PAGE_BYTES - 4))):
            if not (following and (overflow := self._page(following))):
                break
            pieces.append(overflow[4:])
            following = _number(overflow, 0)
        return b"".join(pieces)[:size]


def _cells(page: bytes) -> set[int]:
    """Where the rows that a page lists begin. On an interior page, a child's number goes first."""
    if not page.startswith((LEAF, INTERIOR)):
        return set()
    pointers, child = (8, 0) if page.startswith(LEAF) else (12, 4)
    count = min(_number(page, 3, size=2), PAGE_BYTES // 2)
    return {_number(page, pointers + 2 * cell, size=2) + child for cell in range(count)}


def _unused(page: bytes) -> list[range]:
    """A page's free space, where the rows of deleted rooms may linger."""
    if not page.startswith((LEAF, INTERIOR)):
        return []
    unused, block = [range(_number(page, 5, size=2))], _number(page, 1, size=2)
    while block > unused[-1].start:
        unused.append(range(block, block + _number(page, block + 2, size=2)))
        block = _number(page, block, size=2)
    return unused


def _number(data: bytes, at: int, size: int = 4) -> int:
    return int.from_bytes(data[at : at + size])


def _varint(data: bytes) -> int:
    value = 0
    for byte in data:
        value = value << 7 | byte & 0x7F
    return value
