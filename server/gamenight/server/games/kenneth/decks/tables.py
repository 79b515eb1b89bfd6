"""Reading CSV, TSV and Markdown tables: one location to a row or a column, then its roles."""

import re
from itertools import product, zip_longest

from gamenight.schemas.deck_csv import unguarded
from gamenight.schemas.decks import MAX_ROLES, DeckError
from gamenight.server.games.kenneth.decks import cells, headings, labels, layout
from gamenight.server.games.kenneth.decks.draft import Draft, Row
from gamenight.server.games.kenneth.decks.labels import placeness, says
from gamenight.server.games.kenneth.decks.lines import Line

Grid = list[tuple[Line, list[str]]]

_LINES_SEARCHED = 10
_COLUMNS_SEARCHED = 100


def read_headed_table(lines: list[Line], draft: Draft) -> bool:
    """Read the table if a row labels its columns, which also settles its delimiter."""
    for header, mark in product(lines[:_LINES_SEARCHED], layout.DELIMITERS):
        parts = (header.indent + header.text).split(mark, _COLUMNS_SEARCHED)
        heads = {n: cell for n, part in enumerate(parts) if (cell := cells.unwrapped(part))}
        roles = [n for n in heads if says(labels.ROLES, heads[n])]
        name = labels.naming([*heads.values()])
        if name and roles and len(heads) > 1 and not layout.COLON.search(heads[min(heads)][:-1]):
            break
    else:
        return False
    at = min(n for n in heads if heads[n] == name)
    for line in lines[: lines.index(header)]:
        draft.skip(line.number, line.text.strip(mark))
    for column in (others := sorted(heads.keys() - {at, *roles})):
        draft.warn(DeckError.SKIPPED_COLUMN, header.number, text=heads[column])
    # Two files joined into one have the header twice.
    body = [line for line in lines[lines.index(header) :] if line.text != header.text]
    for line, row in _grid(body, mark):
        rest = [cell for n, cell in enumerate(row) if cell and n != at and n not in others]
        draft.rows.append(Row("".join(row[at : at + 1]), rest, line))
    _gather_roles(draft, share_a_cell=len(roles) == 1 and not heads[roles[0]][-1].isdigit())
    return True


def read_bare_table(lines: list[Line], delimiter: str, draft: Draft) -> None:
    for line in (line for line in lines if line.heading):
        draft.skip(line.number, line.text)
    grid = _grid([line for line in lines if not line.heading], delimiter)
    for line, (name, *roles) in _upright(_without_margin(grid), draft):
        draft.rows.append(Row(name, [role for role in roles if role], line))
    _drop_header(draft, lines)
    split = [row for row in draft.rows if row.roles]
    lists = sum(len(cells.split_roles(row.roles[0])) > 1 for row in split)
    _gather_roles(draft, share_a_cell=lists > len(split) / 2)
    # Lines such as "Paris, France" may be names and nothing more.
    if split and all(r.line.text.strip() == ", ".join([r.name, *r.roles[:1]]) for r in split):
        if draft.choose("split", "split", "whole") == "split":
            draft.warn(DeckError.SPLIT, split[0].line.number, name=split[0].name)
        else:
            draft.rows = [Row(row.line.text, line=row.line) for row in draft.rows]


def _grid(lines: list[Line], delimiter: str) -> Grid:
    """The rows. Python's `csv` drops the quotation marks from `"Joe" the cook` without a word."""
    numbered = {line.number: line for line in lines}
    texts = {n: ("" if line.marker else line.indent) + line.text for n, line in numbered.items()}
    text = "".join(texts.get(n, "") + "\n" for n in range(1, max(texts, default=0) + 1))
    ends = re.escape(delimiter) + r"\n"
    padding = rf"[^\S{ends}]*+"
    quoted_cell, bare_cell = f"{padding}(=?{cells.QUOTED}){padding}", f"([^{ends}]*+)"
    grid, row, start, number = [], [], 1, 1  # The row begins on line `start`, the cell on `number`.
    for quoted, bare, end in re.findall(f"(?:{quoted_cell}|{bare_cell})([{ends}])", text):
        if bare.lstrip().startswith('"') and bare.count('"') % 2:
            raise numbered[number].refusal(DeckError.OPEN_QUOTE)
        row.append(unguarded((cells.unwrapped(quoted) if quoted else bare).strip()))
        number += (quoted + end).count("\n")  # A quoted cell may span several lines.
        if end == "\n":
            grid += [(numbered[start], row)] if any(row) else []
            row, start = [], number
    return grid


