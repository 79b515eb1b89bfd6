"""The first page, and the wait for a room to answer or to grant a claim."""

from functools import partial
from typing import TYPE_CHECKING

from textual.geometry import Size

from gamenight.clients.claims import progress
from gamenight.clients.terminal.drawing import (
    BLANK,
    QUIET,
    STRONG,
    WARM,
    Block,
    centred,
    middle,
    paragraph,
    row,
    text,
)
from gamenight.clients.terminal.keys import Key, Reaction, key
from gamenight.clients.terminal.page import Page
from gamenight.clients.terminal.pages.language import open_languages
from gamenight.clients.terminal.pages.menu import Choices, Item
from gamenight.schemas.games import GAME_IDS

if TYPE_CHECKING:
    from gamenight.clients.terminal.door import Door

_LOGO = (
    "┏━╸┏━┓┏┳┓┏━╸┏┓╻╻┏━╸╻ ╻╺┳╸",
    "┃╺┓┣━┫┃┃┃┣╸ ┃┗┫┃┃╺┓┣━┫ ┃ ",
    "┗━┛╹ ╹╹ ╹┗━╸╹ ╹╹┗━┛╹ ╹ ╹ ",
)
_MENU_WIDTH = 48


class Start(Page):
    def __init__(self, door: "Door") -> None:
        super().__init__(door.app)
        self._door = door
        self._choices = Choices(self._items, lambda item: item.chosen())

    def draw(self, size: Size) -> Block:
        menu = self._choices.draw(Size(min(size.width, _MENU_WIDTH), size.height))
        game = dict(enumerate(GAME_IDS, start=1)).get(self._choices.cursor.place)
        tagline = text(self.words(f"tagline.{game}"), QUIET) if game else BLANK
        block = [*centred(menu, size.width), BLANK, *paragraph(tagline, size.width)]
        if size.height >= len(block) + len(_LOGO) + 1:
            block = [*centred([text(line, WARM) for line in _LOGO], size.width), BLANK, *block]
        return middle(block, size.height)

    def keys(self) -> list[Key]:
        return [*self._choices.keys(self.words, self.words("terminal.choose")), self.quit_key()]

    def _items(self) -> list[Item]:
        door, words = self._door, self.words
        hosting = [
            Item(text(words("terminal.host", game=game), STRONG), partial(door.host, game))
            for game in GAME_IDS
        ]
        preferences: list[tuple[str, str, Reaction]] = [
            ("terminal.name", door.name or "", door.ask_for_name),
            ("terminal.server", door.url, door.ask_for_server),
            ("room.language", words("language.name"), partial(open_languages, self.app)),
        ]
        return [
            Item(text(words("terminal.join"), STRONG), partial(door.ask_for_room, door.join)),
            *hosting,
            Item(text(words("terminal.watch"), STRONG), partial(door.ask_for_room, door.watch)),
            *(
                Item(row(text(f"{words(label)}:"), text(value, WARM)), change)
                for label, value, change in preferences
            ),
        ]


class Connecting(Page):
    def __init__(self, door: "Door", url: str) -> None:
        super().__init__(door.app)
        self._door = door
        self._url = url
        self._drawn = ""

    def tick(self) -> None:
        if self._standing() != self._drawn:
            self.app.redraw()

    def draw(self, size: Size) -> Block:
        self._drawn = self._standing()
        lines = (text(self._drawn, STRONG), text(self._url, QUIET))
        return middle([part for line in lines for part in paragraph(line, size.width)], size.height)

    def keys(self) -> list[Key]:
        return [key("escape", self.words("word.cancel"), self._door.step_out), self.quit_key()]

    def _standing(self) -> str:
        visit = self._door.visit
        if visit is None or visit.session.claiming is None:
            return self.words("connection.connecting")
        return progress(visit.session.claiming, visit.session, self.words)
