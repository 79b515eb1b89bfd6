"""A small bar chart."""

from collections.abc import Callable, Sequence

from textual.geometry import Size

from gamenight.clients.terminal.bars import bar
from gamenight.clients.terminal.drawing import BAD, BLANK, QUIET, Block, beside, fit, row, text


def bar_chart(
    values: Sequence[float],
    label: Callable[[float], str],
    size: Size,
    marked: int | None = None,
    last: str | None = None,
) -> Block:
    """One bar to a value, numbered from 0. The `marked` bar has a sign beside its number.

    `last` is a word to stand for the last bar's number.
    """
    height = max(size.height - 1, 2)
    top = max(values, default=0) or 1
    scale = [label(top), *[""] * (height - 2), label(0)]
    margin = max(map(len, scale))
    axis = [text(f"{mark:>{margin}}{'┤' if mark else '│'}", QUIET) for mark in scale]
    thickness = min(max((size.width - margin - 1 - len(last or "")) // max(len(values), 1), 1), 5)
    bars = []
    for place, value in enumerate(values):
        style = BAD if place == marked else "ansi_cyan"
        levels = [text(level * max(thickness - 1, 1), style) for level in bar(value / top, height)]
        sign = text("!", BAD) if place == marked else BLANK
        number = row(text(str(place), QUIET), sign, gap=0).truncate(thickness)
        bars.append([*levels, fit(number, thickness)])
    if last and bars:
        bars[-1][-1] = text(last, QUIET)
    return beside(axis, *bars, gap=0)
