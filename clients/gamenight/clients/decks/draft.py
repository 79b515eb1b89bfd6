"""A deck in the making. It does no I/O, and `browser/games/kenneth/deck-draft.js` is its twin.

Whatever is pasted, opened or chosen joins the rows that are there. Each row notes what the latest
addition did to it, so that the addition can be taken back, or read another way, without touching
anything else.
"""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from gamenight.clients.games.kenneth import name_of, roles_of
from gamenight.clients.words import Words
from gamenight.schemas.base import Timestamp
from gamenight.schemas.decks import DeckError, DeckReading, Location
from gamenight.schemas.errors import Error, Refusal
from gamenight.schemas.text import text_key


class Typed(Struct, frozen=True):
    """A row's fields as they were left, half typed."""

    name: str = ""
    roles: str = ""


class Row(Struct, eq=False, omit_defaults=True):
    location: Location
    kept: bool = True
    original: Location | None = None
    """What it was before the host corrected it."""
    latest: Literal["added", "merged", "known"] | None = None
    """What the latest addition did to it, if that named it."""
    unmerged: Location | None = None
    """What it was before the latest addition gave it roles."""
    typed: Typed | None = None


class Addition(Struct, omit_defaults=True):
    warnings: tuple[Error, ...] = ()
    others: tuple[str, ...] = ()
    source: bytes = b""
    """The text or file, for as long as it has `others` readings."""
    wanted: tuple[str, ...] = ()
    """The readings that the host has switched to."""
    alone: bool = False
    """Whether the other rows have made way for it."""


