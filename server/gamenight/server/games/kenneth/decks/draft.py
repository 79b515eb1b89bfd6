"""What a reader has understood so far, and how that becomes a deck within the limits."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from gamenight.schemas.decks import DeckError, DeckReading, Location
from gamenight.schemas.errors import Error, Refusal
from gamenight.schemas.text import text_key
from gamenight.server.games.kenneth.decks.limits import check_count, excerpt, tidied
from gamenight.server.games.kenneth.decks.lines import Line

MAX_WARNINGS = 20
# A separator that was not split at, half a pair of brackets, or a key such as "place.bank.role1".
_STRUCTURE = r"\w(?: / |=| ?\| ?)\w|^[^][]*+]|\[[^][]*+$|[a-z]\.[a-z ]{3,}+\.[a-z]"


@dataclass(eq=False)
class Row:
    """A location as the file has it. The rows below it may be its roles, or a group's locations."""

    name: str
    roles: list[str] = field(default_factory=list)
    line: Line = field(default_factory=Line)
    below: list["Row"] = field(default_factory=list)

    def descendants(self) -> list["Row"]:
        return [row for child in self.below for row in (child, *child.descendants())]


@dataclass
class Draft:
    wanted: Collection[str] = ()
    is_part: bool = False  # Of a deck that is being edited, so one location is enough.
    rows: list[Row] = field(default_factory=list)
    warnings: list[Error] = field(default_factory=list)
    readings: dict[str, bool] = field(default_factory=dict)  # Whether each fair one was taken.

    def choose(self, likely: str, *fair: str) -> str:
        """One of the fair readings: that which is wanted or already taken, or else the likely."""
        taken = next((n for n in fair if n in self.wanted or self.readings.get(n)), likely)
        self.readings |= {name: name == taken for name in fair}
        return taken

    def warn(self, code: DeckError, line: int, **details: str) -> None:
        shown: dict[str, str | int] = {key: excerpt(text) for key, text in details.items()}
        self.warnings.append(Error(code.value, details=shown | {"line": line} if line else shown))

    def skip(self, line: int, text: str) -> None:
        self.warn(DeckError.SKIPPED, line, text=text)

    def finished(self) -> DeckReading:
        for name in (name for name in self.wanted if not self.readings.get(name)):
            raise Refusal(DeckError.NO_SUCH_READING, name=excerpt(name))
        groups: dict[str, list[Row]] = {}
        for row in self.rows:
            groups.setdefault(text_key(row.name), []).append(row)
        locations = tuple(self._merged(*rows) for rows in groups.values())
        check_count(len(locations), is_part=self.is_part)
        distinct = {(each.code, *each.details.values()): each for each in self.warnings}
        warnings = sorted(distinct.values(), key=lambda warning: warning.details.get("line", 0))
        if (more := len(warnings) - MAX_WARNINGS) > 0:
            warnings[-more:] = [Error(DeckError.MORE_WARNINGS.value, details={"count": more})]
        return DeckReading(locations, tuple(warnings))

    def _merged(self, first: Row, *repeats: Row) -> Location:
        """One location from all the rows that name it."""
        roles = tuple(role for row in (first, *repeats) for role in row.roles)
        try:
            location, repeated_roles = tidied(Location(first.name, roles))
        except Refusal as refusal:
            refusal.details |= {"line": first.line.number} if first.line.number else {}
            raise
        if repeats:
            self.warn(DeckError.REPEATED_LOCATION, repeats[0].line.number, name=location.name)
        for role in () if repeats else repeated_roles:
            self.warn(DeckError.REPEATED_ROLE, first.line.number, name=location.name, role=role)
        # Whatever the format, names that were not quoted should hold no more of its structure.
        doubt = re.compile(_STRUCTURE if roles else f"{_STRUCTURE}|[,;，；、]")
        odd = next(filter(doubt.search, (location.name, *location.roles)), None)
        if odd and not first.line.text.startswith(('"', "“", "„", "”")):
            self.warn(DeckError.KEPT_WHOLE, first.line.number, text=odd)
        return location
