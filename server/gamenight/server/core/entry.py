"""The log's format: one entry to an accepted command, as JSON."""

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

import msgspec

from gamenight.schemas.base import PlayerId, Timestamp, union_of
from gamenight.server.core import events
from gamenight.server.core.game import AnyGame, Event

LOG_VERSION = 1

E = TypeVar("E", bound=Event)


class UnreadableEntry(Exception):
    """An entry is damaged, or comes from a newer release."""


class Entry(msgspec.Struct, Generic[E], frozen=True, gc=False):
    """`by` is None for the clock and for someone taking a seat. A deadline has no `id`."""

    version: int
    at: Timestamp
    by: PlayerId | None
    id: str | None
    events: tuple[E, ...]


class EntryCodec:
    """Reads and writes entries that hold the room's events and those of `games`."""

    def __init__(self, games: Iterable[AnyGame]) -> None:
        any_event: Any = union_of(Event, [events, *(game.events for game in games)])
        self._decode = msgspec.json.Decoder(Entry[any_event]).decode
        self.encode = msgspec.json.Encoder().encode

    def decode(self, data: bytes) -> Entry[Event]:
        try:
            entry = self._decode(data)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise UnreadableEntry("it is damaged, or from a newer release") from error
        if entry.version != LOG_VERSION:
            raise UnreadableEntry(f"it has format {entry.version}, from a newer release")
        return entry
