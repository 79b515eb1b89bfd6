"""The `deck` verb. Each change is made to the draft, which then goes straight to the room."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from gamenight.clients.decks.draft import Row
from gamenight.clients.decks.editing import Editing
from gamenight.clients.decks.files import DeckFiles, KeptDeck
from gamenight.clients.decks.wording import about, cast_of, tell_addition, title_of
from gamenight.clients.decks.writing import typed_roles
from gamenight.clients.games.kenneth import name_of, roles_of
from gamenight.clients.plain.scene import Scene
from gamenight.clients.plain.verbs import (
    Order,
    Outcome,
    Verb,
    matching,
    pick_one,
    split_word,
)
from gamenight.schemas.decks import (
    MAX_DECK_NAME,
    MAX_LOCATIONS,
    MIN_LOCATIONS,
    DeckError,
    DeckReading,
)
from gamenight.schemas.errors import Refusal
from gamenight.schemas.kenneth import UseDeck
from gamenight.schemas.text import clean_text

_NAME = re.compile(r'(?:"[^"]*"|(?<=\d):(?=\d)|[^:])*')
"""It ends at a colon, unless that is within quotation marks or a time such as 12:30."""


def deck_verb(scene: Scene, files: DeckFiles) -> Verb:
    run = partial(_run, scene, files)
    return Verb(run, "deck", scene.words("plain.about.deck"), featured=True)


async def _run(scene: Scene, files: DeckFiles, typed: str) -> Outcome:
    editing = Editing(scene.api, scene.view.room.code, files, scene.words)
    await editing.load()
    return await _Editor(editing).run(typed)


def _split_at_colon(typed: str) -> tuple[str, str]:
    name = _NAME.match(typed)
    assert name is not None
    return _unquoted(name[0]), typed[name.end() + 1 :]


def _unquoted(name: str) -> str:
    return re.sub(r'^\s*"([^"]*)"\s*$', r"\1", name)


class _Editor:
    """Acts on one line. The draft is kept only at the end, so a refused line changes nothing."""

    def __init__(self, editing: Editing) -> None:
        self._editing = editing
        self._draft = editing.draft
        self._words = editing.words
        self._was_playable = len(self._draft.locations) >= MIN_LOCATIONS

    async def run(self, typed: str) -> Outcome:
        draft, words = self._draft, self._words
        match split_word(typed):
            case "show", "":
                return self._listing()
            case "use", "":
                return self._send([])
            case "standard", "":
                return self._standard()
            case "use" | "add" as how, source if source:
                return await self._add(source, afresh=how == "use")
            case "switch", name if draft.addition and draft.addition.others:
                others = [(other, other) for other in draft.addition.others]
                await self._editing.switch(pick_one(name, others, str, words))
                return self._settle(self._tell_reading())
            case "undo", "" if draft.addition and not draft.addition.alone:
                draft.take_back()
                return self._settle([])
            case "drop", names if names:
                return self._drop(names)
            case "put", text if text:
                return self._put(text)
            case "rename", text if ":" in text:
                return self._rename(text)
            case "new", "":
                return self._begin_afresh()
            case "discard", "":
                draft.discard()
                self._editing.keep()
                return [words("plain.editor.discarded")]
            case "save", name if name:
                self._editing.save_as(name)
                return [words("client.deck-saved", file=name)]
            case "forget", which if which and self._editing.remembered():
                deck = pick_one(which, self._remembered(), partial(title_of, words=words), words)
                self._editing.forget(deck)
                return [words("plain.editor.forgotten", name=title_of(deck, words))]
            case _:
                return self._help()

    async def _add(self, source: str, *, afresh: bool) -> Outcome:
        editing, words = self._editing, self._words
        decks = [(name_of(deck, words), deck.locations) for deck in editing.offered]
        decks += [(number, deck.locations) for number, deck in self._remembered()]
        fitting = matching(source, decks)
        if afresh:
            self._make_way()
        if len(fitting) == 1 and not editing.files.exists(source):
            self._draft.add(DeckReading(fitting[0]), words, alone=afresh)
            return self._settle(tell_addition(self._draft, words))
        await editing.add(editing.files.open(source), alone=afresh)
        return self._settle(self._tell_reading())

    def _make_way(self) -> None:
        """The room's deck will be remembered. Rows that were never used stay, to be left out."""
        if not self._draft.changed:
            self._draft.clear()

    def _begin_afresh(self) -> list[str]:
        self._make_way()
        self._draft.remove(row for row in self._draft.rows if row.location.builtin)
        for row in self._draft.rows:
            row.kept = False
        return self._hold([])

    def _standard(self) -> Order:
        self._make_way()
        self._draft.add(DeckReading(self._editing.offered[0].locations), self._words, alone=True)
        return Order(UseDeck(), report=self._send([]).report)

    def _drop(self, typed: str) -> Outcome:
        wanted = (
            [typed] if matching(typed, self._spelled()) else filter(str.strip, typed.split(","))
        )
        rows = [self._pick(name) for name in wanted]
        self._draft.remove(rows)
        return self._settle([self._words("plain.deck.dropped", names=[*map(self._name, rows)])])

    def _put(self, typed: str) -> Outcome:
        name, roles = _split_at_colon(typed)
        name = clean_text(name, MAX_DECK_NAME)
        old = self._draft.find(name, self._words)
        row = self._draft.put(old, name, typed_roles(roles, name), self._words)
        row.kept = True
        return self._settle([self._entry(row)])

    def _rename(self, typed: str) -> Outcome:
        old, new = _split_at_colon(typed)
        row, name = self._pick(old), clean_text(_unquoted(new), MAX_DECK_NAME)
        self._draft.put(row, name, roles_of(row.location, self._words), self._words)
        return self._settle([self._entry(row)])

    def _settle(self, report: Sequence[str]) -> Outcome:
        """A deck that was begun afresh waits for enough locations. Any other goes to the room."""
        is_short = len(self._draft.locations) < MIN_LOCATIONS
        return self._hold(report) if is_short and not self._was_playable else self._send(report)

    def _hold(self, report: Sequence[str]) -> list[str]:
        self._editing.keep()
        return [*report, self._words("plain.editor.held", limit=MIN_LOCATIONS)]

    def _send(self, report: Sequence[str]) -> Order:
        """The deck is remembered before the room has it, so none is lost if the room refuses it."""
        locations = self._draft.locations
        if self._draft.is_fresh and not all(place.builtin for place in self._draft.base):
            report = [*report, self._words("plain.editor.earlier-kept")]
        if len(locations) < MIN_LOCATIONS:
            raise Refusal(DeckError.TOO_FEW, limit=MIN_LOCATIONS, count=len(locations))
        if len(locations) > MAX_LOCATIONS:
            raise Refusal(DeckError.TOO_MANY, limit=MAX_LOCATIONS)
        with suppress(Refusal):  # The room keeps its deck even where this device cannot.
            self._editing.note_use(locations)
            self._editing.keep()
        return Order(UseDeck(locations), report=report)

    def _tell_reading(self) -> list[str]:
        words, addition = self._words, self._draft.addition
        assert addition is not None
        rows = [row for row in self._draft.rows if row.latest]
        return [
            words("deck.understood", count=len(rows)),
            *(f"  {self._entry(row)}" for row in rows),
            *([] if addition.alone else tell_addition(self._draft, words)),
            *map(words.error, addition.warnings),
            *(f"deck switch {name}: {words(f'deck.reading.{name}')}" for name in addition.others),
            words("plain.editor.correct-it"),
        ]

    def _listing(self) -> list[str]:
        lines = [f"{number} {self._entry(row)}" for number, row in enumerate(self._draft.rows, 1)]
        return [*lines, self._words("plain.editor.unused")] if self._draft.changed else lines

    def _help(self) -> list[str]:
        words = self._words
        offered = [name_of(deck, words) for deck in self._editing.offered]
        lines = words("plain.editor.help").split("\n")
        if self._editing.files.takes_paths:
            lines += words("plain.editor.help-files").split("\n")
        lines.append(words("plain.editor.ready-made", decks=offered))
        yours = [
            f"  deck use {number}: {title_of(deck, words)} ({about(deck, words)})"
            for number, deck in enumerate(self._editing.remembered(), 1)
        ]
        return [*lines, f"{words('editor.yours')}:", *yours] if yours else lines

    def _remembered(self) -> list[tuple[str, KeptDeck]]:
        return [(str(number), deck) for number, deck in enumerate(self._editing.remembered(), 1)]

    def _spelled(self) -> list[tuple[str, Row]]:
        rows = self._draft.rows
        numbered = [(str(number), row) for number, row in enumerate(rows, 1)]
        return numbered + [(self._name(row), row) for row in self._draft.ticked_first]

    def _pick(self, typed: str) -> Row:
        return pick_one(typed, self._spelled(), self._name, self._words)

    def _name(self, row: Row) -> str:
        return name_of(row.location, self._words)

    def _entry(self, row: Row) -> str:
        entry = f"{self._name(row)}: {cast_of(row.location, self._words)}"
        return entry if row.kept else self._words("plain.editor.left-out", entry=entry)
