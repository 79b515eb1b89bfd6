"""Reading CSV, TSV and Markdown tables: one location to a row or a column, then its roles."""

import re

from gamenight.schemas.decks import MAX_ROLES, DeckError
from gamenight.server.games.kenneth.decks import cells, headings, labels, layout
from gamenight.server.games.kenneth.decks.draft import Draft, Row
from gamenight.server.games.kenneth.decks.labels import placeness, says
from gamenight.server.games.kenneth.decks.lines import Line
from gamenight.server.games.kenneth.decks.writing import unguarded

Grid = list[tuple[Line, list[str]]]

_LINES_SEARCHED = 10
_COLUMNS_SEARCHED = 100
_USUAL_HEIGHT = 13  # Of a column that holds a location and its roles.
_OTHER_SEPARATORS = re.compile(r"[,;\t]\S|[,;:].*[,;]")


def read_headed_table(lines: list[Line], draft: Draft) -> bool:
    """Read the table if a row labels its columns, which also settles its delimiter."""
    for header, mark in ((h, m) for h in lines[:_LINES_SEARCHED] for m in layout.DELIMITERS):
        parts = (header.indent + header.text).split(mark, _COLUMNS_SEARCHED)
        heads = {n: cell for n, part in enumerate(parts) if (cell := cells.unwrapped(part))}
        roles = [n for n in heads if says(labels.ROLES, heads[n])]
        name = labels.naming([*heads.values()])
        if not name or mark not in header.text or layout.COLON.search(heads[min(heads)][:-1]):
            continue
        if roles:
            break
        if header is lines[0] and says(labels.LOCATION, heads[min(heads)]):
            read_bare_table(lines, mark, draft)
            return True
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
        rest = [cell for n, cell in enumerate(row) if n != at and n not in others]
        _add(draft, line, "".join(row[at : at + 1]), *rest)
    _gather_roles(draft, share_a_cell=len(roles) == 1 and not heads[roles[0]][-1].isdigit())
    return True


def read_bare_table(lines: list[Line], delimiter: str, draft: Draft) -> None:
    for line in (line for line in lines if line.heading):
        draft.skip(line.number, line.text)
    grid = _grid([line for line in lines if not line.heading], delimiter)
    for line, names in _upright(_without_margin(grid), draft):
        _add(draft, line, *names)
    if not _drop_header(draft):
        headings.drop_title(draft, lines)
    split = [row for row in draft.rows if row.roles]
    lists = sum(len(cells.split_roles(row.roles[0])) > 1 for row in split)
    _gather_roles(draft, share_a_cell=lists > len(split) / 2)
    for row in draft.rows:
        if not row.roles and _OTHER_SEPARATORS.search(row.name[:60]):
            draft.warn(DeckError.KEPT_WHOLE, row.line.number, text=row.name)
    # Lines such as "Paris, France" may be names and nothing more.
    if split and all(r.line.text.strip() == ", ".join([r.name, *r.roles[:1]]) for r in split):
        if draft.choose("split", "split", "whole") == "split":
            draft.warn(DeckError.SPLIT, split[0].line.number, name=split[0].name)
        else:
            draft.rows = [Row(row.line.text, line=row.line) for row in draft.rows]


def _grid(lines: list[Line], delimiter: str) -> Grid:
    numbered = {line.number: line for line in lines}
    texts = {n: ("" if line.marker else line.indent) + line.text for n, line in numbered.items()}
    return [(numbered[n], row) for n, row in cells.table_rows(texts, delimiter)]


def _add(draft: Draft, line: Line, name: str, *roles: str) -> None:
    if name or any(roles):
        draft.rows.append(Row(unguarded(name), [unguarded(role) for role in roles if role], line))


def _without_margin(grid: Grid) -> Grid:
    """The locations come after any empty columns, and after one of row numbers."""
    starts = [(next(n for n, cell in enumerate(row) if cell), row) for _, row in grid]
    wide = [(n, row) for n, row in starts if any(row[n + 1 :])]
    first = min((n for n, _ in wide or starts), default=0)
    numbered = len(wide) > 1 and all(re.fullmatch(r"[0-9]{1,3}\.?", row[first]) for _, row in wide)
    first += numbered and int(wide[0][1][first].rstrip(".")) <= 1
    return [(line, row[first:] if any(row[first:]) else [max(row, key=len)]) for line, row in grid]


def _upright(grid: Grid, draft: Draft) -> Grid:
    """Locations in columns hang from the top row, with no gaps, and it sounds more like places."""
    start = next((n for n, (_, row) in enumerate(grid) if any(row[1:])), len(grid))
    if not 1 < len(rows := [row for _, row in grid[start:]]) <= MAX_ROLES + 1:
        return grid
    every = [["".join(row[n : n + 1]) for row in rows] for n in range(max(map(len, rows)))]
    columns = [column for column in every if any(column)]
    across, down = placeness([column[0] for column in columns[1:]]), placeness(columns[0][1:])
    heights = [sum(map(bool, column)) for column in columns]
    hanging = sum(heights) > 4 and all(all(c[:n]) for c, n in zip(columns, heights, strict=True))
    ragged = min(len(columns), len(rows)) > 2 and heights != sorted(heights, reverse=True)
    labelled = all(says(labels.ONLY_ROLES, cell) for cell in columns[0][1:])
    likely = labelled or (hanging and (down < 0 < across or (ragged and across >= down)))
    headed = labels.are_numbered(rows[0][1:]) or any("," in cell for cell in rows[1])
    fair = across > down or (across == down and 2 < len(rows) <= _USUAL_HEIGHT and not headed)
    if not (likely or (hanging and fair) or {"rows", "columns"} & {*draft.wanted}):
        return grid
    turned = draft.choose("columns" if likely else "rows", "rows", "columns") == "columns"
    line = grid[start][0]
    draft.warn(DeckError.READ_AS_COLUMNS if turned else DeckError.READ_AS_ROWS, line.number)
    return grid[:start] + [(line, column) for column in columns] if turned else grid


def _drop_header(draft: Draft) -> bool:
    """Skip down to a row such as "Sahne, Görev 1, Görev 2", unless the next looks the same."""
    wide = [row for row in draft.rows if row.roles][:2]
    labelled = [all(says(labels.ONLY_ROLES, role) for role in row.roles) for row in wide]
    if labelled == [True, False] and says(labels.ONLY_ROLES, wide[0].name):
        raise wide[0].line.refusal(DeckError.NO_LOCATION)
    sure = labelled == [True, False] or any(says(labels.LOCATION, r.name) for r in draft.rows[:1])
    if not sure and [labels.are_numbered(row.roles) for row in wide] != [True, False]:
        return False
    top = draft.rows[: draft.rows.index(wide[0]) + 1 if wide else 1]
    is_header = sure or (len(draft.rows) > 2 and placeness([top[-1].roles[0].rstrip(" #1")]) >= 0)
    headings.drop_top(draft, top if is_header else top[:1], likely=is_header)
    return True


def _gather_roles(draft: Draft, *, share_a_cell: bool) -> None:
    """With one role to a row, a blank location means the one above. Elsewhere it is a mistake."""
    rows, draft.rows = draft.rows, []
    if share_a_cell and all(len(row.roles) <= 1 for row in rows):
        for row in rows:
            row.roles = cells.split_roles("".join(row.roles))
    one_role_to_a_row = all(len(row.roles) <= 1 for row in rows)
    for row in rows:
        if row.name:
            draft.rows.append(row)
        elif draft.rows and one_role_to_a_row:
            draft.rows[-1].roles += row.roles
        else:
            raise row.line.refusal(DeckError.NO_LOCATION)
