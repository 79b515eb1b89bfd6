"""Choosing from a list, by arrow, by key, by mouse or by typing part of a name."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Size

from gamenight.clients.terminal.drawing import (
    ACCENT,
    BLANK,
    QUIET,
    STRONG,
    Block,
    clickable,
    text,
    with_height,
    wrap,
)
from gamenight.clients.terminal.field import slot
from gamenight.clients.terminal.grid import Grid
from gamenight.clients.terminal.keys import Key, Reaction, key, steps
from gamenight.clients.terminal.page import Stage
from gamenight.clients.terminal.pages.dialogs import Dialog
from gamenight.clients.words import Words
from gamenight.schemas.spelling import unaccented_key
from gamenight.schemas.text import text_key

NARROWEST = 36
"""A list that is too long for one column is cut to this width, sooner than put on pages."""

DIGITS = "123456789"
LETTERS = "abcdefghijkprstuvwxz"
"""They leave out those that look like digits, and those meant for a vote, Menu or Quit.

They alone mark a list of names in which a number would be taken for a seat's.
"""
MARKS = DIGITS + LETTERS


class Item(NamedTuple):
    """Choosing it closes its menu, unless it `stays`."""

    label: Content
    chosen: Reaction
    stays: bool = False


class Cursor:
    """A place in a list that is drawn as a grid."""

    def __init__(self) -> None:
        self.place = 0
        self._column = 1

    def draw(self, labels: Sequence[Content], size: Size, narrowest: int | None = None) -> Block:
        lines = [clickable(label, f"#{place}") for place, label in enumerate(labels)]
        grid = Grid.of(lines, size, narrowest)
        self._column = grid.rows
        return grid.draw(self.within(len(labels)), cursor=True)

    def within(self, count: int) -> int:
        self.place = max(min(self.place, count - 1), 0)
        return self.place

    def keys(self, count: int, words: Words, clicked: Reaction) -> list[Key]:
        def move(by: int) -> None:
            self.place = self.within(count) + by
            self.within(count)

        def click(place: int) -> None:
            self.place = place
            clicked()

        across = self._column
        moves = {"down": 1, "up": -1, "right": across, "left": -across}
        moves |= {"pagedown": across, "pageup": -across, "end": count, "home": -count}
        return [
            Key(steps(move, moves), words("terminal.move"), "↑↓"),
            Key(steps(click, {f"#{place}": place for place in range(count)})),
        ]


class Choices:
    """Numbered items, which a function supplies so that they can change while on show.

    `marks` are the keys that choose the first few.
    """

    def __init__(
        self,
        items: Callable[[], Sequence[Item]],
        take: Callable[[Item], object],
        marks: str = MARKS,
    ) -> None:
        self._marks = marks
        self.cursor = Cursor()
        self._items = items
        self._take = take

    def draw(self, size: Size, narrowest: int | None = None, *, numbered: bool = True) -> Block:
        labels = [item.label for item in self._items()]
        if numbered:
            marks = self._marks.ljust(len(labels))
            labels = [text(f"{marks[at]} ", ACCENT) + label for at, label in enumerate(labels)]
        return self.cursor.draw(labels, size, narrowest)

    def keys(self, words: Words, verb: str, *, numbered: bool = True) -> list[Key]:
        items = self._items()
        if not items:
            return []

        def choose(place: int | None = None) -> None:
            self.cursor.place = self.cursor.within(len(items)) if place is None else place
            self._take(items[self.cursor.place])

        keys = [key("enter", verb, choose), *self.cursor.keys(len(items), words, choose)]
        if numbered:
            marks = {mark: place for place, mark in enumerate(self._marks[: len(items)])}
            keys.append(Key(steps(choose, marks)))
        return keys


class Menu(Dialog):
    def __init__(
        self, app: Stage, title: str, items: Callable[[], Sequence[Item]], marks: str = MARKS
    ) -> None:
        super().__init__(app, title)
        self.choices = Choices(items, self._take, marks)

    def content(self, size: Size) -> Block:
        return self.choices.draw(size, NARROWEST)

    def keys(self) -> list[Key]:
        return [*self.choices.keys(self.words, self.words("terminal.choose")), self.way_out()]

    def _take(self, item: Item) -> None:
        if not item.stays:
            self.close()
        item.chosen()


class Question(Menu):
    """A menu under a few sentences that explain it. Esc does what `declined` says."""

    def __init__(
        self, app: Stage, question: str, items: Sequence[Item], declined: Reaction
    ) -> None:
        super().__init__(app, "", lambda: items)
        self._question = question
        self._decline = Item(BLANK, declined)

    def content(self, size: Size) -> Block:
        choices = super().content(size)
        question = [*wrap(text(self._question, STRONG), size.width), BLANK]
        return question[: max(size.height - len(choices), 1)] + choices

    def way_out(self) -> Key:
        return key("escape", self.words("word.cancel"), lambda: self._take(self._decline))


class Search(Menu):
    """A menu that narrows to what is typed. `verb` says what choosing does."""

    draft: str

    def __init__(
        self, app: Stage, title: str, verb: str, items: Callable[[], Sequence[Item]]
    ) -> None:
        super().__init__(app, title, self._matches)
        self.draft = self._sought = ""
        self._verb = verb
        self._all = items

    def content(self, size: Size) -> Block:
        label = text(f"{self.words('terminal.search')} › ", ACCENT)
        found = self.choices.draw(Size(size.width, size.height - 1), NARROWEST, numbered=False)
        nothing = [text(self.words("terminal.no-match"), QUIET)]
        field = label + slot(size.width - label.cell_length)
        return with_height([field, *(found or nothing)], size.height)

    def keys(self) -> list[Key]:
        return [*self.choices.keys(self.words, self._verb, numbered=False), self.way_out()]

    def _matches(self) -> list[Item]:
        if self._sought != self.draft:
            self._sought, self.choices.cursor.place = self.draft, 0
        sought = _searchable(self.draft)
        found = [item for item in self._all() if sought in _searchable(item.label.plain)]
        # A whole name comes before those that only contain it, and first with the accents typed.
        found.sort(key=lambda item: text_key(item.label.plain) != text_key(self.draft))
        return sorted(found, key=lambda item: _searchable(item.label.plain) != sought)


@lru_cache(maxsize=2048)
def _searchable(name: str) -> str:
    """Its letters and digits, with no case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", unaccented_key(name))))
