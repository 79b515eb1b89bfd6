"""Changing language. The choice is remembered."""

from functools import partial

from gamenight.clients.languages import languages
from gamenight.clients.terminal.drawing import text
from gamenight.clients.terminal.page import Stage
from gamenight.clients.terminal.pages.menu import Item, Menu
from gamenight.clients.words import Words


def open_languages(app: Stage) -> None:
    def speak(language: str) -> None:
        app.words = Words(language)
        app.device.folder.remember(language=language)

    items = [Item(text(Words(code)("language.name")), partial(speak, code)) for code in languages()]
    app.open(Menu(app, app.words("room.language"), lambda: items))
