"""Snapshots and read models as they lie in the store's cache.

Each row names the head that it was built from, which its reader checks against the log. Each also
has a checksum over its room, its key, its bytes and this release's formats, so a row that is
damaged, misplaced or from another release reads as missing, and is derived again.
"""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TypeAlias, TypeVar
from zlib import crc32

import msgspec
from msgspec import Struct, msgpack

from gamenight.schemas.base import PlayerId, Timestamp
from gamenight.server.core import snapshot
from gamenight.server.core.chronicle import Chronicle, Period
from gamenight.server.core.entry import LOG_VERSION, stored_events
from gamenight.server.core.game import AnyGame
from gamenight.server.core.read_models import Fact, RoomSummary
from gamenight.server.runtime.timing import Spawn
from gamenight.server.store.cache import Cache
from gamenight.server.store.log import EMPTY, Head, StoreUnavailable

LATEST = "snapshot"
SUMMARY = "summary"
SPARED = "spared"
CHRONICLE = "chronicle"
GATHER_SECONDS = 0.1
"""How long rows wait for others to share a write with."""

Row = TypeVar("Row", bound=Struct)

CommandKey: TypeAlias = tuple[PlayerId | None, str]
"""A command's idempotency key: its seat and its id, since each seat has ids of its own."""


class FactRow(Struct, frozen=True):
    """`previous` is the head of the row before it, so checking one row vouches for all earlier."""

    head: Head
    previous: Head
    fact: Fact


class SummaryRow(Struct, frozen=True):
    head: Head
    summary: RoomSummary


class ChronicleRow(Struct, frozen=True):
    """The chronicle of the first `rounds` rounds, the last of which ended at `head`.

    `evening_head` is that of the latest `EveningRow`.
    """

    head: Head = EMPTY
    rounds: int = 0
    chronicle: Chronicle = Chronicle()
    evening_head: Head = EMPTY


class EveningRow(Struct, frozen=True):
    """`head` is where the next evening's first round ended, since only then is this one final.

    `previous` is the head of the row before it, as in a `FactRow`.
    """

    head: Head
    previous: Head
    evening: Period


class Spared(Struct, frozen=True):
    """A room that looked old at `at`, by a clock that was in doubt."""

    head: Head
    at: Timestamp


class Tally(Struct, frozen=True):
    """How many facts of one kind there are, and the head of the last."""

    count: int = 0
    head: Head = EMPTY


class Spacing(Struct, frozen=True):
    """Where in the log the last snapshots were taken, which decides when the next are."""

    latest_seq: int = 0
    latest_bytes: int = 0
    milestones: int = 0
    milestone_bytes: int = 0
    largest_entry: int = 0


class Snapshot(Struct, frozen=True):
    """A `History` between rounds."""

    head: Head
    at: Timestamp
    log_bytes: int
    recent_commands: tuple[CommandKey, ...]
    tallies: dict[str, Tally]
    spacing: Spacing
    room: bytes = b""


def kind_of(fact_type: type[Fact]) -> str:
    return str(fact_type.__struct_config__.tag)


def fact_key(kind: str, number: int) -> str:
    return f"{kind} {number}"


def evening_key(number: int) -> str:
    return f"evening {number}"


def milestone_key(number: int) -> str:
    return f"snapshot {number}"


class DerivedData:
    """Rows are written in the background. One that fails to be is dropped: no move waits for it."""

    def __init__(self, cache: Cache, games: Mapping[str, AnyGame], spawn: Spawn) -> None:
        self._cache = cache
        self._games = games
        self._spawn = spawn
        self._waiting: dict[str, dict[str, bytes]] = {}
        self._in_flight: dict[str, dict[str, bytes]] = {}
        self._writing = asyncio.Lock()

    def save(self, code: str, rows: Mapping[str, Struct]) -> None:
        if not self._waiting:
            self._spawn(self._write_soon())
        values = self._waiting.setdefault(code, {})
        for key, row in rows.items():
            data = msgpack.encode(row)
            values[key] = self._checksum(code, key, data) + data

    async def load(self, code: str, keys: Sequence[str], kind: type[Row]) -> list[Row | None]:
        unwritten = self._in_flight.get(code, {}) | self._waiting.get(code, {})
        values = zip(keys, await self._cache.get(code, keys), strict=True)
        return [self.decode(code, key, unwritten.get(key, cached), kind) for key, cached in values]

    def decode(self, code: str, key: str, value: bytes | None, kind: type[Row]) -> Row | None:
        if value is None or value[:4] != self._checksum(code, key, value[4:]):
            return None
        return msgpack.decode(value[4:], type=kind)

    async def flush(self) -> None:
        async with self._writing:
            self._in_flight, self._waiting = self._waiting, {}
            if self._in_flight:
                with suppress(StoreUnavailable):
                    await self._cache.put(self._in_flight)
            self._in_flight = {}

    async def _write_soon(self) -> None:
        await asyncio.sleep(GATHER_SECONDS)
        await self.flush()

    def _checksum(self, code: str, key: str, data: bytes) -> bytes:
        return crc32(data, crc32(f"{code} {key}".encode(), self._formats)).to_bytes(4)

    @cached_property
    def _formats(self) -> int:
        games = self._games
        events = [kind.__name__ for g in games.values() for kind in stored_events(g.events)]
        rows = snapshot.shape_of(
            tuple[FactRow, SummaryRow, ChronicleRow, EveningRow, Snapshot, Spared]
        )
        return crc32(msgspec.json.encode([LOG_VERSION, events, rows, snapshot.format_of(games)]))
