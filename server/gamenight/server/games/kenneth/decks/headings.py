"""Telling locations from what stands over them: a title, details, a header or a group's name."""

import re
from itertools import takewhile

from gamenight.schemas.decks import DeckError
from gamenight.server.games.kenneth.decks import labels
from gamenight.server.games.kenneth.decks.draft import Draft, Row
from gamenight.server.games.kenneth.decks.labels import placeness, says
from gamenight.server.games.kenneth.decks.lines import Line

MAX_TITLE_LINES = 3
_MAX_DETAIL_LINES = 8
_DATE = re.compile(r"\d{1,4}[-./]\d\d?[-./]\d{2,4}\b|https?://")


def settle_groups(draft: Draft) -> None:
    """The names below a name are its roles, or else it is a heading over locations."""
    if not (heads := [row for row in draft.rows if row.below]):
        return
    names, below = [row.name for row in heads], [row.name for head in heads for row in head.below]
    alone = len(draft.rows) == 1 and not (draft.is_part and placeness(below) < -labels.CLEARLY)
    titled = alone or all(says(labels.TITLE_HINT, name) for name in names)
    grouped = titled or placeness(below) > labels.CLEARLY >= placeness(names)
    if draft.choose("groups" if grouped else "roles-below", "roles-below", "groups") == "groups":
        draft.warn(DeckError.READ_AS_GROUPS, heads[0].line.number, name=names[0])
        draft.rows = [each for row in draft.rows for each in row.below or [row]]
        return
    # A few long lists may well be groups, unless they sound like people.
    if heads[0].line.heading or (len(below) > len(draft.rows) ** 2 and placeness(below) >= 0):
        draft.warn(DeckError.ROLES_BELOW, heads[0].line.number, name=names[0])
    for head in heads:
        head.roles = [row.name for row in head.below]


def drop_title(draft: Draft, lines: list[Line]) -> None:
    """The signs are a blank line below, fewer roles than the rest, and the words themselves."""
    if len(rows := draft.rows) < 3:
        return
    top = [rows[0], *takewhile(lambda row: not row.line.after_gap, rows[1:])]
    most = min(_MAX_DETAIL_LINES if any(map(_is_detail, top)) else MAX_TITLE_LINES, len(rows) - 2)
    if len(top) > most or any(len(row.roles) > 1 and not _is_detail(row) for row in top):
        top = list(takewhile(_is_detail, rows[:most])) or rows[:1]
    first, rest = top[0], rows[len(top) :]
    apart = rest[0].line.after_gap and not all(row.line.after_gap for row in rest)
    bare = not any(row.roles for row in top)
    fewer = all(row.roles if bare else "," in ",".join(row.roles) for row in rest)
    if any(map(_is_detail, top)):
        drop_top(draft, top, likely=apart or fewer)
    elif bare and first.line is lines[0]:
        sure = [each for each in lines if each.introduces] == lines[:1]
        hinted = says(labels.TITLE_OR_DECK_HINT if apart else labels.TITLE_HINT, first.name)
        likely = sure or says(labels.TITLE, first.name) or apart + fewer + hinted > 1
        if likely or fewer or (apart and len(top) == 1):
            drop_top(draft, top, likely=likely)
    elif len(first.roles) == 1 and (apart or (fewer and not re.search("[:,] ", first.line.text))):
        drop_top(draft, top, likely=False)


def drop_top(draft: Draft, top: list[Row], *, likely: bool) -> None:
    if draft.choose("skip-top" if likely else "keep-top", "skip-top", "keep-top") == "keep-top":
        draft.warn(DeckError.MAYBE_TITLE, top[0].line.number, text=top[0].name)
        return
    for row in top:
        draft.skip(row.line.number, row.name or row.roles[0])
    del draft.rows[: len(top)]


def _is_detail(row: Row) -> bool:
    """Whether it is a line such as "Exported: last week" or "Stand: 2.3.2025"."""
    name, _, value = row.line.text.partition(": ")
    return bool(value and len(row.roles) < 3 and (says(labels.DETAIL, name) or _DATE.match(value)))
