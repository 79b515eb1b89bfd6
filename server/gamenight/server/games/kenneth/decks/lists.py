"""Reading lists as people type them: `Location: role, role`, or roles on the lines below."""

import re
from itertools import pairwise

from gamenight.schemas.decks import DeckError
from gamenight.server.games.kenneth.decks import headings, labels
from gamenight.server.games.kenneth.decks.cells import masked, split_roles, unwrapped
from gamenight.server.games.kenneth.decks.draft import Draft, Row
from gamenight.server.games.kenneth.decks.layout import COLON, DASH
from gamenight.server.games.kenneth.decks.lines import Line

_COMMA = re.compile(r"[,;，；、]")
_CLOSING_BRACKETS = re.compile(r"(?<=\s)\(([^()]*+)\)$")
_LEAST_INDENT = 2  # One space is a slip of the thumb.
_MAX_DEPTH = 6


def read_list(lines: list[Line], mark: re.Pattern[str], draft: Draft) -> None:
    """Each line is split at the list's usual mark, or otherwise where its neighbours have roles."""
    chained = mark is not COLON and not any(_COMMA.search(line.bare) for line in lines)
    rows = [_split(line, mark, draft, chained=chained) for line in lines]
    other = DASH if mark is COLON else COLON
    restyled = {row: new for row in rows if not row.roles and (new := _restyled(row.line, other))}
    mostly = len(restyled) > len(rows) / 2
    level = {r: (len(r.line.indent) // 2, bool(r.line.marker), r.line.heading) for r in rows}
    levels = {level[row] for row in rows if row.roles or (mostly and row in restyled)}
    rows = _unlabelled([restyled.get(r, r) if level[r] in levels else r for r in rows])
    # "Indoors" right above "Bank: Teller" may be a heading, after a gap or before a colon.
    above = [row.line for row, below in pairwise(rows) if below.roles and not below.line.after_gap]
    openings = {line for line in above if line.introduces or line.after_gap}
    _read_level(_outline(_without_preamble(rows, draft)), draft)
    headings.settle_groups(draft)
    headings.drop_title(draft, lines)
    for row in (row for row in draft.rows if not row.roles):
        if row.line in openings or _COMMA.search(row.name):
            code = DeckError.MAYBE_TITLE if row.line in openings else DeckError.KEPT_WHOLE
            draft.warn(code, row.line.number, text=row.name)


def _split(line: Line, mark: re.Pattern[str], draft: Draft, *, chained: bool) -> Row:
    if _COMMA.search(unwrapped(text := line.tidy).partition(": ")[2]):
        text = unwrapped(text)  # A spreadsheet quoted the whole line.
    if not (marks := _marks_before_roles(text, mark)):
        return Row(unwrapped(text), line=line)
    # In "Star Wars: Cantina: Band, Bartender" the name runs to the last colon before the roles.
    end = marks[0 if chained else -1]
    name, roles = unwrapped(text[: end.start()]), text[end.end() :]
    if not name:
        raise line.refusal(DeckError.NO_LOCATION)
    if end is not marks[0]:
        draft.warn(DeckError.SPLIT, line.number, name=name)
    return Row(name, split_roles(mark.sub(",", roles) if chained else roles), line)


def _restyled(line: Line, mark: re.Pattern[str]) -> Row | None:
    """It takes several roles, since a name may hold a dash, a colon or brackets of its own."""
    marks = _marks_before_roles(text := line.tidy, mark)
    if marks and marks[0].start() and _COMMA.search(masked(text), marks[0].end()):
        return Row(unwrapped(text[: marks[-1].start()]), split_roles(text[marks[-1].end() :]), line)
    # Two names in brackets are as likely an address, as in "Springfield (Illinois, USA)".
    if (brackets := _CLOSING_BRACKETS.search(text)) and len(roles := split_roles(brackets[1])) > 2:
        return Row(unwrapped(text[: brackets.start()]), roles, line)
    return None


def _marks_before_roles(text: str, mark: re.Pattern[str]) -> list[re.Match[str]]:
    marks = list(mark.finditer(bare := masked(text)))
    comma = marks and _COMMA.search(bare, marks[0].end())
    return [each for each in marks if not comma or each.start() < comma.start()]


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


def _without_preamble(rows: list[Row], draft: Draft) -> list[Row]:
    """Skip the few plain lines that stand above a list which is otherwise all bullets."""
    start = next((n for n, row in enumerate(rows) if row.line.marker), 0)
    all_bullets = len(rows) > 2 * start and all(row.line.marker for row in rows[start:])
    may_be_location = (draft.is_part and start == 1) or any(row.roles for row in rows[:1])
    if not all_bullets or start > headings.MAX_TITLE_LINES or may_be_location:
        return rows
    for row in rows[:start]:
        draft.skip(row.line.number, row.line.text)
    return rows[start:]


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
        sub_bullets = below.marker and len(below.indent) > len(above.indent)
        over_people = labels.placeness([each.name for each in inner]) < -labels.CLEARLY
        alone = len(rows) == 1 and (outranks or (draft.is_part and over_people))
        over_locations = any(e.roles or e.below for e in inner) or (alone and not draft.is_part)
        if inner and ((outranks and over_locations) or labels.says(labels.TITLE, row.name)):
            draft.skip(above.number, row.name)
            _read_level(row.below, draft)
        elif not (habitual or sub_bullets or announced or alone) or any(
            each.roles for each in inner
        ):
            draft.rows += [Row(each.name, each.roles, each.line) for each in (row, *inner)]
        elif deep := [each.line for child in row.below for each in child.below]:
            raise deep[0].refusal(DeckError.TOO_DEEP)
        else:
            if len(inner) == 1:
                row.below = [Row(name, line=below) for name in split_roles(below.text)]
            draft.rows.append(row)
