"""The deck editor. Nothing changes in the room until the host uses the deck."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual.content import Content
from textual.geometry import Size

from gamenight.clients.files import read_file, typed_path, write_new_file
from gamenight.clients.games.kenneth import name_of
from gamenight.clients.terminal.drawing import (
    BLANK,
    GOOD,
    QUIET,
    STRONG,
    URGENT,
    Block,
    heading,
    row,
    text,
    wrap,
)
from gamenight.clients.terminal.games.kenneth.correction import correct, draw_line
from gamenight.clients.terminal.games.kenneth.draft import Draft, Line
from gamenight.clients.terminal.keys import Key, key
from gamenight.clients.terminal.page import Page
from gamenight.clients.terminal.pages.dialogs import Prompt, Reader
from gamenight.clients.terminal.pages.menu import Cursor, Item, Menu
from gamenight.schemas.decks import MAX_DECK_BYTES, DeckReading, Location
from gamenight.schemas.errors import Error
from gamenight.schemas.kenneth import UseDeck
from gamenight.schemas.text import text_key

if TYPE_CHECKING:
    from gamenight.clients.terminal.visit import Visit

_WARNING_LINES = 4


def open_editor(visit: "Visit", file: Path | None = None) -> None:
    """Start from the file, or else from the room's own deck."""
    editor = DeckEditor(visit)
    visit.app.open(editor)
    visit.app.attempt(partial(editor.load_file, str(file)) if file else editor.load_room_deck)


class DeckEditor(Page):
    def __init__(self, visit: "Visit") -> None:
        super().__init__(visit.app)
        self._visit = visit
        self._draft = Draft()
        self._cursor = Cursor()
        self._warnings: Sequence[Error] = ()
        self._path = ""

    def status(self) -> Content:
        return text(self.words("terminal.deck.how"), QUIET)

    def draw(self, size: Size) -> Block:
        words, lines = self.words, self._draft.lines
        chosen = words("deck.chosen", count=len(self._draft.kept), total=len(lines))
        top = [heading(text(f"{words('deck.title')} · {chosen}", STRONG), size.width)]
        top += self._draw_warnings(size.width)[:_WARNING_LINES]
        labels = [draw_line(line.location, line.kept, self.app.words, size.width) for line in lines]
        return top + self._cursor.draw(labels, Size(size.width, size.height - len(top)))

    def keys(self) -> list[Key]:
        words, draft, keys = self.words, self._draft, []
        if draft.kept:
            keys.append(key("enter u", words("deck.use"), partial(self.app.attempt, self._use)))
        if draft.lines:
            line = draft.lines[self._cursor.within(len(draft.lines))]
            toggle = words("terminal.deck.leave-out" if line.kept else "terminal.deck.put-in")
            keys += [
                key("space", toggle, self._toggle),
                key("a", words("terminal.deck.all-or-none"), draft.toggle_all),
                key("e", words("terminal.deck.edit"), partial(correct, self.app, draft, line)),
                *self._cursor.keys(len(draft.lines), words, self._toggle),
            ]
        if self._warnings:
            warnings = Reader(self.app, words("terminal.deck.warnings"), self._draw_warnings)
            keys.append(key("!", warnings.title, partial(self.app.open, warnings)))
        return [
            *keys,
            key("n", words("terminal.deck.new"), self._add),
            key("f", words("deck.upload"), self._ask_for_file),
            key("o", words("deck.offered"), partial(self.app.attempt, self._choose_offered)),
            key("w", words("terminal.deck.save"), self._ask_where_to_save),
            key("escape", words("word.cancel"), self.close),
        ]

    def paste(self, pasted: str) -> None:
        async def read() -> None:
            self._offer(await self._visit.api.check_deck(pasted.encode(errors="replace")))

        self.app.attempt(read)

    async def load_room_deck(self) -> None:
        self._draft.add((await self._visit.api.room_deck(self._visit.view.room.code)).locations)

    async def load_file(self, typed: str) -> None:
        self._offer(await self._read(typed))

    async def _read(self, typed: str) -> DeckReading:
        self._path = typed
        return await self._visit.api.check_deck(read_file(typed_path(typed), MAX_DECK_BYTES))

    def _offer(self, reading: DeckReading) -> None:
        """Ask whether the locations replace those here or join them."""
        coming = {text_key(location.name) for location in reading.locations}
        lost = sum(text_key(location.name) not in coming for location in self._draft.own)
        if not (self._draft.kept or lost):
            self._take(reading, afresh=True)
            return
        words = self.words
        loss = text(words("terminal.deck.drops-own", count=lost), URGENT) if lost else BLANK
        replacing = row(text(words("terminal.deck.replace")), loss)
        items = [
            Item(replacing, partial(self._take, reading, afresh=True)),
            Item(text(words("terminal.deck.combine")), partial(self._take, reading, afresh=False)),
        ]
        title = words("deck.understood", count=len(reading.locations))
        self.app.open_over(self, Menu(self.app, title, lambda: items))

    def _take(self, reading: DeckReading, *, afresh: bool) -> None:
        if afresh:
            self._draft = Draft()
        self._cursor.place = len(self._draft.lines)
        duplicates = self._draft.add(reading.locations)
        repeats = [Error("terminal.deck.repeat", details={"name": d.name}) for d in duplicates]
        self._warnings = (*reading.warnings, *repeats)
        self.app.say(self.words("deck.understood", count=len(reading.locations)), GOOD)

    async def _choose_offered(self) -> None:
        items = []
        for deck in (await self._visit.api.decks()).decks:
            name = text(name_of(deck, self.words))
            size = text(self.words("kenneth.deck-size", count=len(deck.locations)), QUIET)
            items.append(Item(row(name, size), partial(self._offer, DeckReading(deck.locations))))
        self.app.open_over(self, Menu(self.app, self.words("deck.offered"), lambda: items))

    def _ask_for_file(self) -> None:
        async def read(typed: str) -> None:
            reading = await self._read(typed)
            prompt.close()
            self._offer(reading)

        prompt = Prompt(
            self.app, self.words("deck.upload"), read, self._path, self.words("deck.how")
        )
        self.app.open(prompt)

    def _ask_where_to_save(self) -> None:
        async def save(typed: str) -> None:
            write_new_file(typed_path(typed), await self._visit.api.room_deck_csv(code))
            self.app.say(self.words("client.deck-saved", file=typed), GOOD)

        code, words = self._visit.view.room.code, self.words
        note = words("terminal.deck.save-note")
        self.app.open(Prompt(self.app, words("terminal.deck.save"), save, f"{code}.csv", note))

    def _add(self) -> None:
        self._cursor.place = 0
        correct(self.app, self._draft, Line(Location("")))

    async def _use(self) -> None:
        await self._visit.send(UseDeck(self._draft.kept))
        self.close()

    def _toggle(self) -> None:
        line = self._draft.lines[self._cursor.place]
        line.kept = not line.kept

    def _draw_warnings(self, width: int) -> Block:
        sentences = (text(self.words.error(warning), URGENT) for warning in self._warnings)
        return [line for sentence in sentences for line in wrap(sentence, width)]
