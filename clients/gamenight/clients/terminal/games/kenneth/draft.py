"""A deck in the making: locations gathered from anywhere, some of them left out."""

from collections.abc import Iterable
from dataclasses import dataclass

from gamenight.schemas.decks import Location
from gamenight.schemas.text import text_key


@dataclass
class Line:
    location: Location
    kept: bool = True


class Draft:
    def __init__(self) -> None:
        self.lines: list[Line] = []

    @property
    def kept(self) -> tuple[Location, ...]:
        return tuple(line.location for line in self.lines if line.kept)

    @property
    def own(self) -> tuple[Location, ...]:
        """Those that no built-in deck could bring back."""
        return tuple(line.location for line in self.lines if not line.location.builtin)

    def add(self, locations: Iterable[Location]) -> list[Location]:
        """Add what is new, and return the duplicates. One that was left out is put in afresh."""
        known = {text_key(line.location.name): line for line in self.lines}
        duplicates = []
        for location in locations:
            line = known.get(text_key(location.name))
            if line is None:
                self.lines.append(Line(location))
            elif line.kept:
                duplicates.append(location)
            else:
                line.location, line.kept = location, True
        return duplicates

    def toggle_all(self) -> None:
        kept = not self.kept
        for line in self.lines:
            line.kept = kept
