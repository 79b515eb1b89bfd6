"""The log's format: one entry to an accepted command, as JSON, with a version.

An entry of an older version is upcast when it is read, one version at a time, so the rest of the
server knows only today's events. The stored bytes never change.
"""

from collections.abc import Iterable, Mapping
from functools import reduce
from operator import or_
from types import ModuleType
from typing import Any, Generic, TypeVar, get_args

import msgspec

from gamenight.schemas.base import PlayerId, Timestamp, union_of
from gamenight.server.core import events
from gamenight.server.core.game import AnyGame, Event, Upcast

LOG_VERSION = 2

E = TypeVar("E")

_USUAL_START = b'{"version":%d,'
_NOT_JSON = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


class UnreadableEntry(Exception):
    """An entry is damaged. The message says how, in words that follow "an entry that"."""


class NewerEntry(UnreadableEntry):
    """An entry is whole, but a newer release wrote it."""


class Entry(msgspec.Struct, Generic[E], frozen=True, gc=False):
    """`by` is None for the clock and for someone taking a seat. A timer's entry has no `id`."""

    version: int
    at: Timestamp
    by: PlayerId | None
    id: str | None
    events: tuple[E, ...]


class _Versioned(msgspec.Struct):
    version: int


_decode_version = msgspec.json.Decoder(_Versioned).decode
_decode_untyped = msgspec.json.Decoder(Entry[dict[str, Any]]).decode


def stored_events(module: ModuleType) -> tuple[type[Event], ...]:
    """The event types that a module lists in `STORED`, or else all those that it defines."""
    if hasattr(module, "STORED"):
        return tuple(module.STORED)
    union = union_of(Event, [module])
    return get_args(union) or (union,)


class EntryCodec:
    """Reads and writes entries that hold the room's events and those of `games`."""

    def __init__(self, games: Iterable[AnyGame]) -> None:
        modules = [events, *(game.events for game in games)]
        any_event: Any = reduce(or_, (kind for m in modules for kind in stored_events(m)))
        self.entry_type = Entry[any_event]
        self.encode = msgspec.json.Encoder().encode
        self._decode = msgspec.json.Decoder(self.entry_type).decode
        self._upcasts: dict[int, dict[str, Upcast]] = {old: {} for old in range(1, LOG_VERSION)}
        for module in modules:
            for version, upcasts in getattr(module, "UPCASTS", {}).items():
                self._upcasts[version] |= upcasts
        self._current_start = _USUAL_START % LOG_VERSION
        self._old_starts = tuple(_USUAL_START % old for old in self._upcasts)
        self._changed_tags = [tag.encode() for tags in self._upcasts.values() for tag in tags]

    def decode(self, data: bytes) -> Entry[Event]:
        """Today's form of an entry whose checksum has been checked."""
        try:
            if not (data.startswith(self._current_start) or self._is_old_but_unchanged(data)):
                for version in range(_version_of(data), LOG_VERSION):
                    data = self._upcast(data, self._upcasts[version])
            entry: Entry[Event] = self._decode(data)
        except (*_NOT_JSON, LookupError, TypeError) as error:
            raise _why_unreadable(data) from error
        return entry

    def _is_old_but_unchanged(self, data: bytes) -> bool:
        """Most old entries hold no event that changed, and a search is quicker than decoding."""
        for tag in self._changed_tags:
            if tag in data:
                return False
        return data.startswith(self._old_starts)

    def _upcast(self, data: bytes, upcasts: Mapping[str, Upcast]) -> bytes:
        """The entry with the events of the next version."""
        entry = _decode_untyped(data)
        upcast = [
            new
            for old in entry.events
            for new in (upcasts[old["type"]](old) if old["type"] in upcasts else [old])
        ]
        return self.encode(msgspec.structs.replace(entry, events=upcast))


def _version_of(data: bytes) -> int:
    version = _decode_version(data).version
    if version > LOG_VERSION:
        raise NewerEntry(f"has format {version}")
    if version < 1:
        raise UnreadableEntry("has no valid version")
    return version


def _why_unreadable(data: bytes) -> UnreadableEntry:
    """Damage would have broken the checksum, so a well-formed entry holds events that are new."""
    try:
        _decode_untyped(data)
    except _NOT_JSON:
        return UnreadableEntry("is not an entry at all")
    return NewerEntry("holds an event that this release does not know")
