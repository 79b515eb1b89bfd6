"""Kenneth's decks as a player reads and types them, and whom its table is waiting for."""

from gamenight.clients.turns import Turn
from gamenight.clients.words import Words
from gamenight.schemas.base import Table, Term, Timestamp
from gamenight.schemas.decks import MAX_DECK_NAME, Deck, Location
from gamenight.schemas.kenneth import KennethPlaying
from gamenight.schemas.text import clean_text


def name_of(named: Deck | Location, words: Words) -> str:
    return words.show(Term(named.name, named.builtin))


def roles_of(location: Location, words: Words) -> tuple[str, ...]:
    return tuple(words.show(Term(role, location.builtin)) for role in location.roles)


def cast_of(location: Location, words: Words) -> str:
    """Its roles on one line, or that it has none."""
    return ", ".join(roles_of(location, words)) or words("deck.no-roles")


def parse_roles(typed: str) -> tuple[str, ...]:
    return tuple(clean_text(role, MAX_DECK_NAME) for role in typed.split(",") if role.strip())


def decide_by(table: KennethPlaying) -> Timestamp | None:
    """The deadline of a vote or a last accusation, which runs even while the clock is paused."""
    waiting = table.ballot or table.last_call
    return waiting.deadline if waiting else None


def turn_at(table: Table) -> Turn:
    assert isinstance(table, KennethPlaying)
    if (ballot := table.ballot) and ballot.waiting:
        return Turn(ballot.waiting[0], "vote", ballot.deadline, (ballot.accuser, ballot.suspect))
    if last_call := table.last_call:
        return Turn(last_call.player, "last-call", last_call.deadline)
    return Turn(table.turn)
