"""One location of a deck in the making: showing it, and correcting it."""

from functools import lru_cache, partial

from textual.content import Content

from gamenight.clients.games.kenneth import cast_of, name_of, parse_roles, roles_of
from gamenight.clients.terminal.app import Terminal
from gamenight.clients.terminal.drawing import GOOD, QUIET, STRONG, row, text
from gamenight.clients.terminal.games.kenneth.draft import Draft, Line
from gamenight.clients.terminal.page import Page
from gamenight.clients.terminal.pages.dialogs import Prompt
from gamenight.clients.words import Words
from gamenight.schemas.decks import MAX_DECK_NAME, MAX_LOCATIONS, DeckError, Location
from gamenight.schemas.errors import Refusal
from gamenight.schemas.text import clean_text, text_key


@lru_cache(maxsize=2 * MAX_LOCATIONS)
def draw_line(location: Location, kept: bool, words: Words, width: int) -> Content:
    tick = text("[✓]", GOOD) if kept else text("[ ]", QUIET)
    title = text(name_of(location, words), STRONG if kept else f"{QUIET} strike")
    cast = text(f"· {cast_of(location, words)}", QUIET)
    return row(tick, title, cast).truncate(width, ellipsis=True)


def correct(app: Terminal, draft: Draft, line: Line) -> None:
    """Ask for the name and then the roles. A built-in location stays one unless it is changed."""
    old_name, old_roles = name_of(line.location, app.words), roles_of(line.location, app.words)

    def take_name(typed: str) -> Page:
        name = clean_text(typed, MAX_DECK_NAME)
        if text_key(name) in (
            text_key(each.location.name) for each in draft.lines if each is not line
        ):
            raise Refusal(DeckError.DUPLICATE, name=name)
        note = app.words("terminal.deck.roles")
        return Prompt(app, name, partial(take_roles, name), ", ".join(old_roles), note)

    def take_roles(name: str, typed: str) -> None:
        roles = old_roles if typed == ", ".join(old_roles) else parse_roles(typed)
        if (name, roles) != (old_name, old_roles):
            line.location = Location(name, roles)
        if not old_name:
            draft.lines.insert(0, line)

    app.open(Prompt(app, app.words("kenneth.location"), take_name, old_name))
