"""One location of a deck in the making: showing it, and correcting it."""

from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace
from textual.content import Content

from gamenight.clients.decks.draft import Draft, Row, Typed
from gamenight.clients.decks.wording import cast_of
from gamenight.clients.decks.writing import roles_line, typed_roles
from gamenight.clients.games.kenneth import name_of, roles_of
from gamenight.clients.terminal.drawing import GOOD, QUIET, STRONG, row, text
from gamenight.clients.terminal.page import Page, Stage
from gamenight.clients.terminal.pages.dialogs import Prompt
from gamenight.clients.words import Words
from gamenight.schemas.decks import MAX_DECK_NAME, MAX_LOCATIONS, Location
from gamenight.schemas.text import clean_text


@lru_cache(maxsize=2 * MAX_LOCATIONS)
def draw_line(location: Location, kept: bool, words: Words, width: int) -> Content:
    tick = text("[✓]", GOOD) if kept else text("[ ]", QUIET)
    title = text(name_of(location, words), STRONG if kept else f"{QUIET} strike")
    cast = text(f"· {cast_of(location, words)}", QUIET)
    return row(tick, title, cast).truncate(width, ellipsis=True)


class Correction:
    """Asks for a row's name and then its roles, or for a new row's. Every key typed is kept.

    `keep` is called after each change to the draft, and `done` with the finished row.
    """

    def __init__(
        self,
        app: Stage,
        draft: Draft,
        corrected: Row | None,
        keep: Callable[[], None],
        done: Callable[[Row], None],
    ) -> None:
        self._app, self._draft, self._row = app, draft, corrected
        self._keep, self._done = keep, done
        self._holder = corrected or draft
        place = corrected.location if corrected else Location("")
        self._untouched = Typed(name_of(place, app.words), roles_line(roles_of(place, app.words)))

    def open(self) -> None:
        title = self._app.words("kenneth.location")
        prompt = _WatchedPrompt(self._app, title, self._take_name, self._typed.name)
        prompt.watcher = lambda name: self._note(replace(self._typed, name=name))
        self._app.open(prompt)

    @property
    def _typed(self) -> Typed:
        return self._holder.typed or self._untouched

    def _note(self, typed: Typed) -> None:
        self._holder.typed = None if typed == self._untouched else typed
        self._keep()

    def _take_name(self, typed: str) -> Page:
        app, name = self._app, clean_text(typed, MAX_DECK_NAME)
        self._draft.check_name(name, self._row, app.words)

        def take_roles(roles: str) -> None:
            finished = self._draft.put(self._row, name, typed_roles(roles, name), app.words)
            self._note(self._untouched)
            self._done(finished)

        note = app.words("terminal.deck.roles")
        prompt = _WatchedPrompt(app, name, take_roles, self._typed.roles, note)
        prompt.watcher = lambda roles: self._note(replace(self._typed, roles=roles))
        return prompt


class _WatchedPrompt(Prompt):
    """Tells its `watcher` of each change to the text."""

    watcher: Callable[[str], None] | None = None

    @property
    def draft(self) -> str:
        return self._text

    @draft.setter
    def draft(self, typed: str) -> None:
        self._text = typed
        if self.watcher:
            self.watcher(typed)
