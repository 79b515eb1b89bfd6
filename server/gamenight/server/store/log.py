"""The interface of a store: one append-only log to a room, and news between nodes.

An append names the head that it follows, by number and checksum. Each checksum covers every entry
before it, so two logs with the same head have the same history. A number alone would not do: after
a failover has lost a tail, another node may write different entries under the same numbers.

This is all that a store must have. It runs faster with the optional parts: `pubsub.py` for news by
room, `cache.py` for snapshots that outlast the node, and `pages.py` for reads of bounded size.
With `inventory.py`, a backup can tell a deleted room from a lost one.
"""

from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from typing import Protocol, TypeAlias
from zlib import crc32

from msgspec import Struct


class StoreUnavailable(Exception):
    """The store failed or did not answer. An append may or may not have happened."""


class Head(Struct, frozen=True, gc=False):
    """A place in a log. Entries are numbered from 1."""

    seq: int
    checksum: int

    def then(self, data: bytes) -> "Head":
        """The head once `data` has been appended here."""
        return Head(self.seq + 1, crc32(data, self.checksum))


EMPTY = Head(0, 0)


class Record(Struct, frozen=True, gc=False):
    """A stored entry, and the head that it made."""

    head: Head
    data: bytes


def unreadable(seq: int) -> Record:
    """Stands in for what a store finds damaged. No checksum is negative, so it follows no head."""
    return Record(Head(seq, -1), b"")


class Append(Struct, frozen=True, gc=False):
    """An entry for a room's log, to be stored only if the log's head is `after`."""

    room: str
    after: Head
    data: bytes


class Broadcast(Struct, frozen=True):
    """What another node passed to `broadcast`."""

    data: bytes


class Connected(Struct, frozen=True):
    """News flows from now on. Whatever happened before this may have been missed."""


News: TypeAlias = Append | Broadcast | Connected


class Store(Protocol):
    """Every method raises `StoreUnavailable` on failure, within seconds, and never retries a write.

    Whatever `read` or `news` gives is as durable as an accepted append.
    """

    async def append(self, batch: Sequence[Append]) -> list[bool]:
        """Store each entry whose `after` is its log's head, in order, and say which were stored."""

    async def read(self, room: str, first: int, limit: int) -> list[Record]:
        """Up to `limit` entries, from number `first` on."""

    async def last(self, room: str) -> Record | None:
        """The newest entry, if the room exists."""

    async def delete(self, room: str, head: Head) -> bool:
        """Delete a room's log, unless it has moved on from `head`."""

    def rooms(self) -> AsyncIterator[str]:
        """The code of every room, once each, for the operator's commands."""

    async def broadcast(self, data: bytes) -> None:
        """Tell the other nodes something that needs no storing. They may miss it."""

    def news(self) -> AsyncGenerator[News, None]:
        """`Connected`, then what other nodes append and broadcast, until the connection fails."""

    async def check(self) -> None:
        """Return if the store can take a write now."""

    async def warnings(self) -> list[str]:
        """A sentence for each way in which the store is set up to lose data."""

    async def close(self) -> None: ...
