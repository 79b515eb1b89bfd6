"""A deck as a CSV file that opens in a spreadsheet as text and reads back unchanged."""

import re
from collections.abc import Sequence

from gamenight.schemas.decks import Location

# An apostrophe makes a spreadsheet take a cell for text, not a formula, number or date. It goes
# after a semicolon too, since much of Europe's Excel starts a new cell there.
_FORMULA_START = r"""(?=['" ]*+[-=+@－＝＋＠])"""
_NUMBER = r"(?='*+[0-9][-0-9.,:/%eE ]*+$)"
_NEEDS_GUARD = re.compile(rf"(?:^|(?<=;)){_FORMULA_START}|^{_NUMBER}")
_GUARD = re.compile(rf"(?:^|(?<=;))'{_FORMULA_START}|^'{_NUMBER}")


def deck_csv(locations: Sequence[Location]) -> bytes:
    width = max([1, *(len(location.roles) for location in locations)])
    rows = [["Location", *(f"Role {number}" for number in range(1, width + 1))]]
    # A quoted name is never taken for a bullet or a heading. Roles are quoted only where they
    # must be, or a large deck would outgrow the size limit on its way back.
    rows += [[_cell(place.name, quoted=True), *map(_cell, place.roles)] for place in locations]
    # Without the byte order mark, Excel reads the file as Windows-1252.
    return "".join(",".join(row) + "\r\n" for row in rows).encode("utf-8-sig")


def unguarded(cell: str) -> str:
    """The name in a cell. An apostrophe that guards nothing, as in "'90s disco", stays."""
    return cell[2:-1] if re.fullmatch(r'="[^"]*+"', cell) else _GUARD.sub("", cell)


def _cell(name: str, *, quoted: bool = False) -> str:
    text = _NEEDS_GUARD.sub("'", name)
    return '"' + text.replace('"', '""') + '"' if quoted or re.search('[,;"]', name) else text
