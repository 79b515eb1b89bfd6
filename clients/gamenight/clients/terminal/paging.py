"""A list that the server hands over a page at a time. Only the page on show is fetched."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from textual.content import Content
from textual.geometry import Size
from textual.worker import Worker

from gamenight.clients.terminal.drawing import (
    BAD,
    BLANK,
    CHOSEN,
    QUIET,
    Block,
    clickable,
    fit,
    middle,
    paragraph,
    text,
)
from gamenight.clients.terminal.keys import Key, Reaction, key, steps
from gamenight.clients.terminal.page import Stage
from gamenight.clients.words import Words
from gamenight.schemas.errors import Refusal
from gamenight.schemas.history import EveningList, Standings
from gamenight.schemas.replay import RoundList

P = TypeVar("P", Standings, EveningList, RoundList)


class Paged(Generic[P]):
    """`shown` is None until the first page has come, and for good if there is a `failure`."""

    def __init__(self, app: Stage, fetch: Callable[[int], Awaitable[P]]) -> None:
        self.shown: P | None = None
        self.failure: Refusal | None = None
        self.rows = Rows()
        self._app = app
        self._fetch: Callable[[int], Awaitable[P]] = fetch
        self._fetching: Worker[None] | None = None

    def open(self) -> None:
        """Fetch the first page, unless that has been asked for already."""
        if self._fetching is None:
            self._turn_to(1)

    def draw_wait(self, words: Words, size: Size) -> Block:
        """What stands in for the first page."""
        sentence = text(words("terminal.loading"), QUIET)
        if self.failure:
            sentence = text(words.error(self.failure), BAD)
        return middle(paragraph(sentence, size.width), size.height)

    def position(self, words: Words) -> Content:
        if self.shown is None or self.shown.pages == 1:
            return BLANK
        return text(words("history.page", page=self.shown.page, pages=self.shown.pages), QUIET)

    def keys(self, words: Words) -> list[Key]:
        if self.shown is None:
            again = key("enter", words("terminal.try-again"), lambda: self._turn_to(1))
            return [again] if self.failure else []
        page, pages = self.shown.page, self.shown.pages
        turns = {"right": page + 1, "pagedown": page + 1, "left": page - 1, "pageup": page - 1}
        possible = {name: to for name, to in turns.items() if 1 <= to <= pages}
        return [Key(steps(self._turn_to, possible), words("terminal.page"), "←→")]

    def _turn_to(self, page: int) -> None:
        async def fetch() -> None:
            try:
                self.shown, self.rows = await self._fetch(page), Rows()
            except Refusal as refusal:
                if self.shown:  # The page on show stays, and the app says what went wrong.
                    raise
                self.failure = refusal

        if self._fetching:
            self._fetching.cancel()
        self.failure, self._fetching = None, self._app.attempt(fetch)


class Rows:
    """A place in a list of one column, which scrolls to keep that place in view."""

    def __init__(self) -> None:
        self.place = 0
        self._top = 0

    def draw(self, lines: Sequence[Content], size: Size) -> Block:
        """The last two cells of each line are kept for a scroll bar."""
        height = max(size.height, 1)
        self._top = min(max(self._top, self.place - height + 1), self.place)
        self._top = min(self._top, max(len(lines) - height, 0))
        shown = range(len(lines))[self._top : self._top + height]
        block = []
        for y, at in enumerate(shown):
            line = fit(lines[at], size.width - 2).stylize(CHOSEN if at == self.place else "")
            is_thumb = round(y * (len(lines) - 1) / max(height - 1, 1)) in shown
            bar = "" if len(lines) <= height else " ┃" if is_thumb else " ╎"
            block.append(clickable(line, f"#{at}") + fit(text(bar, QUIET), 2))
        return block

    def keys(self, count: int, words: Words, clicked: Reaction | None = None) -> list[Key]:
        def go(place: int) -> None:
            self.place = max(min(place, count - 1), 0)

        def click(place: int) -> None:
            go(place)
            if clicked:
                clicked()

        moves = {"down": self.place + 1, "up": self.place - 1, "home": 0, "end": count - 1}
        return [
            Key(steps(go, moves if count > 1 else {}), words("terminal.move"), "↑↓"),
            Key(steps(click, {f"#{place}": place for place in range(count)})),
        ]
