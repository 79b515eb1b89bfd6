"""What a reader has understood so far, and how that becomes a deck within the limits."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from gamenight.schemas.decks import MAX_LOCATIONS, DeckError, DeckReading, Location
from gamenight.schemas.errors import Error, Refusal
from gamenight.schemas.text import text_key
from gamenight.server.games.kenneth.decks.limits import check_count, clean_name, excerpt, tidied

MAX_WARNINGS = 20


@dataclass
class Row:
    """A location as the file has it. JSON's rows have no line."""

    line: int | None
    name: str
    roles: list[str] = field(default_factory=list)


@dataclass
class Draft:
    rows: list[Row] = field(default_factory=list)
    warnings: list[Error] = field(default_factory=list)

    def warn(self, code: DeckError, line: int | None, **details: str | int) -> None:
        self.warnings.append(Error(code.value, details=details | _place(line)))

    def skip(self, line: int | None, text: str) -> None:
        self.warn(DeckError.SKIPPED, line, text=excerpt(text))

    def finished(self) -> DeckReading:
        locations = tuple(self._merged(rows) for rows in self._rows_by_location())
        check_count(len(locations))
        distinct = {(each.code, *each.details.values()): each for each in self.warnings}
        warnings = sorted(distinct.values(), key=lambda warning: warning.details.get("line", 0))
        if (more := len(warnings) - MAX_WARNINGS) > 0:
            rest = Error(DeckError.MORE_WARNINGS.value, details={"count": more})
            warnings[MAX_WARNINGS:] = [rest]
        return DeckReading(locations, tuple(warnings))

    def _rows_by_location(self) -> list[list[Row]]:
        groups: dict[str, list[Row]] = {}
        for row in self.rows:
            groups.setdefault(text_key(row.name), []).append(row)
            if len(groups) > MAX_LOCATIONS:
                check_count(len(groups))
        return list(groups.values())

    def _merged(self, rows: Sequence[Row]) -> Location:
        """One location from all the rows that name it."""
        first, *repeats = rows
        roles = tuple(role for row in rows for role in row.roles)
        with _at(first.line):
            name = clean_name(first.name)
            location, repeated_roles = tidied(Location(name, roles))
        if repeats:
            self.warn(DeckError.REPEATED_LOCATION, repeats[0].line, name=name)
        else:
            for role in repeated_roles:
                self.warn(DeckError.REPEATED_ROLE, first.line, name=name, role=role)
        return location


def _place(line: int | None) -> dict[str, str | int]:
    return {} if line is None else {"line": line}


@contextmanager
def _at(line: int | None) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        refusal.details |= _place(line)
        raise
