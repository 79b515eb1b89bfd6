"""The deal: who is Kenneth, where everyone else is, and as what."""

from collections.abc import Iterator, Sequence
from itertools import count
from random import Random

from msgspec.structs import replace

from gamenight.schemas.base import PlayerId, Term
from gamenight.schemas.decks import Location
from gamenight.schemas.kenneth import Role
from gamenight.schemas.room import Player
from gamenight.server.games.kenneth.bots.knowledge import is_known
from gamenight.server.games.kenneth.cues import pile
from gamenight.server.games.kenneth.cues.cards import CUE_CARDS
from gamenight.server.games.kenneth.decks.builtin import STANDARD_DECK
from gamenight.server.games.kenneth.events import CuesListed, Dealt, Listed
from gamenight.server.games.kenneth.state import KennethState, Revealed

FEWEST_LOCATIONS = 2


def deal(
    state: KennethState, players: Sequence[Player], random: Random
) -> Iterator[Listed | CuesListed | Dealt]:
    """The deal, after the locations and the cue cards if the log does not hold them yet."""
    has_bots = any(player.bot for player in players)
    deck = (known_to_bots(state.deck) or STANDARD_DECK.locations) if has_bots else state.deck
    if (locations := tuple(map(term_of, deck))) != state.listed:
        yield Listed(locations)
    cards: tuple[int, ...] = ()
    if state.settings.cue_cards:
        if state.cue_cards != CUE_CARDS:
            yield CuesListed(CUE_CARDS)
        cards = pile.shuffled(len(CUE_CARDS), state.past_cues, random)
    yield replace(_dealt(state, deck, tuple(player.id for player in players), random), pile=cards)


def known_to_bots(deck: Sequence[Location]) -> tuple[Location, ...]:
    """None at all, if they are too few for a round."""
    known = tuple(place for place in deck if is_known(place.name))
    return known if len(known) >= FEWEST_LOCATIONS else ()


def _dealt(
    state: KennethState, deck: Sequence[Location], players: tuple[PlayerId, ...], random: Random
) -> Dealt:
    shortlist, candidates = _shortlist(state, deck, random)
    location = random.choice(candidates)
    kenneths = sorted(random.sample(players, state.settings.kenneths), key=players.index)
    others = [player for player in players if player not in kenneths]
    # Shuffled, or a numbered repeat would hint at where in the circle Kenneth was skipped.
    random.shuffle(others)
    return Dealt(
        players=players,
        first_asker=_first_asker(state, players),
        location=term_of(location),
        kenneth=kenneths[0],
        second=kenneths[1] if len(kenneths) > 1 else None,
        roles=dict(sorted(zip(others, _roles(location, random), strict=False))),
        shortlist=shortlist,
        settings=state.settings,
    )


def role_name(role: Role) -> str:
    return role.name.text if role.number is None else f"{role.name.text} {role.number}"


def _shortlist(
    state: KennethState, deck: Sequence[Location], random: Random
) -> tuple[tuple[int, ...], list[Location]]:
    """The places in the deck to list, unless that is all of them, and the locations to draw from.

    The list is drawn before the location, so it cannot point to it. It holds a recent location,
    which everyone can rule out, only when the fresh ones run out.
    """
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
    last = state.round
    if state.settings.rules == "classic" and isinstance(last, Revealed) and last.kenneth in players:
        return last.kenneth
    return players[0]


def term_of(location: Location) -> Term:
    return Term(location.name, location.builtin)
