"""Telling a title from a first location that merely has no roles."""

from collections.abc import Sequence
from itertools import takewhile

from gamenight.schemas.decks import DeckError
from gamenight.server.games.kenneth.decks import labels
from gamenight.server.games.kenneth.decks.draft import Draft
from gamenight.server.games.kenneth.decks.limits import excerpt
from gamenight.server.games.kenneth.decks.lines import Line

MAX_TITLE_LINES = 3


def drop_title(draft: Draft, lines: Sequence[Line]) -> None:
    """Skip the first rows if two signs say that they are a title. With one sign, only warn."""
    rows = draft.rows
    if len(rows) < 3 or rows[0].roles or rows[0].line != lines[0].number:
        return
    gaps = {line.number for line in lines if line.after_gap}
    top = [rows[0], *takewhile(lambda row: row.line not in gaps and not row.roles, rows[1:])]
    if len(top) > min(MAX_TITLE_LINES, len(rows) - 2) or rows[len(top)].line not in gaps:
        top = rows[:1]
    first, rest = top[0], rows[len(top) :]
    set_apart = rest[0].line in gaps and not all(row.line in gaps for row in rest)
    alone_without_roles = all(row.roles for row in rest)
    hinted = labels.hints_at_title(first.name) or (set_apart and labels.mentions_deck(first.name))
    signs = set_apart + alone_without_roles + hinted
    introductions = [line for line in lines if line.text.rstrip().endswith(":")]
    if signs >= 2 or introductions == lines[:1] or labels.is_title(first.name):
        for row in top:
            draft.skip(row.line, row.name)
        draft.rows = rest
    elif (set_apart and len(top) == 1) or alone_without_roles:
        draft.warn(DeckError.MAYBE_TITLE, first.line, text=excerpt(first.name))
