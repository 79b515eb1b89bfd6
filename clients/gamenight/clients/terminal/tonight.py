"""An evening's table, in as many lines as it is given. The leader always comes first."""

from collections.abc import Sequence
from math import ceil

from textual.content import Content
from textual.geometry import Size

from gamenight.clients.evening_words import name_of, progress
from gamenight.clients.terminal.drawing import (
    ACCENT,
    BLANK,
    QUIET,
    STRONG,
    URGENT,
    Block,
    beside,
    clickable,
    fit,
    heading,
    row,
    text,
    width_of,
)
from gamenight.clients.terminal.letters import Letter
from gamenight.clients.words import Words
from gamenight.schemas.base import PlayerId
from gamenight.schemas.evening import Standing
from gamenight.schemas.protocol import View

_GAP = 3
_SHORTEST_NAME = 20
"""Another column is not worth cutting names shorter than this."""


def draw_tonight(view: View, words: Words, size: Size) -> Block:
    """Empty with neither an evening nor a goal. Given one line, it names the leader and goal."""
    evening = view.room.evening
    if not (standing := progress(view.room, words)):
        return []
    tonight = text(words("evening.tonight"), STRONG)
    if evening and size.height < 2:
        return [_in_one_line(tonight, evening.standings, standing[0], words, size.width)]
    title = row(tonight, *(text(f"· {part}") for part in standing))
    if title.cell_length > size.width - 4:
        title = row(tonight, text(f"· {standing[0]}"))
    title = heading(title, size.width)
    if not evening:
        return [title]
    below = Size(size.width, size.height - 1)
    return [title, *draw_standings(evening.standings, view.you, words, below)]


def lines_needed(view: View, words: Words, width: int) -> int:
    """The fewest in which `draw_tonight` leaves nobody out."""
    standings = view.room.evening.standings if view.room.evening else ()
    return 1 + ceil(len(standings) / max(_most_columns(standings, words, width), 1))


def draw_standings(
    standings: Sequence[Standing], you: PlayerId | None, words: Words, size: Size
) -> Block:
    """In as few columns as hold them. If some must be left out, the viewer is not among those."""
    needed = ceil(len(standings) / size.height)
    columns = max(min(needed, _most_columns(standings, words, size.width)), 1)
    width, cells = (size.width + _GAP) // columns - _GAP, columns * size.height
    shown = list(standings)
    if len(shown) > cells:
        wanted = sorted(shown, key=lambda each: each is not standings[0] and each.id != you)
        shown = [each for each in shown if each in wanted[: max(cells - 1, 1)]]
    lines = _lines(shown, you, words, width)
    if left_out := len(standings) - len(shown):
        lines = [*lines, _more(left_out, words).pad_left(3)][:cells]
    depth = ceil(len(lines) / columns) or 1
    return beside(*(lines[top : top + depth] for top in range(0, len(lines), depth)), gap=_GAP)


def _most_columns(standings: Sequence[Standing], words: Words, width: int) -> int:
    names = min(width_of(text(name_of(each)) for each in standings), _SHORTEST_NAME)
    cell = len("20 ") + names + 1 + width_of(_wins(each, words) for each in standings)
    return (width + _GAP) // (cell + _GAP)


def _lines(standings: Sequence[Standing], you: PlayerId | None, words: Words, width: int) -> Block:
    """The rounds played are the first to give way, and then the ends of the names."""
    places = [text(f"{each.place:>2}", URGENT if _leads(each) else QUIET) for each in standings]
    names = [text(name_of(each), ACCENT if each.id == you else STRONG) for each in standings]
    wins = [_wins(each, words) for each in standings]
    rounds = [text(words("history.round-count", count=each.rounds), QUIET) for each in standings]
    room = width - len("20 ") - 1 - width_of(wins)
    names = [fit(name, min(width_of(names), room)) for name in names]
    block = beside(places, names, wins, gap=1)
    fuller = beside(block, rounds)
    return fuller if width_of(fuller) <= width else block


def _in_one_line(
    label: Content, standings: Sequence[Standing], goal: str, words: Words, width: int
) -> Content:
    leaders = [each for each in standings if _leads(each)]
    others = text(f"+{len(leaders) - 1}") if len(leaders) > 1 else BLANK
    lead = [row(text(name_of(first), STRONG), others) for first in leaders[:1]]
    wins = [_wins(first, words) for first in leaders[:1]]
    line = row(label + ":", text(" · ").join([*lead, *wins, text(goal)]))
    return clickable(fit(line, width), Letter.TOTALS)


def _more(count: int, words: Words) -> Content:
    more = text(words("terminal.more-players", count=count), QUIET)
    return clickable(row(more, text(f"({Letter.TOTALS})", ACCENT)), Letter.TOTALS)


def _wins(standing: Standing, words: Words) -> Content:
    style = URGENT if _leads(standing) else "" if standing.wins else QUIET
    return text(words("history.win-count", count=standing.wins), style)


def _leads(standing: Standing) -> bool:
    return standing.place == 1 and standing.wins > 0
