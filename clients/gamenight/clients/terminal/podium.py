"""An evening's closing screen: the podium, and the awards.

A small screen cannot always hold all of it. The steps shrink first, then the awards lose their
reasons, and only then are some of those who share a step counted and not named.
"""

from collections.abc import Sequence
from math import ceil

from textual.content import Content
from textual.geometry import Size

from gamenight.clients.evening_words import Place, award_in_words, headline, occasion, places
from gamenight.clients.terminal.drawing import (
    ACCENT,
    BLANK,
    QUIET,
    STRONG,
    URGENT,
    Block,
    beside,
    centred,
    fit,
    middle,
    paragraph,
    row,
    tabulate,
    text,
    width_of,
    wrap,
)
from gamenight.clients.words import Words
from gamenight.schemas.evening import Award, Evening

_METALS = {1: "ansi_yellow", 2: "ansi_default", 3: "ansi_red"}
_NUMERALS = {1: ("╺┓ ", " ┃ ", "╺┻╸"), 2: ("╺━┓", "┏━┛", "┗━╸"), 3: ("╺━┓", " ━┫", "╺━┛")}
_LEFT_TO_RIGHT = (2, 1, 3)
_NARROWEST_STEP = 20
_WIDEST_NAME = 24
_LEAST_HEIGHT = 7
"""That of the highest step at its smallest, with a name and a count of others on it."""
_FEW = 3
"""Up to this many stand above one another. More stand side by side."""


def draw_podium(evening: Evening, title: str, words: Words, size: Size) -> Block:
    top = [
        *paragraph(text(occasion(evening, title, words), QUIET), size.width),
        *paragraph(text(headline(evening, words), URGENT), size.width),
    ]
    placed = [place for place in places(evening) if place.wins and place.number in _METALS]
    placed.sort(key=lambda place: _LEFT_TO_RIGHT.index(place.number))
    height = size.height - len(top)
    full, brief = (draw_awards(evening.awards, words, size.width, why=w) for w in (True, False))
    for tall, awards in [(True, full), (False, full), (False, brief)]:
        steps = _steps(placed, words, size.width, tall=tall)
        if len(steps) + len(awards) <= height:
            break
    else:
        awards = brief[: max(height - _LEAST_HEIGHT, 0)]
        steps = _steps(placed, words, size.width, tall=False, height=height - len(awards))
        steps = steps if height >= _LEAST_HEIGHT else []  # The headline still says who won.
    spare = height - len(steps) - len(awards)
    above, between = [BLANK] * (spare > 1), [BLANK] * (spare > 0)
    block = [*top, *above, *centred(steps, size.width), *between, *centred(awards, size.width)]
    return middle(block, size.height)


def draw_awards(awards: Sequence[Award], words: Words, width: int, *, why: bool = True) -> Block:
    """A reason goes beside its award where all of them fit, and otherwise beneath it."""
    rows = [
        (text(f"★ {title}", ACCENT), text(names, STRONG), text(reason, QUIET))
        for title, names, reason in (award_in_words(award, words) for award in awards)
    ]
    if not rows:
        return []
    if width_of(whole := beside(*map(list, zip(*rows, strict=True)))) <= width:
        return whole
    if not why:
        return tabulate([cells[:2] for cells in rows], width, labels=2)
    return [line for cells in rows for line in _award(*cells, width)]


def _award(title: Content, names: Content, reason: Content, width: int) -> Block:
    if (line := row(title, names, reason, gap=2)).cell_length <= width:
        return [line]
    return [*wrap(row(title, names, gap=2), width), reason.pad_left(2)]


def _steps(
    placed: Sequence[Place], words: Words, width: int, *, tall: bool, height: int | None = None
) -> Block:
    """Shared places push the next ones off the podium, so only one step can hold a crowd."""
    if not placed:
        return []
    share = width // len(placed)
    widths = {
        place.number: min(max(_name_width(place) + 2, _NARROWEST_STEP), share) for place in placed
    }
    for place in placed:
        if len(place.names) > _FEW:
            widths[place.number] += width - sum(widths.values())
    stacks = [_stack(place, words, widths[place.number], tall, height) for place in placed]
    top = max(map(len, stacks))
    return beside(*([BLANK] * (top - len(stack)) + stack for stack in stacks), gap=0)


def _stack(place: Place, words: Words, most_width: int, tall: bool, height: int | None) -> Block:
    """A step, with those who stand on it."""
    metal, wins = _METALS[place.number], words("history.win-count", count=place.wins)
    face = [*_NUMERALS[place.number], wins] if tall else [f"{place.number} · {wins}"]
    face += [""] * (len(_METALS) - place.number)
    rows = None if height is None else max(height - len(face) - 2, 1)
    names = _names(place, most_width - 2, rows)
    width = min(max(width_of(names) + 2, _NARROWEST_STEP), most_width)
    side = text("┃", metal)
    return [
        *(fit(line, width) for line in centred(names, width)),
        text(f"┏{'━' * (width - 2)}┓", metal),
        *(side + _in_the_middle(text(line, f"bold {metal}"), width - 2) + side for line in face),
        text(f"┗{'━' * (width - 2)}┛", metal),
    ]


def _names(place: Place, width: int, most_rows: int | None) -> Block:
    cell = min(_name_width(place), width)
    most_columns = (width + 2) // (cell + 2)
    columns = min(ceil(len(place.names) / _FEW), most_columns) or 1
    names = [text(name, URGENT if place.number == 1 else STRONG) for name in place.names]
    if most_rows and len(names) > most_rows * columns:
        columns = most_columns or 1
    if most_rows and len(names) > most_rows * columns:
        named = most_rows * columns - 1
        names = [*names[:named], text(f"+{len(names) - named}", STRONG)]
    cells = [_in_the_middle(name, cell) for name in names]
    lines = [row(*cells[at : at + columns], gap=2) for at in range(0, len(cells), columns)]
    return [_in_the_middle(line, width_of(lines)) for line in lines]


def _name_width(place: Place) -> int:
    """At least enough for the count of those left out."""
    return min(max(width_of(map(text, place.names)), len("+19")), _WIDEST_NAME)


def _in_the_middle(line: Content, width: int) -> Content:
    return fit(centred([line], width)[0], width)
