"""A deck can hold 20,000 names, so it is checked in slices before it reaches the rules."""

from gamenight.schemas.base import Command
from gamenight.schemas.kenneth import UseDeck
from gamenight.server.core.game import Work
from gamenight.server.games.kenneth.decks.limits import CheckedDeck, checking


def vet(command: Command) -> Work[Command] | None:
    if not isinstance(command, UseDeck) or isinstance(command.locations, CheckedDeck):
        return None
    return _with_checked_deck(command) if command.locations else None


def _with_checked_deck(command: UseDeck) -> Work[Command]:
    return UseDeck((yield from checking(command.locations)))
