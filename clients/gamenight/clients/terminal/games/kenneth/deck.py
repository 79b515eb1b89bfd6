"""The deck editor. Nothing changes in the room until the host uses the deck."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual.content import Content
from textual.geometry import Size

from gamenight.clients.decks.draft import Row
from gamenight.clients.decks.editing import Editing
from gamenight.clients.decks.files import DeckFiles
from gamenight.clients.decks.wording import tell_addition
from gamenight.clients.games.kenneth import name_of
from gamenight.clients.terminal.drawing import (
    BLANK,
    GOOD,
    QUIET,
    STRONG,
    URGENT,
    Block,
    heading,
    text,
    wrap,
)
from gamenight.clients.terminal.games.kenneth.correction import Correction, draw_line
from gamenight.clients.terminal.games.kenneth.deck_choice import deck_menu
from gamenight.clients.terminal.keys import Key, key
from gamenight.clients.terminal.page import Page
from gamenight.clients.terminal.pages.dialogs import Confirm, Prompt, Reader
from gamenight.clients.terminal.pages.menu import DIGITS, Cursor
from gamenight.schemas.errors import Refusal
from gamenight.schemas.kenneth import UseDeck

if TYPE_CHECKING:
    from gamenight.clients.terminal.visit import Visit

_REPORT_LINES = 4


def open_editor(visit: "Visit", file: Path | None, files: DeckFiles) -> None:
    """Go on with the room's draft, in which a `file` stands alone."""
    editor = DeckEditor(visit, files)
    visit.app.open(editor)
    editor.load(file)


