"""Reading lists as people type them: `Location: role, role`, or roles on the lines below."""

import re
from itertools import pairwise

from gamenight.schemas.decks import DeckError
from gamenight.server.games.kenneth.decks import headings, labels, layout
from gamenight.server.games.kenneth.decks.cells import masked, split_roles, unwrapped
from gamenight.server.games.kenneth.decks.draft import Draft, Row
from gamenight.server.games.kenneth.decks.lines import Line

_COMMA = re.compile(r"[,;，；、]")
_CLOSING_BRACKETS = re.compile(r"(?<=\s)(?:\([^()]*+\)|\[[^][]*+])$")
_LEAST_INDENT = 2  # One space is a slip of the thumb.
_MAX_DEPTH = 6


def read_list(lines: list[Line], mark: re.Pattern[str], draft: Draft) -> None:
    """Each line is split at the list's usual mark, or otherwise where its neighbours have roles."""
    chained = mark is not layout.COLON and not any(_COMMA.search(line.bare) for line in lines)
    rows = [_split(line, mark, draft, chained=chained) for line in lines]
    other = layout.DASH if mark is layout.COLON else layout.COLON
    restyled = {row: new for row in rows if not row.roles and (new := _restyled(row.line, other))}
    mostly = len(restyled) > len(rows) / 2
    level = {r: (len(r.line.indent) // 2, bool(r.line.marker), r.line.heading) for r in rows}
    levels = {level[row] for row in rows if row.roles or (mostly and row in restyled)}
    rows = _unlabelled([restyled.get(r, r) if level[r] in levels else r for r in rows])
    _read_level(_outline(rows), draft)
    headings.settle_groups(draft)
    headings.drop_title(draft, lines)
    for row, below in pairwise(draft.rows):  # "Indoors:" over "Bank: Teller" may be a heading.
        opens = (row.line.introduces or row.line.after_gap) and not below.line.after_gap
        if opens and below.roles and not (row.roles or below.below):
            draft.warn(DeckError.MAYBE_TITLE, row.line.number, text=row.name)


def _split(line: Line, mark: re.Pattern[str], draft: Draft, *, chained: bool) -> Row:
    if _COMMA.search(unwrapped(text := line.tidy).partition(": ")[2]):
        text = unwrapped(text)  # A spreadsheet quoted the whole line.
    if not (marks := list(mark.finditer(bare := masked(text)))):
        return Row(unwrapped(text), line=line)
    # In "Star Wars: Cantina: Band, Bartender" the name runs to the last colon before the roles.
    comma = _COMMA.search(f"{bare},", marks[0].end())
    end = marks[0] if chained else [m for m in marks if comma and m.start() < comma.start()][-1]
    name, roles = unwrapped(text[: end.start()]), text[end.end() :]
    if not name:
        raise line.refusal(DeckError.NO_LOCATION)
    if end is not marks[0]:
        draft.warn(DeckError.SPLIT, line.number, name=name)
    return Row(name, split_roles(mark.sub(",", roles) if chained else roles), line)


def _restyled(line: Line, mark: re.Pattern[str]) -> Row | None:
    """It takes several roles, since a name may hold a dash, a colon or brackets of its own."""
    if len((row := _split(line, mark, Draft(), chained=False)).roles) > 1:
        return row
    # Two names in brackets are as likely an address, as in "Springfield (Illinois, USA)".
    brackets = _CLOSING_BRACKETS.search(text := line.tidy)
    if brackets and len(roles := split_roles(brackets[0][1:-1])) > (2 if text[-1] == ")" else 1):
        return Row(unwrapped(text[: brackets.start()]), roles, line)
    return None


def _unlabelled(rows: list[Row]) -> list[Row]:
    """Resolve `Location: Bank` and `Roles: Teller`, and drop `Location: role, role` itself."""
    kept: list[Row] = []
    for row in rows:
        of_roles = re.fullmatch(r"(?i)roles|roller|rollen|papeles|role \d+", row.name)
        if row.roles and labels.says(labels.LOCATION, row.name):
            if not labels.says(labels.ROLES, row.roles[0]):
                kept.append(Row(", ".join(row.roles), line=row.line))
        elif of_roles and (row.roles or row.line.introduces) and kept:
            kept[-1].roles += row.roles
        else:
            kept.append(row)
    return kept


def _outline(rows: list[Row]) -> list[Row]:
    """The outermost rows, with the others below them."""
    path = [top := Row("")]
    roles_inline = any(row.roles for row in rows)
    for row in rows:
        while path[-1] is not top and not _holds(path[-1].line, row.line, roles_inline):
            path.pop()
        path[-1].below.append(row)
        if not row.roles and len(path) <= _MAX_DEPTH:
            path.append(row)
    return top.below


def _holds(above: Line, below: Line, roles_inline: bool) -> bool:
    if above.heading or below.heading:
        return 0 < above.heading < (below.heading or above.heading + 1)
    deeper = len(below.indent.expandtabs(4)) - len(above.indent.expandtabs(4))
    if abs(deeper) >= _LEAST_INDENT:
        return deeper > 0
    if below.marker:
        numbered = [any(map(str.isdigit, line.marker)) for line in (above, below)]
        return not above.marker or numbered == [True, False]
    # Among lines such as "Bank: Teller", "Zoo:" is only a location that has no roles yet.
    opens_block = above.introduces and not roles_inline and not above.marker
    return opens_block and not (below.introduces or below.after_gap)


def _read_level(rows: list[Row], draft: Draft) -> None:
    # Indentation or a change of bullet is only a slip, unless the list keeps doing it.
    sizes = [len(row.below) for row in rows if row.below]
    habitual = len(sizes) > 1 and (len(sizes) == len(rows) or sum(sizes) > len(rows))
    for row in rows:
        above, below, inner = row.line, (row.below or [row])[0].line, row.descendants()
        announced = bool(above.heading) or above.introduces
        outranks = announced or (below.marker and not above.marker)
        is_preamble = row is rows[-1] and not above.marker and len(inner) > len(rows)
        sub_bullets = below.marker and len(below.indent) > len(above.indent) and not is_preamble
        over_people = labels.placeness([each.name for each in inner]) < -labels.CLEARLY
        alone = len(rows) == 1 and (outranks or (draft.is_part and over_people))
        over_roles = any(each.roles for each in inner)
        over_locations = over_roles or inner != row.below or (alone and not draft.is_part)
        if inner and ((outranks and over_locations) or labels.says(labels.TITLE, row.name)):
            draft.skip(above.number, row.name)
            _read_level(row.below, draft)
        elif over_roles or not (habitual or sub_bullets or announced or alone):
            draft.rows += [Row(each.name, each.roles, each.line) for each in (row, *inner)]
        elif deep := [each.line for child in row.below for each in child.below]:
            raise deep[0].refusal(DeckError.TOO_DEEP)
        else:
            typed = above.heading and not below.marker and all("," in e.line.bare for e in inner)
            if typed or len(inner) == 1:
                row.below = [Row(n, line=e.line) for e in inner for n in split_roles(e.line.text)]
            draft.rows.append(row)
