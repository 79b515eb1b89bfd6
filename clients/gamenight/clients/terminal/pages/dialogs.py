"""Questions, in a box over the page beneath.

The game closes one only when it has lost its purpose, and the keys still meant for it are dropped.
"""

from abc import abstractmethod
from collections.abc import Awaitable, Callable

from textual.content import Content
from textual.geometry import Size

from gamenight.clients.terminal.drawing import (
    ACCENT,
    BLANK,
    QUIET,
    STRONG,
    Block,
    boxed,
    text,
    with_height,
    wrap,
)
from gamenight.clients.terminal.field import slot
from gamenight.clients.terminal.keys import Key, Reaction, key, steps
from gamenight.clients.terminal.page import Page, Stage


class Dialog(Page):
    def __init__(self, app: Stage, title: str) -> None:
        super().__init__(app)
        self.title = title

    @abstractmethod
    def content(self, size: Size) -> Block: ...

    def draw(self, size: Size) -> Block:
        inside = Size(size.width - 4, max(size.height - 2, 1))
        title = text(self.title, STRONG)
        box = boxed(self.content(inside)[: inside.height], size.width, title, "ansi_cyan")
        behind = self.beneath.draw(size) if self.beneath else []
        faded = [Content(line.plain).stylize(QUIET) for line in behind]
        return with_height(faded, size.height - len(box)) + box


class Confirm(Dialog):
    """`yes` names what agreeing does, where the question does not say."""

    def __init__(self, app: Stage, question: str, agreed: Reaction, yes: str = "") -> None:
        super().__init__(app, "")
        self._yes = yes
        self._question = question
        self._agreed = agreed

    def content(self, size: Size) -> Block:
        return [BLANK, *wrap(text(self._question, STRONG), size.width), BLANK]

    def keys(self) -> list[Key]:
        return [
            key("enter y", self._yes or self.words("word.yes"), self._agree),
            key("escape n", self.words("word.no"), self.close),
        ]

    def _agree(self) -> None:
        self.close()
        self._agreed()


class Prompt(Dialog):
    """Asks for a line of text. If `take` refuses it, the text stays, to be corrected.

    `take` may return slow work, or the page to go on to.
    """

    draft: str

    def __init__(
        self,
        app: Stage,
        title: str,
        take: Callable[[str], Awaitable[None] | Page | None],
        draft: str = "",
        note: str = "",
    ) -> None:
        super().__init__(app, title)
        self.draft = draft
        self._take = take
        self.note = note
        self.waiting = False

    def content(self, size: Size) -> Block:
        note = wrap(text(self.note), size.width)[: size.height - 1] if self.note else []
        return [*note, text("› ", ACCENT) + slot(size.width - 2)]

    def keys(self) -> list[Key]:
        cancel = key("escape", self.words("word.cancel"), self.close)
        if self.waiting:
            return [cancel]
        return [key("enter", self.words("terminal.ok"), self._submit), cancel]

    def _submit(self) -> None:
        outcome = self._take(self.draft)
        if isinstance(outcome, Awaitable):
            self.waiting = True
            self.app.attempt(lambda: self._close_after(outcome))
            return
        self.close()
        if outcome:
            self.app.open(outcome)

    async def _close_after(self, work: Awaitable[None]) -> None:
        try:
            await work
        finally:
            self.waiting = False
        self.close()


class Reader(Dialog):
    """Text to scroll through. `lines` lays it out for a width."""

    def __init__(
        self, app: Stage, title: str, lines: Callable[[int], Block], *, from_end: bool = False
    ) -> None:
        super().__init__(app, title)
        self._lines = lines
        self._top: int | None = None if from_end else 0
        """None follows the end as it grows."""
        self._last_top = 0
        self._height = 1

    def content(self, size: Size) -> Block:
        lines = self._lines(size.width)
        last_top = max(len(lines) - size.height, 0)
        if bool(last_top) != bool(self._last_top):
            self.app.redraw()  # The keys were drawn before it was known whether this scrolls.
        self._last_top, self._height = last_top, size.height
        return lines[self._first_shown() :]

    def keys(self) -> list[Key]:
        moves = {"down": 1, "up": -1, "pagedown": self._height, "pageup": -self._height}
        scroll = Key(steps(self._scroll, moves), self.words("terminal.scroll"), "↑↓")
        return [scroll, self.way_out()] if self._last_top else [self.way_out()]

    def to_end(self) -> None:
        self._top = None

    def _first_shown(self) -> int:
        return self._last_top if self._top is None else min(self._top, self._last_top)

    def _scroll(self, lines: int) -> None:
        top = max(self._first_shown() + lines, 0)
        self._top = top if top < self._last_top else None
