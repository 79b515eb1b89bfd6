"""All that a node remembers of one room's log. It is a cache, and can be dropped at any moment."""

from collections.abc import Iterable
from typing import Self

from gamenight.schemas.base import PlayerId, Timestamp
from gamenight.server.core.change import Change, change_by
from gamenight.server.core.entry import Entry, UnreadableEntry
from gamenight.server.core.game import Event, Work
from gamenight.server.core.replay import FinishedRound
from gamenight.server.core.room import Room, empty_room, evolve
from gamenight.server.runtime.services import Services
from gamenight.server.runtime.timing import pace
from gamenight.server.store.log import EMPTY, Head, Record

PAGE = 1000
"""The most entries in one read."""

BYTES_TO_A_SLICE = 32_768

_DOES_NOT_FIT = (AssertionError, LookupError, ValueError)
"""How a fold fails on an event that cannot follow the state."""


class History:
    __slots__ = ("_commands", "_round_began", "_services", "at", "finished", "head", "room")

    def __init__(self, code: str, services: Services) -> None:
        self.room = empty_room(code, services.games)
        self.head = EMPTY
        self.at: Timestamp = 0
        self.finished: list[tuple[FinishedRound, Head]] = []
        self._services = services
        self._commands: set[str] = set()
        self._round_began = (self.room, 0)

    @classmethod
    async def load(cls, code: str, services: Services) -> Self:
        """Fold a room's whole log."""
        history = cls(code, services)
        while (records := await history.read_on()) is not None:
            await pace(history._fold(records))
            if len(records) < PAGE:
                return history
        return await cls.load(code, services)

    async def read_on(self) -> list[Record] | None:
        """A page of what follows the head, or None if the log no longer has that head."""
        read = self._services.store.read
        if self.head == EMPTY:
            return await read(self.room.code, 1, PAGE)
        records = await read(self.room.code, self.head.seq, PAGE + 1)
        return records[1:] if records and records[0].head == self.head else None

    def has(self, by: PlayerId | None, command_id: str) -> bool:
        """Whether the command has taken effect. Each seat has ids of its own."""
        return f"{by} {command_id}" in self._commands

    def preview(self, record: Record) -> tuple[Entry[Event], Change]:
        """The entry that follows the head, and what it would change."""
        entry = self._next_entry(record)
        try:
            return entry, change_by(self.room, entry, record.head.seq)
        except _DOES_NOT_FIT as error:
            raise UnreadableEntry("it does not fit the entries before it") from error

    def add(self, head: Head, entry: Entry[Event], room: Room) -> None:
        """Add a stored entry, given the room that it leads to."""
        if entry.id is not None:
            self._commands.add(f"{entry.by} {entry.id}")
        if room.round_step == head.seq:
            self._bookmark(head, entry, room)
        self.head, self.room, self.at = head, room, entry.at

    def _next_entry(self, record: Record) -> Entry[Event]:
        if record.head != self.head.then(record.data):
            raise UnreadableEntry("it is missing, or its checksum is wrong")
        return self._services.codec.decode(record.data)

    def _fold(self, records: Iterable[Record]) -> Work[None]:
        """Add entries without working out what to tell anyone about them."""
        in_slice = 0
        for record in records:
            if (in_slice := in_slice + len(record.data)) > BYTES_TO_A_SLICE:
                in_slice = 0
                yield
            entry, room = self._next_entry(record), self.room
            try:
                for event in entry.events:
                    room = evolve(room, event, record.head.seq, entry.at)
            except _DOES_NOT_FIT as error:
                raise UnreadableEntry("it does not fit the entries before it") from error
            self.add(record.head, entry, room)

    def _bookmark(self, head: Head, entry: Entry[Event], room: Room) -> None:
        if not self.room.in_play:
            self._round_began = (self.room, head.seq)
        if not room.in_play:
            finished = FinishedRound(*self._round_began, room, entry.events[-1], entry.at)
            self.finished.append((finished, head))
