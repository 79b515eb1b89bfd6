import pytest

from gamenight.schemas.decks import Location
from gamenight.schemas.errors import Refusal
from gamenight.schemas.kenneth import UseDeck
from gamenight.server.core.game import finish
from gamenight.server.games.kenneth.decks import limits
from gamenight.server.games.kenneth.decks.builtin import BUILTIN_DECKS, QUESTIONS
from gamenight.server.games.kenneth.decks.limits import checked
from gamenight.server.games.kenneth.vetting import vet

ZOO = Location("Zoo")


def numbered(count, stem="r"):
    return tuple(f"{stem}{n}" for n in range(count))


def test_names_are_tidied_and_a_repeated_role_is_kept_once():
    deck = checked([Location("  Cafe\u0301\n", ("Cook", " COOK", "Cat")), ZOO])
    assert deck == (Location("Café", ("Cook", "Cat")), ZOO)


@pytest.mark.parametrize(
    ("code", "deck"),
    [
        ("too-few", [ZOO]),
        ("too-many", [Location(name) for name in numbered(501)]),
        ("too-big", [Location(name, numbered(40, "x" * 50)) for name in numbered(200)]),
        ("too-many-roles", [ZOO, Location("Bank", numbered(41))]),
        ("name-too-long", [ZOO, Location("Bank", ("x" * 61,))]),
        ("name-empty", [ZOO, Location(" ")]),
        ("name-unsafe", [ZOO, Location("\x1b[2J")]),
        ("duplicate", [ZOO, Location(" ZOO ")]),
    ],
)
def test_a_deck_beyond_a_limit_is_refused_by_name(code, deck):
    with pytest.raises(Refusal) as refused:
        checked(deck)
    assert refused.value.code == f"deck.{code}"


def test_the_built_in_content_is_complete_and_the_decks_can_be_combined():
    combined = tuple(location for deck in BUILTIN_DECKS for location in deck.locations)
    assert checked(combined) == combined
    assert [len(deck.locations) for deck in BUILTIN_DECKS] == [40, 24]
    assert all(location.builtin and len(location.roles) >= 10 for location in combined)
    assert len(set(QUESTIONS)) == 60


def test_a_deck_is_vetted_a_location_at_a_time_and_the_rules_need_not_check_it_again(monkeypatch):
    untidy = UseDeck((Location(" Bank ", ("Cook", "COOK")), ZOO))
    assert len(list(vet(untidy))) == len(untidy.locations)

    vetted = finish(vet(untidy))
    assert vet(vetted) is None
    monkeypatch.delattr(limits, "tidied")
    assert checked(vetted.locations) == (Location("Bank", ("Cook",)), ZOO)
