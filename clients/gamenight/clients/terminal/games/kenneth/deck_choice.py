"""Choosing a whole deck for the draft: one that this device has used, or a ready-made one."""

from collections.abc import Callable
from functools import partial

from gamenight.clients.decks.editing import Editing
from gamenight.clients.decks.files import KeptDeck
from gamenight.clients.decks.wording import about, title_of
from gamenight.clients.games.kenneth import name_of
from gamenight.clients.terminal.drawing import QUIET, row, text
from gamenight.clients.terminal.page import Stage
from gamenight.clients.terminal.pages.dialogs import Confirm
from gamenight.clients.terminal.pages.menu import Item, Menu
from gamenight.schemas.decks import Deck, DeckReading


def deck_menu(app: Stage, editing: Editing, added: Callable[[], None]) -> Menu:
    words = app.words

    def take(deck: Deck | KeptDeck, *, alone: bool) -> None:
        editing.draft.add(DeckReading(deck.locations), words, alone=alone)
        added()

    def ask_how(deck: Deck | KeptDeck, title: str) -> None:
        ways = [
            Item(text(words("terminal.deck.replace")), partial(take, deck, alone=True)),
            Item(text(words("terminal.deck.combine")), partial(take, deck, alone=False)),
        ]
        if isinstance(deck, KeptDeck):
            question = words("editor.forget-it", name=title)
            confirm = Confirm(app, question, partial(editing.forget, deck))
            ways.append(Item(text(words("editor.forget")), partial(app.open, confirm)))
        app.open(Menu(app, title, lambda: ways))

    def item(deck: Deck | KeptDeck, title: str, remark: str) -> Item:
        return Item(row(text(title), text(remark, QUIET)), partial(ask_how, deck, title))

    items = [item(deck, title_of(deck, words), about(deck, words)) for deck in editing.remembered()]
    items += [
        item(deck, name_of(deck, words), words("kenneth.deck-size", count=len(deck.locations)))
        for deck in editing.offered
    ]
    return Menu(app, words("terminal.editor.decks"), lambda: items)
