"""Finding a table's header row, which settles its delimiter and what each column holds."""

from collections.abc import Sequence
from dataclasses import dataclass

from gamenight.server.games.kenneth.decks import labels
from gamenight.server.games.kenneth.decks.cells import unwrapped
from gamenight.server.games.kenneth.decks.layout import COLON, DELIMITERS
from gamenight.server.games.kenneth.decks.lines import Line

_LINES_SEARCHED = 10
_COLUMNS_SEARCHED = 100


@dataclass(frozen=True)
class Header:
    line: Line
    delimiter: str
    name_column: int
    other_columns: dict[int, str]
    """The labels of the columns that hold neither the location nor roles."""
    roles_share_a_cell: bool
    labels_roles: bool = True


def find_header(lines: Sequence[Line]) -> Header | None:
    for index, line in enumerate(lines[:_LINES_SEARCHED]):
        for delimiter in DELIMITERS:
            if delimiter in line.text and (header := _header(line, delimiter, first=index == 0)):
                return header
    return None


def _header(line: Line, delimiter: str, *, first: bool) -> Header | None:
    parts = (line.indent + line.text).split(delimiter, _COLUMNS_SEARCHED)
    cells = {column: cell for column, part in enumerate(parts) if (cell := unwrapped(part))}
    names = [column for column, cell in cells.items() if labels.names_location(cell)]
    roles = [column for column, cell in cells.items() if labels.names_roles(cell)]
    if roles:
        names = names or [column for column, cell in cells.items() if labels.names_name(cell)]
    if not names or COLON.search(cells[min(cells)].rstrip(":")):
        return None
    if roles:
        others = {n: cell for n, cell in cells.items() if n != names[0] and n not in roles}
        shared = len(roles) == 1 and not cells[roles[0]][-1].isdigit()
        return Header(line, delimiter, names[0], others, shared)
    # With no label for roles, only "Location" in the very first cell makes a header.
    if first and names[0] == min(cells):
        return Header(line, delimiter, names[0], {}, roles_share_a_cell=False, labels_roles=False)
    return None
