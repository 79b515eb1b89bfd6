"""A small bar chart, drawn in eighths of a line."""

from collections.abc import Callable, Sequence

from textual.geometry import Size

from gamenight.clients.terminal.drawing import BAD, BLANK, QUIET, Block, beside, fit, row, text

_EIGHTHS = " ▁▂▃▄▅▆▇█"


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
        # Anything above nothing shows, however small.
        eighths = max(round(value / top * height * 8), value > 0)
        levels = [min(max(eighths - 8 * line, 0), 8) for line in reversed(range(height))]
        style = BAD if place == marked else "ansi_cyan"
        bar = [text(_EIGHTHS[level] * max(thickness - 1, 1), style) for level in levels]
        sign = text("!", BAD) if place == marked else BLANK
        number = row(text(str(place), QUIET), sign, gap=0).truncate(thickness)
        bars.append([*bar, fit(number, thickness)])
    if last and bars:
        bars[-1][-1] = text(last, QUIET)
    return beside(axis, *bars, gap=0)
