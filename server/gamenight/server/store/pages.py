"""Reading a log in pages of bounded size. An entry can hold a deck, so a count is no bound."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol, runtime_checkable

from gamenight.server.store.log import EMPTY, Record, Store

CHECKED_ENTRIES = 5000
CHECKED_BYTES = 1024 * 1024
_FIRST_PIECE = 8
_LARGEST_PIECE = 256


class Page(NamedTuple):
    records: list[Record]
    is_full: bool
    """Whether it ends at its own limits, so that the log may go on after it."""


@runtime_checkable
class ReadsBySize(Protocol):
    """A store that can end a read by size itself."""

    async def read_by_size(self, room: str, first: int, limit: int, size: int) -> list[Record]:
        """As `read`, but stop once the entries after the first add up to `size` bytes.

        The first does not count because it is often one that the reader has, and is checking.
        """


async def read_page(store: Store, room: str, first: int, limit: int, size: int) -> Page:
    if isinstance(store, ReadsBySize):
        records = await store.read_by_size(room, first, limit, size)
    else:
        records = await read_in_pieces(store, room, first, limit, size)
    return Page(records, len(records) == limit or sum(len(r.data) for r in records[1:]) >= size)


async def is_intact(store: Store, room: str) -> bool:
    """Whether each entry of the log has the checksum that follows from those before it."""
    head = EMPTY
    while True:
        page = await read_page(store, room, head.seq + 1, CHECKED_ENTRIES, CHECKED_BYTES)
        for record in page.records:
            head = head.then(record.data)
            if head != record.head:
                return False
        if not page.is_full:
            return True


async def read_in_pieces(
    store: Store, room: str, first: int, limit: int, size: int
) -> list[Record]:
    """`read_by_size`, out of reads by count. Each is for as many entries as seem likely to fit."""
    records: list[Record] = []
    left, count = size, _FIRST_PIECE
    while left > 0 and (count := min(count, limit - len(records))):
        piece = await store.read(room, first + len(records), count)
        sizes = [len(record.data) for record in piece]
        left -= sum(sizes if records else sizes[1:])
        records += piece
        if len(piece) < count:
            break
        count = min(_LARGEST_PIECE, 1 + left // max(*sizes, 1))
    return records if left > 0 else up_to_size(records, size)


def up_to_size(records: Iterable[Record], size: int) -> list[Record]:
    """The records that `read_by_size` gives, taking no more than those from the iterable."""
    page: list[Record] = []
    for record in records:
        size -= len(record.data) if page else 0
        page.append(record)
        if size <= 0:
            break
    return page
