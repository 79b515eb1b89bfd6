"""Choosing among several backups. The newest is not the best: it may be of a store after a loss."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from gamenight.server.store.backup_files import Contents, end_of, has_head, was_deleted
from gamenight.server.store.inventory import inventory_of
from gamenight.server.store.log import Store


class _Copy(NamedTuple):
    path: Path
    log: Sequence[int]


@dataclass
class Choice:
    rooms: dict[Path, set[str]] = field(default_factory=lambda: defaultdict(set))
    """What to restore from each backup."""
    rivals: dict[Path, list[str]] = field(default_factory=lambda: defaultdict(list))
    """Rooms of which a backup has other moves than the chosen copy."""
    deleted: list[str] = field(default_factory=list)


class FullestCopies:
    """Of each room, the copies that no other one contains. Of equals, the first added stays."""

    def __init__(self) -> None:
        self._copies: dict[str, list[_Copy]] = defaultdict(list)

    def add(self, path: Path, contents: Contents) -> None:
        for room, log in contents.items():
            copies = self._copies[room]
            if not any(has_head(copy.log, end_of(log)) for copy in copies):
                copies[:] = [copy for copy in copies if not has_head(log, end_of(copy.log))]
                copies.append(_Copy(path, log))

    async def choose_for(self, store: Store) -> Choice:
        """The longest copy that carries on the store's own log, or else simply the longest."""
        choice, inventory = Choice(), inventory_of(store)
        for room, copies in sorted(self._copies.items()):
            tombstones, last = await inventory.tombstones(room), await store.last(room)
            living = [copy for copy in copies if not was_deleted(copy.log, tombstones)]
            if not living:
                choice.deleted.append(room)
                continue
            fitting = [copy for copy in living if last and has_head(copy.log, last.head)]
            best = max(fitting or living, key=lambda copy: len(copy.log))
            choice.rooms[best.path].add(room)
            for copy in living:
                if copy is not best:
                    choice.rivals[copy.path].append(room)
        return choice
