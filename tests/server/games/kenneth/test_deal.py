"""What is dealt to whom."""

import pytest

from gamenight.schemas.base import Term
from gamenight.schemas.decks import Location
from gamenight.schemas.kenneth import Card, Role, UseDeck
from gamenight.schemas.room import CallOff, Start
from gamenight.server.games.kenneth.decks.builtin import STANDARD_DECK
from tests.server.games.kenneth.rounds import dealt
from tests.support.table import ANN, BOB, CAT, DAN, KENNETH, SPECTATOR, Table


def with_deck(size, roles=(), builtin=False, **options):
    table = Table(KENNETH, **options)
    table.act(ANN, UseDeck(tuple(Location(f"Place {n}", roles, builtin) for n in range(size))))
    return table


def play(table):
    """Play a round, and return its location."""
    table.act(ANN, Start())
    table.act(ANN, CallOff())
    return table.shown.location


def test_all_but_kenneth_get_the_same_location_and_different_roles_there():
    table = dealt(kenneth=CAT)
    cards = [table.view(player).hand for player in (ANN, BOB, DAN)]
    assert table.view(CAT).hand == Card()
    (location,) = {card.location for card in cards}
    (place,) = [place for place in STANDARD_DECK.locations if Term(place.name, True) == location]
    roles = {card.role for card in cards}
    assert len(roles) == 3
    assert roles <= {Role(Term(role, builtin=True)) for role in place.roles}


def test_everyone_sees_the_whole_list_in_the_decks_order():
    table = dealt(kenneth=CAT)
    deck = tuple(Term(place.name, builtin=True) for place in STANDARD_DECK.locations)
    assert {table.view(viewer).setup.locations for viewer in (ANN, CAT, SPECTATOR)} == {deck}


@pytest.mark.parametrize("builtin", [False, True])
def test_twelve_players_and_three_roles_give_eleven_role_names(builtin):
    table = with_deck(2, ("Cook", "Guest", "Waiter"), builtin, players=12)
    play(table)
    names = set(table.replay(1).summary.roles.values())
    repeats = {f"{role} {number}" for role in ("Cook", "Guest", "Waiter") for number in (2, 3)}
    assert len(names) == 11
    assert names > {"Cook", "Guest", "Waiter", *repeats}
    assert {role.name.builtin for role in table.shown.roles.values()} == {builtin}


def test_a_numbered_repeat_never_matches_a_role_of_the_deck():
    table = with_deck(2, ("Waiter", "waiter 2"), players=5)
    play(table)
    names = {name.casefold() for name in table.replay(1).summary.roles.values()}
    assert len(names) == 4


def test_a_location_with_no_roles_deals_none():
    table = with_deck(2)
    table.act(ANN, Start())
    cards = [table.view(player).hand for player in (ANN, BOB, CAT, DAN)]
    assert [card.role for card in cards] == [None] * 4
    assert sum(card.location is not None for card in cards) == 3


def test_fifteen_rounds_with_a_restart_halfway_bring_no_location_twice():
    table = Table(KENNETH)
    locations = [play(table) for _ in range(7)]
    table.restart()
    locations += [play(table) for _ in range(8)]
    assert len(set(locations)) == 15


@pytest.mark.parametrize(("size", "rest"), [(2, 1), (5, 2), (6, 3)])
@pytest.mark.parametrize("shortlist", [0, 2, 4])
def test_a_location_rests_for_exactly_half_the_decks_size(size, rest, shortlist):
    table = with_deck(size, shortlist=shortlist)
    locations = [play(table) for _ in range(30)]

    def comes_again_after(rounds):
        return any(a == b for a, b in zip(locations, locations[rounds:], strict=False))

    assert not any(comes_again_after(rounds) for rounds in range(1, rest + 1))
    assert comes_again_after(rest + 1)


def test_the_biggest_deck_rests_its_locations_for_250_rounds():
    table = with_deck(500, shortlist=2)
    locations = [play(table).text for _ in range(252)]
    assert table.room.state.past_locations == tuple(reversed(locations[2:]))


def test_a_location_rests_even_if_the_deck_is_uploaded_again_in_other_letters():
    table = with_deck(2)
    for spell in (str.upper, str.lower) * 4:
        last = play(table).text
        table.act(ANN, UseDeck((Location(spell("Place 0")), Location(spell("Place 1")))))
        assert play(table).text.lower() != last.lower()


@pytest.mark.parametrize(("shortlist", "shown"), [(2, 2), (4, 4), (5, 5), (6, 6), (500, 6)])
def test_a_shortlist_shows_that_many_in_the_decks_order_with_the_location(shortlist, shown):
    table = with_deck(6, shortlist=shortlist)
    for _ in range(8):
        location = play(table)
        listed = table.view(SPECTATOR).setup.locations
        assert len(set(listed)) == shown
        assert location in listed
        assert list(listed) == sorted(listed, key=lambda term: term.text)


def test_a_shortlist_wastes_no_place_on_a_location_that_anyone_could_rule_out():
    table = with_deck(8, shortlist=4)
    past = []
    for _ in range(12):
        location = play(table)
        assert not set(table.view(SPECTATOR).setup.locations) & set(past[-4:])
        past.append(location)
