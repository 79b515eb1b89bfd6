"""Changing language. The choice is remembered."""

from functools import partial

from gamenight.clients.languages import languages
from gamenight.clients.state import remember
from gamenight.clients.terminal.app import Terminal
from gamenight.clients.terminal.drawing import text
from gamenight.clients.terminal.pages.menu import Item, Menu
from gamenight.clients.words import Words


def open_languages(app: Terminal) -> None:
    def speak(language: str) -> None:
        app.words = Words(language)
        remember(language=language)

    items = [Item(text(Words(code)("language.name")), partial(speak, code)) for code in languages()]
    app.open(Menu(app, app.words("room.language"), lambda: items))
