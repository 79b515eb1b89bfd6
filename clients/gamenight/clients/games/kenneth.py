"""What both terminal clients make of Kenneth: its decks, its table and how a round ended."""

from msgspec.structs import replace

from gamenight.clients.turns import Turn
from gamenight.clients.words import Words
from gamenight.schemas.base import PlayerId, Summary, Table, Term, Timestamp
from gamenight.schemas.decks import Deck, Location
from gamenight.schemas.kenneth import (
    Accuse,
    KennethLobby,
    KennethOver,
    KennethPlaying,
    KennethResult,
    KennethSummary,
    KennethTotal,
)


def name_of(named: Deck | Location, words: Words) -> str:
    return words.show(Term(named.name, named.builtin))


def roles_of(location: Location, words: Words) -> tuple[str, ...]:
    return tuple(words.show(Term(role, location.builtin)) for role in location.roles)


def ranked_totals(lobby: KennethLobby) -> list[KennethTotal]:
    return sorted(lobby.totals, key=lambda total: -total.points)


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


def question_before(accusation: Accuse, table: Table, words: Words) -> str | None:
    """A last call is open even to someone who has used the round's one accusation."""
    if isinstance(table, KennethPlaying) and table.last_call:
        return words("kenneth.last-accusation", suspect=accusation.suspect)
    return words.confirmation(accusation)


def time_is_up(table: KennethPlaying) -> bool:
    """Under classic rules, the round then goes on for its last accusations."""
    return table.clock.ends_at is None and not table.clock.left_ms


def kenneths_of(over: KennethOver) -> tuple[PlayerId, ...]:
    return over.kenneths or (over.kenneth,)


def result_of(over: KennethOver, alias: str) -> KennethResult:
    other = next((kenneth for kenneth in over.kenneths if kenneth != over.kenneth), None)
    ending = over.outcome, alias, over.kenneth, over.location, over.suspect, over.guess
    return KennethResult(*ending, pair=other is not None, other=other)


def extra_point(over: KennethOver, words: Words) -> list[str]:
    """Why it went to someone who did not call the last vote, if it did."""
    if over.first_accuser is None:
        return []
    return [words("kenneth.first-accuser", player=over.first_accuser, kenneth=over.kenneth)]


def upcast(summary: Summary) -> Summary:
    """The first release named its one Kenneth only in `kenneth`."""
    assert isinstance(summary, KennethSummary)
    return replace(summary, kenneths=summary.kenneths or (summary.kenneth,))
