"""A long list in columns, so that twenty players or forty locations fit a small screen."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from textual.content import Content
from textual.geometry import Size

from gamenight.clients.terminal.drawing import (
    CHOSEN,
    QUIET,
    Block,
    beside,
    clickable,
    fit,
    text,
    width_of,
)

GAP = 1


@dataclass(frozen=True)
class Grid:
    """Items run down each column in turn. Those that do not fit go on further pages."""

    items: Sequence[Content]
    size: Size
    columns: int

    @classmethod
    def of(cls, items: Sequence[Content], size: Size, narrowest: int | None = None) -> "Grid":
        """The fewest columns that hold the items. `narrowest` allows cutting them that short."""
        cell = min(width_of(items), narrowest or size.width)
        most = (size.width + GAP) // max(cell + GAP, 1)
        needed = ceil(len(items) / max(size.height, 1))
        return cls(items, size, max(min(needed, most), 1))

    @property
    def paged(self) -> bool:
        return len(self.items) > self.columns * self.size.height

    @property
    def rows(self) -> int:
        return max(self.size.height - 1 if self.paged else ceil(len(self.items) / self.columns), 1)

    @property
    def cell_width(self) -> int:
        return (self.size.width + GAP) // self.columns - GAP

    def draw(self, focus: int = 0, *, cursor: bool = False, more: str = "pagedown") -> Block:
        """The page that holds item number `focus`. A click on the page number presses `more`."""
        per_page = self.rows * self.columns
        first = focus - focus % per_page
        cells = [
            fit(item, self.cell_width).stylize(CHOSEN if cursor and place == focus else "")
            for place, item in enumerate(self.items[first : first + per_page], first)
        ]
        columns = [cells[top : top + self.rows] for top in range(0, len(cells), self.rows)]
        block = beside(*columns, gap=GAP)
        if self.paged:
            shown = text(f"{first + 1}–{first + len(cells)} / {len(self.items)}", QUIET)
            block += [text("")] * (self.rows - len(block))
            block.append(clickable(shown, more).right(self.size.width))
        return block
