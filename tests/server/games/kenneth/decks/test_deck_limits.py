import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from gamenight.schemas.decks import Location
from gamenight.schemas.errors import Refusal
from gamenight.server.games.kenneth.decks.builtin import BUILTIN_DECKS, QUESTIONS
from gamenight.server.games.kenneth.decks.limits import checked, tidied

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


PIECES = [*"aAbé海🎲 \0\n\xa0´\u0301\u200b\u200d\u115f\u0600\u2800\u202e\u1100\u1161", "x" * 59]
names = st.lists(st.sampled_from(PIECES), max_size=3).map("".join)


def outcome(check):
    try:
        return check()
    except Refusal as refusal:
        return refusal.code


@settings(max_examples=200)
@given(names, st.lists(names | st.sampled_from("aAé"), max_size=3).map(tuple))
@example("\u0600", ("\uff9e",))
def test_checking_a_whole_deck_at_once_agrees_with_checking_each_name(name, roles):
    deck = [Location(name, roles), Location("Zoo")]
    assert outcome(lambda: checked(deck)[0]) == outcome(lambda: tidied(deck[0])[0])
