"""The draft that the full-screen and plain clients share."""

import pytest

from gamenight.clients.decks.draft import Draft
from gamenight.clients.decks.wording import tell_addition
from gamenight.clients.games.kenneth import name_of, roles_of
from gamenight.clients.words import Words
from gamenight.schemas.decks import DeckReading, Location
from gamenight.schemas.errors import Refusal
from gamenight.server.games.kenneth.decks.builtin import STANDARD_DECK

ENGLISH, SWEDISH = Words("en"), Words("sv")
BUILTIN = STANDARD_DECK.locations[0]
ATTIC, SHED, ROOF = Location("Attic", ("Bat",)), Location("Shed"), Location("Roof")


def draft_of(*deck):
    draft = Draft("BCDFG")
    draft.follow(deck)
    return draft


def paste(draft, *locations, words=ENGLISH):
    draft.add(DeckReading(locations), words, b"the text")
    return tell_addition(draft, words)


def test_pasting_a_list_again_undoes_no_correction():
    draft = draft_of()
    paste(draft, Location("Atic", ("Bat", "Junk")), SHED)
    draft.put(draft.rows[0], "Attic", ("Bat",), ENGLISH)
    draft.rows[1].kept = False
    told = paste(draft, Location("Atic", ("Bat", "Junk")), SHED, ROOF)
    assert told == ["Added Roof.", "Already in the deck: Attic", "Still left out: Shed"]
    assert draft.locations == (ATTIC, ROOF)
    paste(draft, SHED)
    assert draft.locations == (ATTIC, SHED, ROOF)


def test_a_location_that_is_there_gains_the_new_roles_until_that_is_undone():
    draft = draft_of(ATTIC, SHED)
    assert paste(draft, Location("attic", ("bat", "Ghost"))) == ["Given new roles: Attic"]
    assert draft.locations == (Location("Attic", ("Bat", "Ghost")), SHED)
    draft.take_back()
    assert not draft.changed


def test_a_built_in_location_stays_one_until_it_reads_differently():
    draft = draft_of(BUILTIN)
    [row], name, roles = draft.rows, name_of(BUILTIN, SWEDISH), roles_of(BUILTIN, SWEDISH)
    paste(draft, Location(name), words=SWEDISH)
    draft.put(row, name, roles, SWEDISH)
    assert draft.locations == (BUILTIN,)
    draft.put(row, name, roles[1:], SWEDISH)
    assert draft.locations == (Location(name, roles[1:]),)
    draft.put(row, name, roles, SWEDISH)
    assert draft.locations == (BUILTIN,)
    with pytest.raises(Refusal, match="duplicate"):
        draft.put(None, BUILTIN.name, (), SWEDISH)


def test_another_reading_replaces_only_the_uncorrected_rows_of_that_paste():
    draft = draft_of(ATTIC)
    paste(draft, Location("Attic", ("Owl",)), Location("Town", ("Bank",)), Location("Shde"))
    draft.put(draft.rows[-1], "Shed", (), ENGLISH)
    draft.reread(DeckReading((Location("Owl"), Location("Bank"))), ENGLISH)
    assert draft.locations == (ATTIC, SHED, Location("Owl"), Location("Bank"))


def test_keeping_only_the_latest_leaves_the_hosts_other_locations_on_show():
    draft = draft_of(ATTIC, BUILTIN)
    paste(draft, SHED, ROOF)
    draft.keep_only_latest()
    assert draft.locations == (SHED, ROOF)
    assert [row.location for row in draft.rows] == [ATTIC, SHED, ROOF]


@pytest.mark.parametrize(
    "deck", [STANDARD_DECK.locations, (SHED, Location(BUILTIN.name, ("Owl",)))]
)
def test_choosing_a_deck_gives_exactly_that_deck_and_unticks_an_own_namesake(deck):
    own = Location(BUILTIN.name, ("Landlord",))
    draft = draft_of(own, SHED)
    draft.add(DeckReading(deck), ENGLISH, alone=True)
    assert (draft.locations, draft.rows[0].location) == (deck, own)
    assert draft.find(own.name, ENGLISH).kept
    paste(draft, Location(own.name))
    assert draft.locations == deck


def test_a_change_in_the_room_replaces_only_a_draft_that_holds_no_work():
    draft = draft_of(ATTIC)
    draft.follow((SHED,))
    paste(draft, ROOF)
    draft.follow((ATTIC,))
    assert draft.locations == (SHED, ROOF)
    draft.discard()
    assert draft.locations == (ATTIC,)


def test_a_corrected_line_that_comes_again_with_another_role_gives_only_that_role():
    draft = draft_of()
    paste(draft, Location("Atic", ("Bat", "Junk")), SHED)
    draft.put(draft.rows[0], "Attic", ("Bat",), ENGLISH)
    paste(draft, Location("Atic", ("Bat", "Junk", "Owl")), SHED)
    assert draft.locations == (Location("Attic", ("Bat", "Owl")), SHED)


def test_another_reading_ticks_nothing_that_was_unticked():
    draft = draft_of()
    paste(draft, ATTIC, SHED)
    draft.rows[1].kept = False
    draft.reread(DeckReading((ROOF, SHED)), ENGLISH)
    assert draft.locations == (ROOF,)
