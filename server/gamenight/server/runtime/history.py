"""All that a node remembers of one room's log: the fold of it up to some head.

Its size does not depend on the room's age. As it grows it derives snapshots and the rows of the
read models, which depend on the log alone, so every node derives the same ones.
"""

import logging
from collections.abc import Iterable
from typing import Self

from msgspec import DecodeError, Struct
from msgspec.structs import replace

from gamenight.schemas.base import Notice, Timestamp
from gamenight.server.core import snapshot
from gamenight.server.core.change import Change, change_by
from gamenight.server.core.entry import Entry, NewerEntry, UnreadableEntry
from gamenight.server.core.events import GameChosen
from gamenight.server.core.fold import evolve
from gamenight.server.core.game import Event, Work
from gamenight.server.core.read_models import RoomSummary, facts_of, summary_of
from gamenight.server.core.room import Room, empty_room
from gamenight.server.runtime.derived import (
    LATEST,
    SUMMARY,
    CommandKey,
    FactRow,
    Snapshot,
    Spacing,
    SummaryRow,
    Tally,
    fact_key,
    kind_of,
    milestone_key,
)
from gamenight.server.runtime.services import Services
from gamenight.server.store.log import EMPTY, Record

RECENT_COMMANDS = 100
"""How many commands are remembered. An older one is looked up in the log."""
MOST_TOLD = 2000
ENTRIES_TO_A_SNAPSHOT = 100
MILESTONE_BYTES = 128 * 1024
BYTES_TO_A_SLICE = 16 * 1024

_DOES_NOT_FIT = (AssertionError, LookupError, ValueError)
"""How a fold fails on an event that cannot follow the state."""

log = logging.getLogger(__name__)


