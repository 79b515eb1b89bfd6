"""The deal: who is Kenneth, where everyone else is, and as what."""

from collections.abc import Iterator, Sequence
from itertools import count
from random import Random

from gamenight.schemas.base import PlayerId, Term
from gamenight.schemas.decks import Location
from gamenight.schemas.kenneth import Role
from gamenight.server.games.kenneth.events import Dealt, Listed
from gamenight.server.games.kenneth.state import KennethState


def deal(
    state: KennethState, players: tuple[PlayerId, ...], random: Random
) -> Sequence[Listed | Dealt]:
    """The deal, after the deck's locations if the log does not hold them yet."""
    dealt, locations = _dealt(state, players, random), tuple(map(term_of, state.deck))
    return [dealt] if locations == state.listed else [Listed(locations), dealt]


def _dealt(state: KennethState, players: tuple[PlayerId, ...], random: Random) -> Dealt:
    shortlist, candidates = _shortlist(state, random)
    location = random.choice(candidates)
    kenneth = random.choice(players)
    others = [player for player in players if player != kenneth]
    # Shuffled, or a numbered repeat would hint at where in the circle Kenneth was skipped.
    random.shuffle(others)
    return Dealt(
        players=players,
        first_asker=_first_asker(state, players),
        location=term_of(location),
        kenneth=kenneth,
        roles=dict(sorted(zip(others, _roles(location, random), strict=False))),
        shortlist=shortlist,
        settings=state.settings,
    )


def role_name(role: Role) -> str:
    return role.name.text if role.number is None else f"{role.name.text} {role.number}"


def _shortlist(state: KennethState, random: Random) -> tuple[tuple[int, ...], list[Location]]:
    """The places in the deck to list, unless that is all of them, and the locations to draw from.

    The list is drawn before the location, so it cannot point to it. It holds a recent location,
    which everyone can rule out, only when the fresh ones run out.
    """
    deck = state.deck
    recent = {name.casefold() for name in state.past_locations[: len(deck) // 2]}
    fresh = [place for place in deck if place.name.casefold() not in recent]
    stale = [place for place in deck if place.name.casefold() in recent]
    size = min(state.settings.shortlist or len(deck), len(deck))
    if size == len(deck):
        return (), fresh
    candidates = random.sample(fresh, min(size, len(fresh)))
    shown = {place.name for place in candidates + random.sample(stale, size - len(candidates))}
    return tuple(n for n, place in enumerate(deck) if place.name in shown), candidates


def _roles(location: Location, random: Random) -> Iterator[Role]:
    """The location's roles in a random order, then again and again with numbers."""
    if not location.roles:
        return
    names = random.sample(location.roles, len(location.roles))
    yield from (Role(Term(name, location.builtin)) for name in names)
    taken = {name.casefold() for name in names}
    for number in count(2):
        for name in names:
            repeat = Role(Term(name, location.builtin), number)
            if role_name(repeat).casefold() not in taken:
                yield repeat


def _first_asker(state: KennethState, players: Sequence[PlayerId]) -> PlayerId:
    if state.settings.rules == "classic" and state.round and state.round.deal.kenneth in players:
        return state.round.deal.kenneth
    return players[0]


def term_of(location: Location) -> Term:
    return Term(location.name, location.builtin)
