"""Where a room's derived data is kept: bytes by key, any of which may vanish at any moment."""

from collections import OrderedDict
from collections.abc import Mapping, Sequence
from typing import Protocol, TypeAlias, runtime_checkable

from gamenight.server.store.log import Store

MEMORY_BYTES = 16 * 2**20

Writes: TypeAlias = Mapping[str, Mapping[str, bytes]]
"""Values by room and key."""


class Cache(Protocol):
    """A method raises `StoreUnavailable` only when the log is out of reach too.

    Deleting a room's log deletes its values, and a room with no log takes none.
    """

    async def get(self, room: str, keys: Sequence[str]) -> list[bytes | None]: ...

    async def put(self, writes: Writes) -> None: ...


@runtime_checkable
class HasCache(Protocol):
    cache: Cache


def cache_of(store: Store) -> Cache:
    """The store's own cache, or one in this node's memory if the store has only logs."""
    return store.cache if isinstance(store, HasCache) else MemoryCache(MEMORY_BYTES)


class MemoryCache:
    """Holds up to `capacity` bytes, and drops what was used longest ago to stay within that."""

    def __init__(self, capacity: int) -> None:
        self._values: OrderedDict[tuple[str, str], bytes] = OrderedDict()
        self._free = capacity

    async def get(self, room: str, keys: Sequence[str]) -> list[bytes | None]:
        for key in keys:
            if (room, key) in self._values:
                self._values.move_to_end((room, key))
        return [self._values.get((room, key)) for key in keys]

    async def put(self, writes: Writes) -> None:
        for room, values in writes.items():
            for key, value in values.items():
                self._free += len(self._values.pop((room, key), b"")) - len(value)
                self._values[room, key] = value
        while self._free < 0:
            self._free += len(self._values.popitem(last=False)[1])
