import pytest

from gamenight.clients.decks.writing import roles_line, typed_roles
from gamenight.schemas.deck_csv import deck_csv
from gamenight.server.games.kenneth.decks.builtin import STANDARD_DECK
from gamenight.server.games.kenneth.decks.reading import read_deck
from tests.clients.decks.samples import AWKWARD


@pytest.mark.parametrize(
    ("line", "roles"),
    [
        ("Cook,Cat , , cook,", ("Cook", "Cat")),
        ('“Smith, Jr.”, The "Boss"', ("Smith, Jr.", 'The "Boss"')),
        ("厨师，猫、狗", ("厨师", "猫", "狗")),
        (" ", ()),
    ],
)
def test_commas_part_roles_except_inside_quotation_marks(line, roles):
    assert typed_roles(line, "Kitchen") == roles


def test_roles_that_are_shown_and_not_touched_stay_as_they_were():
    for location in AWKWARD:
        assert typed_roles(roles_line(location.roles), location.name) == location.roles


def test_a_saved_draft_reads_back_the_same():
    deck = (*AWKWARD, *STANDARD_DECK.locations)
    assert read_deck(deck_csv(deck)).locations == deck
