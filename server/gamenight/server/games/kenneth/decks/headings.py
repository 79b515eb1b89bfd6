"""Telling locations from what stands over them: a title, details, a header or a group's name."""

import re
from itertools import takewhile

from gamenight.schemas.decks import DeckError
from gamenight.server.games.kenneth.decks import labels
from gamenight.server.games.kenneth.decks.draft import Draft, Row
from gamenight.server.games.kenneth.decks.labels import placeness, says
from gamenight.server.games.kenneth.decks.lines import Line

_MAX_TITLE_LINES = 3
_MAX_DETAIL_LINES = 8
_DATE = re.compile(r": (?:\d{1,4}[-./]\d\d?[-./]\d{2,4}\b|https?://)")
_ONE_VALUE = re.compile(r"[^:]*+: (?:[^,:]++|[\d\W]++)$")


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
    top = _top(draft.rows) if len(draft.rows) > 2 else []
    if top and (likely := _likelier_reading(top, draft.rows[len(top) :], lines)):
        drop_top(draft, top, likely)


def _likelier_reading(top: list[Row], rest: list[Row], lines: list[Line]) -> str | None:
    """Whether to skip the top rows or keep them, or None if they can only be locations."""
    first = top[0]
    if not (first.roles or first.line.marker) and all(row.line.marker for row in rest):
        return "skip-top" if len(lines) > 2 * len(top) else None  # Plain lines over bullets.
    set_apart = rest[0].line.after_gap and not all(row.line.after_gap for row in rest)
    if details := [row.line.text for row in top if _is_detail(row)]:
        # "Date: Waiter, Couple" is as likely a location, and "Date: 2025-03-02" is not.
        sure = any(_DATE.search(text) or (set_apart and _ONE_VALUE.match(text)) for text in details)
        return "skip-top" if sure else "keep-top"
    if first.roles and ": " in first.line.text:
        return "keep-top" if set_apart and len(top) < len(rest) else None
    if first.roles:  # One role, where the rest have lists of them.
        odd = len(first.roles) == 1 and all("," in ",".join(row.roles) for row in rest)
        return "keep-top" if odd else None
    if first.line is not lines[0]:
        return None
    lacks_roles = all(row.roles for row in rest)
    hinted = says(labels.TITLE_OR_DECK_HINT if set_apart else labels.TITLE_HINT, first.name)
    introduces_all = [line for line in lines if line.introduces] == [first.line]
    if introduces_all or says(labels.TITLE, first.name) or set_apart + lacks_roles + hinted > 1:
        return "skip-top"
    return "keep-top" if lacks_roles or (set_apart and len(top) == 1) else None


def _top(rows: list[Row]) -> list[Row]:
    """The few rows above the first gap or bullet, or the leading details, or else the first."""
    top = [rows[0], *takewhile(lambda row: not (row.line.after_gap or row.line.marker), rows[1:])]
    most = min(_MAX_DETAIL_LINES if any(map(_is_detail, top)) else _MAX_TITLE_LINES, len(rows) - 2)
    is_mixed = not rows[0].roles and any(row.roles and not _is_detail(row) for row in top)
    if len(top) <= most and (rows[len(top)].line.marker or not is_mixed):
        return top
    return list(takewhile(_is_detail, rows[:most])) or rows[:1]


def drop_top(draft: Draft, top: list[Row], likely: str) -> None:
    if draft.choose(likely, "skip-top", "keep-top") == "keep-top":
        draft.warn(DeckError.MAYBE_TITLE, top[0].line.number, text=top[0].name)
        return
    for row in top:
        draft.skip(row.line.number, row.name or row.roles[0])
    del draft.rows[: len(top)]


def _is_detail(row: Row) -> bool:
    """Whether it is a line such as "Exported: last week", "Stand: 2.3.2025" or "Joueurs: 4-8"."""
    name, _, value = row.line.text.partition(": ")
    is_figure = _DATE.search(row.line.text) or re.fullmatch(r"\d[\d\W]*+", value)
    return bool(is_figure or (value and len(row.roles) < 3 and says(labels.DETAIL, name)))
