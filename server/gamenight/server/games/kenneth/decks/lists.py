"""Reading lists as people type them: `Location: role, role`, or roles on the lines below."""

import re
from collections.abc import Sequence
from itertools import pairwise

from gamenight.schemas.decks import DeckError
from gamenight.schemas.errors import Refusal
from gamenight.server.games.kenneth.decks import labels
from gamenight.server.games.kenneth.decks.cells import split_roles, unwrapped
from gamenight.server.games.kenneth.decks.draft import Draft, Row
from gamenight.server.games.kenneth.decks.layout import COLON, DASH, masked, uses_dashes
from gamenight.server.games.kenneth.decks.limits import excerpt
from gamenight.server.games.kenneth.decks.lines import Line
from gamenight.server.games.kenneth.decks.outline import Item, outline, outranks
from gamenight.server.games.kenneth.decks.titles import MAX_TITLE_LINES, drop_title

_BOLD = re.compile(r"\*\*([^*]++)\*\*")
_COMMA = re.compile(r"[,;，；、]")
_CLOSING_BRACKETS = re.compile(r"(?<=\s)\(([^()]*+)\)$")
# Two names in brackets are as likely an address, as in "Springfield (Illinois, USA)".
_LEAST_BRACKETED_ROLES = 3


def read_list(lines: Sequence[Line]) -> Draft:
    draft = Draft()
    items = _without_labels(_items(lines, draft))
    _read_level(outline(_without_preamble(items, draft)), draft)
    drop_title(draft, lines)
    # "Indoors:" right above "Bank: Teller" may be a heading.
    introductions = {
        item.line.number for item, below in pairwise(items) if item.introduces and below.roles
    }
    for row in (row for row in draft.rows if not row.roles):
        if row.line in introductions:
            draft.warn(DeckError.MAYBE_TITLE, row.line, text=excerpt(row.name))
        elif _COMMA.search(row.name):
            draft.warn(DeckError.KEPT_WHOLE, row.line, text=excerpt(row.name))
    return draft


def _items(lines: Sequence[Line], draft: Draft) -> list[Item]:
    """Each line, split in the list's usual way, or in another where its neighbours have roles."""
    usual, other = (DASH, COLON) if uses_dashes(lines) else (COLON, DASH)
    items = [_item(line, usual, draft) for line in lines]
    restyled = {
        item: split
        for item in items
        if not (item.roles or item.introduces) and (split := _in_another_style(item.line, other))
    }
    levels = {_level(item.line) for item in items if item.roles}
    if len(restyled) > len(items) / 2:
        levels |= {_level(item.line) for item in restyled}
    return [restyled.get(item, item) if _level(item.line) in levels else item for item in items]


def _level(line: Line) -> tuple[int, bool, int]:
    return len(line.indent) // 2, bool(line.marker), line.heading


def _in_another_style(line: Line, separator: re.Pattern[str]) -> Item | None:
    """It takes several roles, since a name may hold a dash, a colon or brackets of its own."""
    text = _tidy(line)
    bare = masked(text)
    marks = [] if separator.match(bare) else list(separator.finditer(bare))
    if marks and (comma := _COMMA.search(bare, marks[0].end())):
        mark = [each for each in marks if each.start() < comma.start()][-1]
        return Item(line, unwrapped(text[: mark.start()]), split_roles(text[mark.end() :]))
    brackets = _CLOSING_BRACKETS.search(text)
    if brackets and len(roles := split_roles(brackets[1])) >= _LEAST_BRACKETED_ROLES:
        return Item(line, unwrapped(text[: brackets.start()]), roles)
    return None


def _tidy(line: Line) -> str:
    return _BOLD.sub(r"\1", line.text).strip().rstrip(",;")


