"""Reading CSV, TSV and Markdown tables: one location to a row, and its roles after it."""

import re
from collections.abc import Sequence
from itertools import islice

from gamenight.schemas.decks import DeckError
from gamenight.schemas.errors import Refusal
from gamenight.server.games.kenneth.decks import labels
from gamenight.server.games.kenneth.decks.cells import split_roles, table_rows
from gamenight.server.games.kenneth.decks.draft import Draft, Row
from gamenight.server.games.kenneth.decks.guards import unguarded
from gamenight.server.games.kenneth.decks.header import Header
from gamenight.server.games.kenneth.decks.limits import excerpt
from gamenight.server.games.kenneth.decks.lines import Line
from gamenight.server.games.kenneth.decks.titles import drop_title

_ROW_NUMBER = re.compile(r"[0-9]{1,3}\.?")
_OTHER_SEPARATORS = re.compile(r"[,;\t]\S|[,;:].*[,;]")


def read_headed_table(lines: Sequence[Line], header: Header) -> Draft:
    draft = Draft()
    above = lines[: lines.index(header.line)]
    for line in above if header.labels_roles else [header.line]:
        draft.skip(line.number, line.text.strip(header.delimiter))
    for label in header.other_columns.values():
        draft.warn(DeckError.SKIPPED_COLUMN, header.line.number, text=excerpt(label))
    # Two files joined into one have the header twice.
    body = [line for line in lines[len(above) :] if line.text != header.line.text]
    taken = {header.name_column, *header.other_columns}
    for number, cells in _cells(body, header.delimiter):
        name = cells[header.name_column] if header.name_column < len(cells) else ""
        _add(draft, number, name, [cell for n, cell in enumerate(cells) if n not in taken])
    if header.roles_share_a_cell:
        _split_shared_cells(draft.rows)
    _fill_names_down(draft.rows)
    return draft


def read_bare_table(lines: Sequence[Line], delimiter: str) -> Draft:
    draft = Draft()
    for line in lines:
        if line.heading:
            draft.skip(line.number, line.text)
    rows = _cells([line for line in lines if not line.heading], delimiter)
    first = _first_column([cells for _, cells in rows])
    for number, cells in rows:
        name, *roles = cells[first:] if any(cells[first:]) else [max(cells, key=len)]
        _add(draft, number, name, roles)
    _drop_unknown_header(draft)
    drop_title(draft, lines)
    with_roles = [row for row in draft.rows if row.roles]
    if sum(len(split_roles(row.roles[0])) > 1 for row in with_roles) > len(with_roles) / 2:
        _split_shared_cells(draft.rows)
    _fill_names_down(draft.rows)
    _warn_of_doubts(draft, {line.number: line.text for line in lines})
    return draft


def _cells(lines: Sequence[Line], delimiter: str) -> list[tuple[int, list[str]]]:
    """The lines as rows. They are joined again first, since a quoted cell may span several."""
    texts = {line.number: ("" if line.marker else line.indent) + line.text for line in lines}
    text = "\n".join(texts.get(number, "") for number in range(1, max(texts, default=0) + 1))
    return list(table_rows(text, delimiter))


def _add(draft: Draft, number: int, name: str, roles: Sequence[str]) -> None:
    row = Row(number, unguarded(name), [unguarded(role) for role in roles if role])
    if row.name or row.roles:
        draft.rows.append(row)


def _first_column(rows: Sequence[list[str]]) -> int:
    """Where the locations are: after any empty columns, and after one of row numbers."""
    starts = [next(n for n, cell in enumerate(cells) if cell) for cells in rows]
    wide = [(n, cells) for n, cells in zip(starts, rows, strict=True) if any(cells[n + 1 :])]
    first = min((n for n, _ in wide), default=min(starts, default=0))
    numbers = [cells[first].rstrip(".") for _, cells in wide if _ROW_NUMBER.fullmatch(cells[first])]
    numbered = len(numbers) == len(wide) > 1 and int(numbers[0]) <= 1
    return first + 1 if numbered else first


def _drop_unknown_header(draft: Draft) -> None:
    """Skip down to a row such as "Scene, Role 1, Role 2", unless the next looks the same."""
    wide = list(islice((row for row in draft.rows if row.roles), 2))
    if [all(map(labels.names_only_roles, row.roles)) for row in wide] != [True, False]:
        return
    header = wide[0]
    if labels.names_only_roles(header.name):
        raise Refusal(DeckError.NO_LOCATION, line=header.line or 0, text=excerpt(header.name))
    start = draft.rows.index(header) + 1
    for row in draft.rows[:start]:
        draft.skip(row.line, row.name or row.roles[0])
    del draft.rows[:start]


def _split_shared_cells(rows: Sequence[Row]) -> None:
    if all(len(row.roles) <= 1 for row in rows):
        for row in rows:
            row.roles = split_roles("".join(row.roles))


def _fill_names_down(rows: list[Row]) -> None:
    """With one role to a row, a blank location means the one above. Elsewhere it is a mistake."""
    one_role_to_a_row = all(len(row.roles) <= 1 for row in rows)
    named: list[Row] = []
    for row in rows:
        if row.name:
            named.append(row)
        elif named and one_role_to_a_row:
            named[-1].roles += row.roles
        else:
            raise Refusal(DeckError.NO_LOCATION, line=row.line or 0, text=excerpt(row.roles[0]))
    rows[:] = named


def _warn_of_doubts(draft: Draft, texts: dict[int | None, str]) -> None:
    for row in draft.rows:
        if not row.roles and _OTHER_SEPARATORS.search(excerpt(row.name)):
            draft.warn(DeckError.KEPT_WHOLE, row.line, text=excerpt(row.name))
    # Lines such as "Paris, France" may be names and nothing more.
    split = [row for row in draft.rows if row.roles]
    if split and all(texts[row.line].strip() == f"{row.name}, {row.roles[0]}" for row in split):
        draft.warn(DeckError.SPLIT, split[0].line, name=excerpt(split[0].name))