class DeckEditor(Page):
    def __init__(self, visit: "Visit", files: DeckFiles) -> None:
        super().__init__(visit.app)
        self._visit = visit
        self._editing = Editing(visit.api, visit.view.room.code, files, visit.app.words)
        self._draft = self._editing.draft
        self._cursor = Cursor()
        self._path = ""
        self._one_at_a_time = asyncio.Lock()
        self._has_remembered = bool(self._editing.remembered())

    def load(self, file: Path | None) -> None:
        self._attempt(self._editing.load)
        if file:
            self._attempt(partial(self._open, str(file), alone=True))

    def status(self) -> Content:
        words, draft = self.words, self._draft
        if self.app.page is not self:  # These hints name keys that a dialog would take as text.
            return BLANK
        if draft.typed:
            return text(words("terminal.editor.half-typed", name=draft.typed.name, key="n"), URGENT)
        if row := next((row for row in draft.rows if row.typed), None):
            name = name_of(row.location, words)
            return text(words("terminal.editor.half-typed", name=name, key="e"), URGENT)
        if draft.changed:
            return text(words("editor.draft"), QUIET)
        hint = "terminal.editor.remembered" if self._has_remembered else "terminal.deck.how"
        return text(words(hint), QUIET)

    def draw(self, size: Size) -> Block:
        words, rows = self.words, self._draft.rows
        chosen = words("deck.chosen", count=len(self._draft.locations), total=len(rows))
        top = [heading(text(f"{words('deck.title')} · {chosen}", STRONG), size.width)]
        top += self._draw_report(size.width)[: min(_REPORT_LINES, size.height // 3)]
        labels = [draw_line(row.location, row.kept, self.app.words, size.width) for row in rows]
        return top + self._cursor.draw(labels, Size(size.width, size.height - len(top)))

    def keys(self) -> list[Key]:
        words, draft, keys = self.words, self._draft, []
        if draft.locations:
            keys.append(key("enter u", words("deck.use"), partial(self._attempt, self._use)))
        keys += [
            *self._addition_keys(),
            *self._row_keys(),
            key("n", words("terminal.deck.new"), partial(self._correct, None)),
            key("o", words("terminal.editor.decks"), partial(self._attempt, self._choose_deck)),
        ]
        if self._editing.files.takes_paths:
            keys.append(key("f", words("deck.upload"), self._ask_for_file))
            keys.append(key("w", words("terminal.deck.save"), self._ask_where_to_save))
        if draft.changed or draft.typed or any(row.typed for row in draft.rows):
            discard = partial(self._confirm, words("editor.discard-it"), draft.discard)
            keys.append(key("r", words("editor.discard"), discard))
        return [*keys, self.way_out()]

    def paste(self, pasted: str) -> None:
        """A file that is dragged into a terminal arrives as its path."""
        if ("/" in pasted or "\\" in pasted) and self._editing.files.exists(pasted):
            self._attempt(partial(self._open, pasted))
        else:
            self._attempt(partial(self._add, pasted.encode(errors="replace")))

    def _addition_keys(self) -> list[Key]:
        words, draft, addition = self.words, self._draft, self._draft.addition
        if addition is None:
            return []
        keys = [
            key(digit, words(f"deck.reading.{name}"), partial(self._switch, name))
            for digit, name in zip(DIGITS, addition.others, strict=False)
        ]
        if draft.has_more_than_latest:
            keys.append(key("k", words("editor.only-these"), self._doing(draft.keep_only_latest)))
        if not addition.alone:
            keys.append(key("z", words("editor.undo"), self._doing(draft.take_back)))
        if addition.warnings:
            report = Reader(self.app, words("terminal.deck.warnings"), self._draw_report)
            keys.append(key("!", report.title, partial(self.app.open, report)))
        return keys

    def _row_keys(self) -> list[Key]:
        words, draft = self.words, self._draft
        if not draft.rows:
            return []
        row = draft.rows[self._cursor.within(len(draft.rows))]
        toggle = self._doing(self._toggle)
        question = words("editor.remove-it", name=name_of(row.location, words))
        remove = partial(self._confirm, question, partial(draft.remove, [row]))
        return [
            key("space", words(f"terminal.deck.{'leave-out' if row.kept else 'put-in'}"), toggle),
            key("a", words("terminal.deck.all-or-none"), self._doing(draft.toggle_all)),
            key("e", words("terminal.deck.edit"), partial(self._correct, row)),
            key("x delete", words("editor.remove"), remove),
            *self._cursor.keys(len(draft.rows), words, toggle),
        ]

    def _keep(self) -> None:
        """A device that cannot keep the draft says so, and the editing goes on."""
        try:
            self._editing.keep()
        except Refusal as refusal:
            self.app.say(self.words.error(refusal))

    def _doing(self, change: Callable[[], None]) -> Callable[[], None]:
        def do() -> None:
            change()
            self._keep()

        return do

    def _attempt(self, work: Callable[[], Awaitable[None]]) -> None:
        """In the order asked for, so that a paste is never overtaken by the Enter after it."""

        async def in_turn() -> None:
            async with self._one_at_a_time:
                await work()

        self.app.attempt(in_turn)

    def _confirm(self, question: str, change: Callable[[], None]) -> None:
        self.app.open(Confirm(self.app, question, self._doing(change)))

    def _toggle(self) -> None:
        row = self._draft.rows[self._cursor.place]
        row.kept = not row.kept

    def _correct(self, row: Row | None) -> None:
        Correction(self.app, self._draft, row, self._keep, self._point_at).open()

    def _point_at(self, row: Row) -> None:
        self._cursor.place = self._draft.rows.index(row)

    def _show_addition(self) -> None:
        self._cursor.place = next((at for at, row in enumerate(self._draft.rows) if row.latest), 0)
        self._keep()

    async def _add(self, source: bytes, *, alone: bool = False) -> None:
        await self._editing.add(source, alone=alone)
        self._show_addition()

    async def _open(self, typed: str, *, alone: bool = False) -> None:
        self._path = typed
        await self._add(self._editing.files.open(typed), alone=alone)

    def _switch(self, reading: str) -> None:
        async def switch() -> None:
            await self._editing.switch(reading)
            self._show_addition()

        self._attempt(switch)

    async def _choose_deck(self) -> None:
        self.app.open_over(self, deck_menu(self.app, self._editing, self._show_addition))

    def _ask_for_file(self) -> None:
        title, note = self.words("deck.upload"), self.words("deck.how")
        self.app.open(Prompt(self.app, title, self._open, self._path, note))

    def _ask_where_to_save(self) -> None:
        def save(typed: str) -> None:
            self._editing.save_as(typed)
            self.app.say(self.words("client.deck-saved", file=typed), GOOD)

        title = self.words("terminal.deck.save")
        self.app.open(Prompt(self.app, title, save, f"{self._draft.room}.csv"))

    async def _use(self) -> None:
        locations = self._editing.chosen()
        await self._visit.send(UseDeck(locations))
        self.close()
        self._editing.note_use(locations)
        self._keep()

    def _draw_report(self, width: int) -> Block:
        words, addition = self.words, self._draft.addition
        if addition is None:
            return []
        lines = [text(" ".join(tell_addition(self._draft, words)), GOOD)]
        lines += [text(words.error(warning), URGENT) for warning in addition.warnings]
        return [part for line in lines if line for part in wrap(line, width)]
