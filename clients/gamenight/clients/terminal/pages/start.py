"""The first page, and the wait for a room to answer or to grant a claim."""

from collections.abc import Callable
from functools import partial
from string import ascii_lowercase
from typing import Protocol

from textual.geometry import Size

from gamenight.clients.claims import progress
from gamenight.clients.evening_words import room_name
from gamenight.clients.known_rooms import KnownRoom
from gamenight.clients.session import Session
from gamenight.clients.terminal.drawing import (
    BLANK,
    QUIET,
    STRONG,
    WARM,
    Block,
    centred,
    heading,
    middle,
    paragraph,
    row,
    spread,
    text,
)
from gamenight.clients.terminal.keys import Key, Reaction, key
from gamenight.clients.terminal.page import Page, Stage
from gamenight.clients.terminal.pages.language import open_languages
from gamenight.clients.terminal.pages.menu import DIGITS, Choices, Item, Menu
from gamenight.schemas.games import GAME_IDS

_LOGO = (
    "┏━╸┏━┓┏┳┓┏━╸┏┓╻╻┏━╸╻ ╻╺┳╸",
    "┃╺┓┣━┫┃┃┃┣╸ ┃┗┫┃┃╺┓┣━┫ ┃ ",
    "┗━┛╹ ╹╹ ╹┗━╸╹ ╹╹┗━┛╹ ╹ ╹ ",
)
_MENU_WIDTH = 56
_RECENT_ROOMS = 3


class Ways(Protocol):
    """Where the start page can lead."""

    name: str | None
    url: str

    def join(self, room: str) -> None: ...
    def watch(self, room: str) -> None: ...
    def host(self, game: str) -> None: ...
    def look_back(self, room: KnownRoom) -> None: ...
    def ask_for_room(self, then: Callable[[str], None]) -> None: ...
    def ask_for_name(self) -> None: ...
    def ask_for_server(self) -> None: ...


class Start(Page):
    def __init__(self, app: Stage, door: Ways) -> None:
        super().__init__(app)
        self._door = door
        self._rooms = self.app.device.rooms.latest_first()
        marks = DIGITS[: len(self._own_items())] + ascii_lowercase[: _RECENT_ROOMS + 1]
        self._choices = Choices(self._items, lambda item: item.chosen(), marks)

    def draw(self, size: Size) -> Block:
        width, own = min(size.width, _MENU_WIDTH), len(self._own_items())
        menu = self._choices.draw(Size(width, size.height))
        if self._rooms and len(self._items()) < size.height:
            menu.insert(own, heading(text(self.words("evening.your-rooms")), width))
        game = dict(enumerate(GAME_IDS, start=1)).get(self._choices.cursor.place)
        tagline = text(self.words(f"tagline.{game}"), QUIET) if game else BLANK
        block = [*centred(menu, size.width), BLANK, *paragraph(tagline, size.width)]
        if size.height >= len(block) + len(_LOGO) + 1:
            block = [*centred([text(line, WARM) for line in _LOGO], size.width), BLANK, *block]
        return middle(block, size.height)

    def keys(self) -> list[Key]:
        return [*self._choices.keys(self.words, self.words("terminal.choose")), self.quit_key()]

    def uncovered(self) -> None:
        """A room's history may have found it renamed, or gone."""
        self._rooms = self.app.device.rooms.latest_first()

    def _items(self) -> list[Item]:
        older = Item(text(self.words("evening.older-rooms")), self._open_older_rooms)
        rooms = [self._room_item(room) for room in self._rooms[:_RECENT_ROOMS]]
        return [*self._own_items(), *rooms, *([older] if self._rooms[_RECENT_ROOMS:] else [])]

    def _room_item(self, room: KnownRoom) -> Item:
        words = self.words
        name, date = room_name(room.code, room.title, words), words.date(room.sat_at)
        label = spread(
            text(name, STRONG), text(date, QUIET), min(self.app.size.width - 2, _MENU_WIDTH) - 2
        )
        return Item(label, partial(self._door.look_back, room))

    def _open_older_rooms(self) -> None:
        items = [self._room_item(room) for room in self._rooms[_RECENT_ROOMS:]]
        self.app.open(Menu(self.app, self.words("evening.older-rooms"), lambda: items))

    def _own_items(self) -> list[Item]:
        door, words, device = self._door, self.words, self.app.device
        hosting = [
            Item(text(words("terminal.host", game=game), STRONG), partial(door.host, game))
            for game in GAME_IDS
        ]
        preferences: list[tuple[str, str, Reaction]] = [
            ("terminal.name", door.name or device.suggested_name, door.ask_for_name),
            ("room.language", words("language.name"), partial(open_languages, self.app)),
        ]
        if device.can_choose_server:
            preferences.insert(1, ("terminal.server", door.url, door.ask_for_server))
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
    def __init__(
        self, app: Stage, url: str, session: Callable[[], Session | None], cancel: Reaction
    ) -> None:
        super().__init__(app)
        self._session = session
        self._cancel = cancel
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
        return [key("escape", self.words("word.cancel"), self._cancel), self.quit_key()]

    def _standing(self) -> str:
        session = self._session()
        if session is None or session.claiming is None:
            return self.words("connection.connecting")
        return progress(session.claiming, session, self.words)
