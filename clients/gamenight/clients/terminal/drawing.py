"""Lines of styled text, and ways to set them side by side.

Every string passes through `text`, so none is ever read as markup or as an escape sequence.
"""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import TypeAlias

import regex
from textual.content import Content
from textual.style import Style

from gamenight.schemas.text import printable

Block: TypeAlias = list[Content]

# The terminal's own palette, so a light background works too. Colour is never the only sign.
STRONG = "bold"
QUIET = "dim"
ACCENT = "bold ansi_cyan"
GOOD = "bold ansi_green"
WARM = "ansi_yellow"
URGENT = "bold ansi_yellow"
BAD = "bold ansi_red"
CHOSEN = "reverse ansi_default not dim"

BLANK = Content("")

_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")


def text(string: str, style: str = "") -> Content:
    """One line of plain text."""
    string = printable(string)
    if _RIGHT_TO_LEFT.search(string):
        # Without the mark, a terminal that reorders text drags the next column into the name.
        string += "\N{LEFT-TO-RIGHT MARK}"
    return Content(string).stylize(style)


def row(*parts: Content, gap: int = 1) -> Content:
    """The parts that hold something, on one line."""
    return Content(" " * gap).join(part for part in parts if part)


def clickable(line: Content, key: str) -> Content:
    """The line, made to press `key` when it is clicked."""
    return line.stylize(Style.from_meta({"key": key}))


def fit(line: Content, width: int) -> Content:
    """The line, padded or cut to exactly `width` cells."""
    return line.truncate(max(width, 0), ellipsis=True, pad=True)


def spread(left: Content, right: Content, width: int) -> Content:
    """One part at each end of a line. The left one gives way."""
    return fit(left, width - right.cell_length - 1) + " " + right if right else fit(left, width)


def wrap(line: Content, width: int) -> Block:
    return [part.rstrip() for part in line.wrap(max(width, 2))] or [BLANK]


def flow(parts: Iterable[Content], width: int) -> Block:
    """The parts on as many lines as they take, none of them split."""
    lines: Block = []
    for part in parts:
        if lines and lines[-1].cell_length + 2 + part.cell_length <= width:
            lines[-1] = row(lines[-1], part, gap=2)
        else:
            lines.append(part)
    return lines


def width_of(block: Iterable[Content]) -> int:
    return max((line.cell_length for line in block), default=0)


def centred(block: Block, width: int) -> Block:
    """The block moved, as a whole, to the middle of `width`."""
    margin = max(width - width_of(block), 0) // 2
    return [line.pad_left(margin) for line in block]


def paragraph(line: Content, width: int) -> Block:
    """The line wrapped, with each part centred."""
    return [centred([part], width)[0] for part in wrap(line, width)]


def with_height(block: Block, height: int) -> Block:
    """The block, padded or cut at the bottom."""
    return (block + [BLANK] * height)[: max(height, 0)]


def middle(block: Block, height: int) -> Block:
    """The block, half way down `height` lines."""
    return with_height([BLANK] * ((height - len(block)) // 2) + block, height)


def beside(*blocks: Block, gap: int = 2) -> Block:
    """Blocks as columns, each as wide as its widest line."""
    columns = [[fit(line, width_of(block)) for line in block] for block in blocks if block]
    return [
        Content(" " * gap).join(
            Content.blank(width_of(column)) if line is None else line
            for line, column in zip(lines, columns, strict=True)
        )
        for lines in zip_longest(*columns)
    ]


def heading(title: Content, width: int, style: str = QUIET) -> Content:
    """A rule with a title in it."""
    line = text("─", style)
    if title:
        line += title.truncate(max(width - 4, 0), ellipsis=True).pad(1, 1)
    return line + text("─" * (width - line.cell_length), style)


def boxed(block: Block, width: int, title: Content = BLANK, style: str = QUIET) -> Block:
    """The block in a frame `width` cells wide, which leaves it four fewer."""
    side = text("│", style)
    return [
        text("╭", style) + heading(title, width - 2, style) + text("╮", style),
        *(side + fit(line, width - 4).pad(1, 1) + side for line in block),
        text(f"╰{'─' * (width - 2)}╯", style),
    ]


def tabulate(rows: Sequence[Sequence[Content]], width: int, labels: int = 1) -> Block:
    """Columns of `labels` on the left, then figures. The widest gives way until they fit."""
    widths = [width_of(column) for column in zip(*rows, strict=True)]
    for _ in range(sum(widths) + 2 * (len(widths) - 1) - width):
        widths[widths.index(max(widths))] -= 1
    return [
        Content("  ").join(
            fit(cell, room) if place < labels else cell.right(max(room, 0), ellipsis=True)
            for place, (cell, room) in enumerate(zip(cells, widths, strict=True))
        )
        for cells in rows
    ]
