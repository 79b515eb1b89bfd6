"""Choosing a player by the number of their seat, as the lobby and the plain client show it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from textual.geometry import Size

from gamenight.clients.terminal.drawing import ACCENT, Block, text
from gamenight.clients.terminal.keys import Key, Reaction, key, steps
from gamenight.clients.terminal.page import Stage
from gamenight.clients.terminal.pages.menu import NARROWEST, Item, Menu
from gamenight.schemas.base import PlayerId


class PlayerMenu(Menu):
    """A number chooses at once, unless it also begins another seat's, as 1 does at a table of ten.

    It then waits for its second digit or for Enter. A player with no seat has no number.
    """

    def __init__(
        self,
        app: Stage,
        title: str,
        seats: Sequence[PlayerId],
        items: Callable[[], Mapping[PlayerId, Item]],
    ) -> None:
        super().__init__(app, title, self._numbered)
        self._subject = title
        self._numbers = {player: number for number, player in enumerate(seats, 1)}
        self._by_player = items
        self._typed: int | None = None
        """A number that has not chosen anyone."""

    def draw(self, size: Size) -> Block:
        self.title = self._subject if self._typed is None else f"{self._subject} › {self._typed}"
        return super().draw(size)

    def content(self, size: Size) -> Block:
        return self.choices.draw(size, NARROWEST, numbered=False)

    def keys(self) -> list[Key]:
        usual = self.choices.keys(self.words, self.words("terminal.choose"), numbered=False)
        return [
            *map(self._ending_the_number, usual),
            Key(steps(self._type, {str(digit): digit for digit in range(10)})),
            key("backspace", "", self._forget_number),
            self.way_out(),
        ]

    def _players(self) -> list[PlayerId]:
        last = len(self._numbers) + 1
        return sorted(self._by_player(), key=lambda player: self._numbers.get(player, last))

    def _numbered(self) -> list[Item]:
        items, width = self._by_player(), len(str(len(self._numbers)))
        return [
            item._replace(label=text(f"{number:>{width}} ", ACCENT) + item.label)
            for player in self._players()
            for item, number in [(items[player], self._numbers.get(player, ""))]
        ]

    def _place_of(self, number: int) -> int | None:
        numbers = [self._numbers.get(player) for player in self._players()]
        return numbers.index(number) if number in numbers else None

    def _begins_another(self, number: int) -> bool:
        """Every seat counts, so that the 1 of a 10 that is not on offer chooses nobody."""
        return number * 10 <= len(self._numbers)

    def _type(self, digit: int) -> None:
        begun = self._typed if self._typed and self._begins_another(self._typed) else 0
        self._typed = number = begun * 10 + digit
        if (place := self._place_of(number)) is None:
            return
        self.choices.cursor.place = place
        if not self._begins_another(number):
            self._forget_number()
            self._take(self._numbered()[place])

    def _forget_number(self) -> None:
        self._typed = None

    def _ending_the_number(self, usual: Key) -> Key:
        """After a number that is not on offer, Enter must not take whoever the cursor is on."""

        def react(name: str, reaction: Reaction) -> None:
            is_stray = self._typed is not None and self._place_of(self._typed) is None
            self._forget_number()
            if not (is_stray and name == "enter"):
                reaction()

        reactions = {name: partial(react, name, each) for name, each in usual.reactions.items()}
        return replace(usual, reactions=reactions)
