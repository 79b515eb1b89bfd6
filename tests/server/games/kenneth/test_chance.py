"""The deal is even, and nothing that a player can see says anything about the rest of it."""

from collections import Counter
from functools import cache
from itertools import pairwise, product
from math import sqrt
from random import Random
from types import SimpleNamespace

import pytest
from msgspec.structs import asdict

from gamenight.schemas.decks import Location
from gamenight.schemas.kenneth import KennethSettings
from gamenight.schemas.room import Player
from gamenight.server.games.kenneth.deal import deal
from gamenight.server.games.kenneth.fold import evolve
from gamenight.server.games.kenneth.state import KennethState
from tests.support.table import ANN, BOB, CAT, DAN

PLAYERS = (ANN, BOB, CAT, DAN)
DECK = tuple(Location(name, ("Cook", "Guest")) for name in "ABCDEFGH")


def deal_evening(rounds, shortlist=0):
    """One room's deals, round after round."""
    state, random, dealt = KennethState(KennethSettings(shortlist=shortlist), DECK), Random(0), []
    for _ in range(rounds):
        for event in deal(state, [Player(player, "") for player in PLAYERS], random):
            state = evolve(state, event, 0)
        dealt.append(SimpleNamespace(**asdict(event), locations=state.round.locations))
    return dealt


@pytest.fixture(scope="module")
def deals():
    return cache(deal_evening)


def is_even(draws, outcomes):
    """Whether each outcome comes within four standard deviations of an equal share."""
    counts, outcomes = Counter(draws), list(outcomes)
    chance = 1 / len(outcomes)
    mean = counts.total() * chance
    return all(abs(counts[outcome] - mean) < 4 * sqrt(mean * (1 - chance)) for outcome in outcomes)


def candidates(dealt):
    """Each deal, with the listed locations that the rounds before it do not rule out."""
    for now in range(4, len(dealt)):
        resting = {past.location for past in dealt[now - 4 : now]}
        yield now, [term for term in dealt[now].locations if term not in resting]


def test_the_measure_of_evenness_notices_a_loaded_draw():
    assert is_even([1, 2] * 5000, [1, 2])
    assert not is_even([1, 2] * 4750 + [1] * 500, [1, 2])


def test_kenneth_is_even_across_seats_and_independent_of_the_last_round(deals):
    kenneths = [dealt.kenneth for dealt in deals(10_000)]
    assert is_even(kenneths, PLAYERS)
    assert is_even(pairwise(kenneths), product(PLAYERS, repeat=2))


def test_who_is_kenneth_says_nothing_about_the_location(deals):
    draws = [(dealt.kenneth, dealt.location.text) for dealt in deals(10_000)]
    assert is_even(draws, product(PLAYERS, "ABCDEFGH"))


def test_a_players_role_and_its_number_say_nothing_about_who_is_kenneth(deals):
    rounds = [dealt for dealt in deals(10_000) if dealt.kenneth != CAT]
    for number in (None, 2):
        roles = [(d.roles[CAT], d.kenneth) for d in rounds if d.roles[CAT].number == number]
        draws = [(role.name.text, kenneth) for role, kenneth in roles]
        assert is_even(draws, product(("Cook", "Guest"), (ANN, BOB, DAN)))


@pytest.mark.parametrize(("rounds", "shortlist"), [(10_000, 0), (3000, 3), (3000, 6)])
def test_no_place_on_the_list_is_likelier_than_another(deals, rounds, shortlist):
    dealt = deals(rounds, shortlist)
    places = [listed.index(dealt[now].location) for now, listed in candidates(dealt)]
    assert is_even(places, range(3 if shortlist == 3 else 4))


@pytest.mark.parametrize("shortlist", [3, 6])
def test_a_shortlist_favours_no_location(deals, shortlist):
    assert is_even([dealt.location.text for dealt in deals(3000, shortlist)], "ABCDEFGH")


@pytest.mark.parametrize("shortlist", [3, 6])
@pytest.mark.parametrize("clue", ["listed", "drawn"])
def test_earlier_rounds_do_not_help_to_pick_the_location_from_a_shortlist(deals, shortlist, clue):
    """Rank the candidates by when each was last listed, or drawn: every rank wins as often."""
    dealt = deals(3000, shortlist)
    last_seen, ranks = Counter(), []
    for now, listed in candidates(dealt):
        ranks.append(sorted(listed, key=last_seen.__getitem__).index(dealt[now].location))
        for term in dealt[now].locations if clue == "listed" else [dealt[now].location]:
            last_seen[term] = now
    assert is_even(ranks, range(min(shortlist, 4)))