class Draft(Struct, omit_defaults=True):
    room: str
    rows: list[Row] = []
    base: tuple[Location, ...] = ()
    """The room's deck, as it was last seen."""
    addition: Addition | None = None
    typed: Typed | None = None
    """A new row that is not finished."""
    saved_at: Timestamp = 0
    is_fresh: bool = False
    """Whether the rows were begun anew, so that none of them descends from the room's deck."""

    @property
    def locations(self) -> tuple[Location, ...]:
        return tuple(row.location for row in self.rows if row.kept)

    @property
    def ticked_first(self) -> list[Row]:
        """Of two rows with one name, the one in the deck is meant."""
        return sorted(self.rows, key=lambda row: not row.kept)

    @property
    def changed(self) -> bool:
        return self.locations != self.base

    @property
    def revises_base(self) -> bool:
        """Whether this is the room's deck with corrections, and so can be remembered for it."""
        own = {place for place in self.base if not place.builtin}
        leaves_out = any(not r.kept and (r.original or r.location) in own for r in self.rows)
        if leaves_out or self.is_fresh:
            return False
        old = own or self.base
        names = {place.name for row in self.rows for place in (row.location, row.original) if place}
        return 2 * sum(place.name in names for place in old) > len(old)

    @property
    def has_more_than_latest(self) -> bool:
        is_open = self.addition is not None and not self.addition.alone
        return is_open and any(row.kept and not row.latest for row in self.rows)

    def follow(self, deck: tuple[Location, ...]) -> None:
        """Learn the room's deck. It replaces the rows only if they hold no work."""
        if not self.changed and deck != self.base:
            self.rows, self.addition = [Row(location) for location in deck], None
        self.base = deck

    def add(
        self, reading: DeckReading, words: Words, source: bytes = b"", *, alone: bool = False
    ) -> None:
        """`source` is the text or file that was read, where there is one."""
        self._forget_addition()
        if alone:
            self.rows = [row for row in self.rows if not row.location.builtin]
        if alone and not source:
            self._choose(reading.locations)
            return
        # A list may be one that was added before. That must not undo what was done to it since.
        may_repeat = bool(source) and len(reading.locations) > 1
        by_name = {
            key: row for row in self.ticked_first[::-1] for key in _keys(row.location, words)
        }
        corrected = {row.original.name: row for row in self.rows if may_repeat and row.original}
        new = []
        for location in reading.locations:
            if row := corrected.get(location.name):
                _merge(row, _beyond_original(row, location), words)
            elif row := next(filter(None, map(by_name.get, _keys(location, words))), None):
                _merge(row, location, words)
                row.kept = row.kept or not may_repeat
            else:
                new.append(Row(location, latest="added"))
        self._insert(new)
        self.addition = Addition(
            reading.warnings, reading.others, source if reading.others else b""
        )
        if alone:
            self.keep_only_latest()

    def take_back(self) -> None:
        """Undo the latest addition. Rows that the host has corrected since then stay."""
        self.rows = [row for row in self.rows if row.latest != "added" or row.original]
        for row in self.rows:
            row.location = row.unmerged or row.location
        self._forget_addition()

    def reread(self, reading: DeckReading, words: Words, wanted: tuple[str, ...] = ()) -> None:
        """Put another reading of the latest addition in its place."""
        assert self.addition is not None
        source, alone = self.addition.source, self.addition.alone
        left_out = {row.location.name for row in self.rows if row.latest and not row.kept}
        self.take_back()
        self.add(reading, words, source)
        for row in self.rows:
            row.kept = row.kept and row.location.name not in left_out
        self.addition.alone, self.addition.wanted = alone, wanted

    def keep_only_latest(self) -> None:
        """Other built-in rows go, as their deck can bring them back. Own ones are unticked."""
        assert self.addition is not None
        self.addition.alone = True
        self.rows = [row for row in self.rows if row.latest or not row.location.builtin]
        for row in self.rows:
            row.kept = row.kept and bool(row.latest)

    def find(self, name: str, words: Words) -> Row | None:
        return next(
            (row for row in self.ticked_first if text_key(name) in _keys(row.location, words)), None
        )

    def check_name(self, name: str, row: Row | None, words: Words) -> None:
        if self.find(name, words) not in (None, row):
            raise Refusal(DeckError.DUPLICATE, name=name)

    def put(self, row: Row | None, name: str, roles: tuple[str, ...], words: Words) -> Row:
        """Correct a row, or make one. A built-in location stays one while it reads the same."""
        self.check_name(name, row, words)
        if row is None or row not in self.rows:
            self._insert([row := Row(Location(name, roles))])
        elif (name, roles) != _as_read(row.location, words):
            original = row.original or row.location
            is_restored = (name, roles) == _as_read(original, words)
            row.location = original if is_restored else Location(name, roles)
            row.original, row.unmerged = None if is_restored else original, None
        return row

    def remove(self, rows: Iterable[Row]) -> None:
        gone = set(rows)
        self.rows = [row for row in self.rows if row not in gone]

    def clear(self) -> None:
        self.rows, self.addition, self.is_fresh = [], None, True

    def discard(self) -> None:
        self.rows, self.addition, self.typed = [Row(place) for place in self.base], None, None
        self.is_fresh = False

    def toggle_all(self) -> None:
        kept = not self.locations
        for row in self.rows:
            row.kept = kept

    def _choose(self, deck: Sequence[Location]) -> None:
        """Exactly this deck. An own row with one of its names is unticked like any other."""
        chosen = set(deck)
        self.rows = [row for row in self.rows if row.location not in chosen]
        self._insert([Row(location, latest="added") for location in deck])
        self.addition = Addition()
        self.keep_only_latest()

    def _insert(self, new: Sequence[Row]) -> None:
        """The host's own locations go above the built-in ones, where they are seen."""
        own = [at for at, row in enumerate(self.rows, 1) if not row.location.builtin]
        at = len(self.rows) if all(row.location.builtin for row in new) else max(own, default=0)
        self.rows[at:at] = new

    def _forget_addition(self) -> None:
        self.addition = None
        for row in self.rows:
            row.latest = row.unmerged = None


def _merge(row: Row, coming: Location, words: Words) -> None:
    """New roles join the host's own, and take the place of built-in ones."""
    old = row.location
    known = {text_key(role) for role in (*old.roles, *roles_of(old, words))}
    roles = () if coming.builtin else tuple(r for r in coming.roles if text_key(r) not in known)
    if roles:
        row.location = coming if old.builtin else Location(old.name, old.roles + roles)
        row.unmerged = row.unmerged or old
    row.latest = "merged" if row.unmerged else "known"


def _beyond_original(row: Row, coming: Location) -> Location:
    """Without the roles that the row had at first, some of which the host may have removed."""
    had = row.original.roles if row.original else ()
    return Location(row.location.name, tuple(role for role in coming.roles if role not in had))


def _keys(location: Location, words: Words) -> tuple[str, str]:
    """A built-in location is known by its English name, and by the one that the host reads."""
    return text_key(location.name), text_key(name_of(location, words))


def _as_read(location: Location, words: Words) -> tuple[str, tuple[str, ...]]:
    return name_of(location, words), roles_of(location, words)
