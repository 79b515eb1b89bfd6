"""What a store can tell its operator: its deletions, its latest backup and its replicas."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from gamenight.schemas.base import Timestamp
from gamenight.server.store.cache import cache_of
from gamenight.server.store.log import Head, Store


class Tombstone(NamedTuple):
    """A log that `Store.delete` deleted, as far as `head`.

    `first` is the checksum of its first entry, which tells it from other rooms with that code.
    """

    first: int
    head: Head

    def covers(self, first: int, head: Head) -> bool:
        """Whether a copy of a log is of the deleted room, and goes no further than it did."""
        return first == self.first and (head == self.head or head.seq < self.head.seq)


class Glance(NamedTuple):
    """A room's head, if it has a log, and one value from its cache."""

    head: Head | None
    cached: bytes | None


class Inventory(Protocol):
    async def tombstones(self, room: str) -> list[Tombstone]: ...

    async def delete(self, room: str, head: Head, *, tombstone: bool) -> bool:
        """As `Store.delete`. Without a tombstone, backups of the room are kept."""

    async def remove_tombstone(self, room: str, first: int) -> None:
        """The room is being restored, so if it goes missing again, that is a loss."""

    async def note_backup(self, at: Timestamp) -> None: ...

    async def last_backup(self) -> Timestamp | None: ...

    async def glance(self, rooms: Sequence[str], key: str) -> list[Glance]:
        """Many rooms in one exchange."""

    async def replicas(self) -> int | None:
        """The most replicas that any primary has online, or None if the store will not say."""


@runtime_checkable
class HasInventory(Protocol):
    inventory: Inventory


def inventory_of(store: Store) -> Inventory:
    return store.inventory if isinstance(store, HasInventory) else BareInventory(store)


class BareInventory:
    """For a store with only logs. It records nothing, so a deleted room passes for a lost one."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def tombstones(self, room: str) -> list[Tombstone]:
        return []

    async def delete(self, room: str, head: Head, *, tombstone: bool) -> bool:
        return await self._store.delete(room, head)

    async def remove_tombstone(self, room: str, first: int) -> None:
        """There is none."""

    async def note_backup(self, at: Timestamp) -> None:
        """There is nowhere to note it."""

    async def last_backup(self) -> Timestamp | None:
        return None

    async def glance(self, rooms: Sequence[str], key: str) -> list[Glance]:
        cache, glances = cache_of(self._store), []
        for room in rooms:
            last, (cached,) = await self._store.last(room), await cache.get(room, [key])
            glances.append(Glance(last.head if last else None, cached))
        return glances

    async def replicas(self) -> int | None:
        return 0
