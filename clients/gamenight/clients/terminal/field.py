"""The one text field. A page draws a slot, and the field is laid over it."""

from dataclasses import replace

from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region
from textual.style import Style
from textual.widgets import Input

from gamenight.clients.terminal.drawing import Block
from gamenight.schemas.text import printable

_SLOT = Style.from_meta({"slot": True})


def slot(width: int) -> Content:
    return Content.blank(max(width, 1), _SLOT)


def find_slot(block: Block) -> Region | None:
    for y, line in enumerate(block):
        for start, end, style in line.spans:
            if style is _SLOT:
                return Region(line[:start].cell_length, y, end - start, 1)
    return None


class Field(Input):
    # With priority, an edit is made before the next key is looked at, however fast they come.
    BINDINGS = [
        replace(binding, priority=True) for binding in Binding.make_bindings(Input.BINDINGS)
    ]

    DEFAULT_CSS = """
    Field {
        position: absolute;
        display: none;
        &:ansi > .input--cursor, &:ansi > .input--selection {
            color: ansi_default;
            background: ansi_default;
            text-style: reverse;
        }
    }
    """

    def __init__(self) -> None:
        super().__init__(compact=True, select_on_focus=False)
        self.cursor_blink = False

    def write(self, typed: str) -> None:
        self.replace(printable(" ".join(typed.splitlines()).expandtabs(1)), *self.selection)

    def hold(self, draft: str, *, secret: bool) -> None:
        self.password = secret
        if self.value != draft:
            self.value = printable(draft)
            self.cursor_position = len(draft)

    def cover(self, region: Region | None) -> None:
        self.display = region is not None
        if region:
            self.styles.offset = region.offset
            self.styles.width = region.width