def _without_margin(grid: Grid) -> Grid:
    """The locations come after any empty columns, and after one of row numbers."""
    starts = [(next(n for n, cell in enumerate(row) if cell), row) for _, row in grid]
    wide = [(n, row) for n, row in starts if any(row[n + 1 :])]
    first = min((n for n, _ in wide or starts), default=0)
    numbered = len(wide) > 1 and all(re.fullmatch(r"[0-9]{1,3}\.?", row[first]) for _, row in wide)
    first += numbered and int(wide[0][1][first].rstrip(".")) <= 1
    return [(line, row[first:] if any(row[first:]) else [max(row, key=len)]) for line, row in grid]


def _upright(grid: Grid, draft: Draft) -> Grid:
    """The table with a location to each row, turned if it has one to each column."""
    start = next((n for n, (_, row) in enumerate(grid) if any(row[1:])), len(grid))
    if not 1 < len(rows := [row for _, row in grid[start:]]) <= MAX_ROLES + 1:
        return grid
    columns = [list(column) for column in zip_longest(*rows, fillvalue="") if any(column)]
    if not (likely := _likelier_way(columns)) and not {"rows", "columns"} & {*draft.wanted}:
        return grid
    turned, line = draft.choose(likely or "rows", "rows", "columns") == "columns", grid[start][0]
    draft.warn(DeckError.READ_AS_COLUMNS if turned else DeckError.READ_AS_ROWS, line.number)
    return grid[:start] + [(line, column) for column in columns] if turned else grid


def _likelier_way(columns: list[list[str]]) -> str | None:
    """Whether rows or columns are likelier to be locations, or None if only rows can be."""
    top, side = [column[0] for column in columns[1:]], columns[0][1:]
    if len(side) > 1 and all(says(labels.ONLY_ROLES, cell) for cell in side):
        return "columns"
    heights = [sum(map(bool, column)) for column in columns]
    if sum(heights) < 5 or not all(all(c[:n]) for c, n in zip(columns, heights, strict=True)):
        return None  # Roles hang from their location with no gaps.
    across, down = placeness(top), placeness(side)
    # Rows fill up from the left, so their columns never grow taller to the right.
    ragged = len(top) > 1 and len(side) > 1 and heights != sorted(heights, reverse=True)
    if down < 0 < across or (ragged and across >= down):
        return "columns"
    headed = labels.are_numbered(top) or any("," in column[1] for column in columns)
    unknown = down <= 0 and len(side) > 1 and not headed
    return "rows" if across > down or unknown else None


def _drop_header(draft: Draft, lines: list[Line]) -> None:
    """Skip down to a row such as "Sahne, Görev 1, Görev 2", unless the next looks the same."""
    wide = [row for row in draft.rows if row.roles][:2]
    labelled = [all(says(labels.ONLY_ROLES, r) for r in row.roles) for row in wide] == [True, False]
    numbered = [labels.are_numbered(row.roles) for row in wide] == [True, False]
    if labelled and says(labels.ONLY_ROLES, wide[0].name):
        raise wide[0].line.refusal(DeckError.NO_LOCATION)
    top = draft.rows[: draft.rows.index(wide[0]) + 1 if wide else 1]
    likely = labelled or (len(top) == 1 and says(labels.LOCATION, top[0].name))
    # A header in an unknown language sounds neither like people nor like a place.
    cast = [role[:-1].rstrip(" #") if numbered else role for row in top for role in row.roles]
    odd = len(draft.rows) > 2 and placeness(cast) >= 0 >= placeness([top[-1].name])
    likely |= numbered and odd
    if likely or (len({row.line for row in wide}) > len(top) == 1 and (numbered or odd)):
        return headings.drop_top(draft, top, "skip-top" if likely else "keep-top")
    return headings.drop_title(draft, lines)


def _gather_roles(draft: Draft, *, share_a_cell: bool) -> None:
    """With one role to a row, a blank location means the one above. Elsewhere it is a mistake."""
    rows, draft.rows = draft.rows, []
    narrow = all(len(row.roles) <= 1 for row in rows)
    for row in rows:
        roles = cells.split_roles("".join(row.roles)) if share_a_cell and narrow else row.roles
        if row.name:
            draft.rows.append(Row(row.name, roles, row.line))
        elif draft.rows and narrow and len(roles) <= 1:
            draft.rows[-1].roles += roles
        elif roles:
            raise row.line.refusal(DeckError.NO_LOCATION)
