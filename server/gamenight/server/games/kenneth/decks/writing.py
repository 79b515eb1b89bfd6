"""A deck as a CSV file that opens in a spreadsheet as text and reads back unchanged."""

from collections.abc import Sequence

from gamenight.schemas.decks import Location
from gamenight.server.games.kenneth.decks.guards import guarded


def deck_csv(locations: Sequence[Location]) -> bytes:
    width = max([1, *(len(location.roles) for location in locations)])
    rows = [["Location", *(f"Role {number}" for number in range(1, width + 1))]]
    # A quoted name is never taken for a bullet or a heading. Roles are quoted only where they
    # must be, or a large deck would outgrow the size limit on its way back.
    rows += [[_quoted(place.name), *map(_cell, place.roles)] for place in locations]
    # Without the byte order mark, Excel reads the file as Windows-1252.
    return "".join(",".join(row) + "\r\n" for row in rows).encode("utf-8-sig")


def _cell(name: str) -> str:
    return _quoted(name) if any(mark in name for mark in ',;"') else guarded(name)


def _quoted(name: str) -> str:
    return '"' + guarded(name).replace('"', '""') + '"'