def _item(line: Line, separator: re.Pattern[str], draft: Draft) -> Item:
    text = _tidy(line)
    if _COMMA.search(unwrapped(text).partition(": ")[2]):
        text = unwrapped(text)  # A spreadsheet quoted the whole line.
    bare = masked(text)
    first = separator.search(bare)
    if first is None:
        return Item(line, unwrapped(text), [])
    # In "Star Wars: Cantina: Band, Bartender" the name runs to the last colon before the roles.
    comma = _COMMA.search(bare, first.end())
    *earlier, last = separator.finditer(bare, first.start(), comma.start() if comma else len(bare))
    name, roles = unwrapped(text[: last.start()]), split_roles(text[last.end() :])
    if not name:
        raise Refusal(DeckError.NO_LOCATION, line=line.number, text=excerpt(text))
    if earlier:
        draft.warn(DeckError.SPLIT, line.number, name=excerpt(name))
    return Item(line, name, roles, introduces=not roles)


def _without_labels(items: Sequence[Item]) -> list[Item]:
    """Resolve `Location: Bank` and `Roles: Teller`, and drop `Location: role, role` itself."""
    kept: list[Item] = []
    for item in items:
        if item.roles and labels.names_location(item.name):
            if not labels.names_roles(item.roles[0]):
                kept.append(Item(item.line, ", ".join(item.roles), []))
        elif kept and not kept[-1].roles and _labels_roles(item):
            kept[-1].roles = item.roles
        else:
            kept.append(item)
    return kept


def _labels_roles(item: Item) -> bool:
    has_colon = bool(item.roles) or item.introduces
    return has_colon and item.name.casefold() in {"roles", "roller", "rollen", "papeles"}


def _without_preamble(items: list[Item], draft: Draft) -> list[Item]:
    """Skip the few plain lines that stand above a list which is otherwise all bullets."""
    start = next((n for n, item in enumerate(items) if item.line.marker), 0)
    preamble, rest = items[:start], items[start:]
    all_bullets = len(rest) > start and all(item.line.marker for item in rest)
    if start > MAX_TITLE_LINES or not all_bullets or (preamble and preamble[0].roles):
        return items
    for item in preamble:
        draft.skip(item.line.number, item.line.text)
    return rest


def _read_level(items: Sequence[Item], draft: Draft) -> None:
    parents = [item for item in items if item.children]
    # Indentation or a change of bullet is only a slip, unless the list keeps doing it.
    children = sum(len(item.children) for item in parents)
    habitual = len(parents) > 1 and (len(parents) == len(items) or children > len(items))
    for item in items:
        if _is_heading(item, alone=len(items) == 1):
            draft.skip(item.line.number, item.name)
            _read_level(item.children, draft)
        elif item.children and _has_roles_below(item, habitual=habitual):
            draft.rows.append(Row(item.line.number, item.name, _roles_below(item)))
            if item is parents[0] and item.line.heading:
                draft.warn(DeckError.ROLES_BELOW, item.line.number, name=excerpt(item.name))
        else:
            for each in (item, *item.descendants()):
                draft.rows.append(Row(each.line.number, each.name, each.roles))


def _is_heading(item: Item, *, alone: bool) -> bool:
    """Whether the item stands over locations, rather than being one."""
    if not item.children:
        return False
    over_locations = alone or any(child.roles or child.children for child in item.children)
    return labels.is_title(item.name) or (over_locations and outranks(item, item.children[0]))


def _has_roles_below(item: Item, *, habitual: bool) -> bool:
    if any(each.roles for each in item.descendants()):
        return False
    above, below = item.line, item.children[0].line
    sub_bullets = bool(below.marker) and len(below.indent) > len(above.indent)
    return habitual or sub_bullets or item.introduces or bool(above.heading)


def _roles_below(item: Item) -> list[str]:
    for child in item.children:
        if child.children:
            deep = child.children[0].line
            raise Refusal(DeckError.TOO_DEEP, line=deep.number, text=excerpt(deep.text))
    if len(item.children) == 1:
        return split_roles(item.children[0].line.text)
    return [child.name for child in item.children]
