"""The leaders' wins over time, as lines that climb in steps."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from textual.content import Content
from textual.geometry import Size

from gamenight.clients.terminal.drawing import QUIET, Block, beside, spread, text
from gamenight.clients.words import Words
from gamenight.schemas.history import Plot

COLOURS = ("ansi_yellow", "ansi_cyan", "ansi_magenta", "ansi_green", "ansi_red", "ansi_blue")
"""By rank. The line in focus is also drawn heavy, so colour is never needed to find one."""

_HEAVY = str.maketrans("─│╯╭", "━┃┛┏")


def colour_of(rank: int) -> str:
    return COLOURS[rank % len(COLOURS)]


def draw_plot(plot: Plot, focus: int, words: Words, size: Size) -> Block:
    """The rounds played run along it evenly, so the weeks between evenings take no room."""
    most = max(line.wins[-1] for line in plot.lines) or 1
    margin, height = len(str(most)), max(size.height - 2, 2)
    width = max(size.width - margin - 1, 2)
    rounds = [(plot.rounds[-1] + 1) * x // width for x in range(width - 1)]
    points = [bisect_right(plot.rounds, played) - 1 for played in (*rounds, plot.rounds[-1])]
    cells: dict[tuple[int, int], Content] = {}
    for rank in sorted(range(len(plot.lines)), key=lambda rank: (rank == focus, -rank)):
        levels = [round(plot.lines[rank].wins[point] / most * (height - 1)) for point in points]
        style = f"{'bold' if rank == focus else QUIET} {colour_of(rank)}"
        for x, y, stroke in _strokes(levels):
            cells[x, y] = text(stroke.translate(_HEAVY) if rank == focus else stroke, style)
    marks = {round(wins / most * (height - 1)): wins for wins in (0, most // 2, most)}
    ys, space = range(height - 1, -1, -1), text(" ")
    scale = [f"{marks[y]:>{margin}}┤" if y in marks else f"{'':>{margin}}│" for y in ys]
    lines = [Content("").join(cells.get((x, y), space) for x in range(width)) for y in ys]
    return [
        *beside([text(mark, QUIET) for mark in scale], lines, gap=0),
        text(f"{'':>{margin}}└{'─' * width}", QUIET),
        spread(*_ends(plot, words), width).pad_left(margin + 1),
    ]


def _strokes(levels: Sequence[int]) -> Iterator[tuple[int, int, str]]:
    """Wins never fall, so a line only goes along and up."""
    for x, (before, level) in enumerate(pairwise([levels[0], *levels])):
        if level > before:
            yield x, before, "╯"
            yield from ((x, y, "│") for y in range(before + 1, level))
        yield x, level, "╭" if level > before else "─"


def _ends(plot: Plot, words: Words) -> tuple[Content, Content]:
    first, last = plot.times[0], plot.times[-1]
    label = words.time_of_day if words.date(first) == words.date(last) else words.date
    return text(label(first), QUIET), text(label(last), QUIET)