class History:
    __slots__ = (
        "_services",
        "at",
        "head",
        "log_bytes",
        "recent_commands",
        "room",
        "spacing",
        "tallies",
        "told",
        "unsaved",
    )

    def __init__(self, code: str, services: Services) -> None:
        self.room = empty_room(code, services.games)
        self.head = EMPTY
        self.at: Timestamp = 0
        self.log_bytes = 0
        self.recent_commands: dict[CommandKey, None] = {}
        self.tallies: dict[str, Tally] = {}
        self.spacing = Spacing()
        self.told: list[Notice] = []
        """The notices of the round in play, if it has bots to read them."""
        self.unsaved: dict[str, FactRow | tuple[Snapshot, Room]] = {}
        """A snapshot's room is encoded only when it is saved, as a later one may replace it."""
        self._services = services

    @classmethod
    def restore(cls, code: str, services: Services, saved: Snapshot | None) -> Self:
        """The history as of a snapshot, or else before any entry.

        Whether the log still has the snapshot's head is yet to be checked.
        """
        history = cls(code, services)
        if saved is None:
            return history
        try:
            history.room = snapshot.decode(saved.room, services.games)
        except DecodeError:
            log.exception("A game's state does not fit its types, so its snapshots are of no use.")
            return history
        history.head, history.at, history.log_bytes = saved.head, saved.at, saved.log_bytes
        history.recent_commands = dict.fromkeys(saved.recent_commands)
        history.tallies, history.spacing = dict(saved.tallies), saved.spacing
        return history

    def preview(self, record: Record) -> tuple[Entry[Event], Change]:
        """The entry that follows the head, and what it would change."""
        entry = self._decode(record)
        try:
            return entry, change_by(self.room, entry, record.head.seq)
        except _DOES_NOT_FIT as error:
            raise self._misfit(entry) from error

    def add(
        self, record: Record, entry: Entry[Event], room: Room, notices: tuple[Notice, ...]
    ) -> None:
        """Add a stored entry, given the room that it leads to."""
        before = self.room
        self.head, self.room, self.at = record.head, room, entry.at
        self.log_bytes += len(record.data)
        if entry.id is not None:
            self.recent_commands[entry.by, entry.id] = None
            if len(self.recent_commands) > RECENT_COMMANDS:
                del self.recent_commands[next(iter(self.recent_commands))]
        if room.in_play and room.round and room.round.bots:
            self.told += notices
            del self.told[:-MOST_TOLD]
        if not room.in_play or room.tokens is not before.tokens:
            self._derive_facts(before, entry)
        if not room.in_play:
            self.told = []
            self._derive_snapshot(len(record.data))

    def fold(self, records: Iterable[Record]) -> Work[None]:
        """Add entries that no viewer is shown, which spares working out most of their notices."""
        in_slice = 0
        for record in records:
            if (in_slice := in_slice + len(record.data)) > BYTES_TO_A_SLICE:
                in_slice = 0
                yield
            entry, room, seq = self._decode(record), self.room, record.head.seq
            try:
                for event in entry.events:
                    room = evolve(room, event, seq, entry.at)
                has_bots = room.in_play and room.round and room.round.bots
                notices = change_by(self.room, entry, seq).notices if has_bots else ()
            except _DOES_NOT_FIT as error:
                raise self._misfit(entry) from error
            self.add(record, entry, room, notices)

    def summary(self) -> RoomSummary:
        return summary_of(self.room, self.at, self.log_bytes)

    def save(self, *, is_latest: bool = True) -> None:
        """Have the rows that were derived since the last call written to the cache.

        A history that has been rewound is not the latest, and must not replace the room's snapshot
        and summary with older ones.
        """
        rows: dict[str, Struct] = {}
        for key, row in self.unsaved.items():
            if isinstance(row, FactRow):
                rows[key] = row
            elif is_latest or key != LATEST:
                rows[key] = replace(row[0], room=snapshot.encode(row[1]))
        if is_latest:
            rows[SUMMARY] = SummaryRow(self.head, self.summary())
        self.unsaved = {}
        self._services.derived.save(self.room.code, rows)

    def _decode(self, record: Record) -> Entry[Event]:
        if record.head != self.head.then(record.data):
            raise UnreadableEntry("is missing, or has a wrong checksum")
        return self._services.codec.decode(record.data)

    def _misfit(self, entry: Entry[Event]) -> UnreadableEntry:
        for event in entry.events:
            if isinstance(event, GameChosen) and event.game not in self.room.games:
                return NewerEntry("chooses a game that this release does not have")
        return UnreadableEntry("does not fit the entries before it")

    def _derive_facts(self, before: Room, entry: Entry[Event]) -> None:
        for fact in facts_of(before, entry, self.head.seq, self.room):
            kind = kind_of(type(fact))
            tally = self.tallies.get(kind, Tally())
            self.tallies[kind] = Tally(tally.count + 1, self.head)
            self.unsaved[fact_key(kind, tally.count + 1)] = FactRow(self.head, tally.head, fact)

    def _derive_snapshot(self, entry_bytes: int) -> None:
        """Take a snapshot when a round ends, and now and then while the room stays between rounds.

        The latest replaces the one before, but a few are kept as milestones, from which the past
        can be folded again. A large deck makes large snapshots, so they are then further apart.
        """
        spacing, seq = self.spacing, self.head.seq
        if entry_bytes > spacing.largest_entry:
            spacing = self.spacing = replace(spacing, largest_entry=entry_bytes)
        is_due = self.room.round_step == seq or seq - spacing.latest_seq >= ENTRIES_TO_A_SNAPSHOT
        is_worth_it = self.log_bytes - spacing.latest_bytes >= spacing.largest_entry // 4
        if not (is_due and is_worth_it and snapshot.can_encode(self.room)):
            return
        keys = [LATEST]
        spacing = replace(spacing, latest_seq=seq, latest_bytes=self.log_bytes)
        gap = max(MILESTONE_BYTES, 8 * spacing.largest_entry)
        if self.log_bytes - spacing.milestone_bytes >= gap:
            number = spacing.milestones + 1
            spacing = replace(spacing, milestones=number, milestone_bytes=self.log_bytes)
            keys.append(milestone_key(number))
        self.spacing = spacing
        commands, tallies = tuple(self.recent_commands), dict(self.tallies)
        taken = Snapshot(self.head, self.at, self.log_bytes, commands, tallies, spacing)
        self.unsaved |= dict.fromkeys(keys, (taken, self.room))
