"""Texts with two fair readings. A deck is written here as "Name>role>role|Name"."""

import json

import pytest

from gamenight.clients.languages import ENGLISH, MESSAGES
from gamenight.schemas.errors import Refusal
from gamenight.server.games.kenneth.decks.reading import read_deck

LABELS = json.loads((MESSAGES / ENGLISH / "decks.json").read_bytes())
DECK = "Mill>Miller>Cat|Inn>Cook>Guest"

# The text, the reading shown and its deck, and another reading and its deck.
DOUBTS = [
    ("Mill\nMiller\nCat\n\nInn\nCook\nGuest",
     "roles-below", DECK, "lines", "Mill|Miller|Cat|Inn|Cook|Guest"),
    ("Our places\n\n1. Mill\nMiller\nCat\n\n\n2. Inn\nCook\nGuest",
     "roles-below", DECK, "groups", "Miller|Cat|Cook|Guest"),
    ("Mill\nMiller, Cat\n\nInn\nCook,Guest",
     "roles-below", DECK, "groups", "Miller|Cat|Cook|Guest"),
    ("Mill:\nMiller, Cat\nInn:\nCook, Guest",
     "roles-below", DECK, "groups", "Miller|Cat|Cook|Guest"),
    ("Mill\nMiller\nCat\n\nInn\nCook\nGuest\n\nZoo",
     "roles-below", f"{DECK}|Zoo", "groups", "Miller|Cat|Cook|Guest|Zoo"),
    ("Bank\nZoo\n\nPub\nBeach", "lines", "Bank|Zoo|Pub|Beach", "roles-below", "Bank>Zoo|Pub>Beach"),
    ("# In\n- Bank\n- Pub\n# Out\n- Zoo",
     "groups", "Bank|Pub|Zoo", "roles-below", "In>Bank>Pub|Out>Zoo"),
    ("Inne:\n- a\n- b\n- c\nUte:\n- d\n- e",
     "roles-below", "Inne>a>b>c|Ute>d>e", "groups", "a|b|c|d|e"),
    ("Mill - Cat\nInn - Cook", "split", "Mill>Cat|Inn>Cook", "whole", "Mill - Cat|Inn - Cook"),
    ("Mill—Miller, Cat\nInn–Cook, Guest",
     "split", DECK, "whole", "Mill—Miller, Cat|Inn–Cook, Guest"),
    ("Drive-in-Cat-Co-pilot\nInn-Cook",
     "split", "Drive-in>Cat>Co-pilot|Inn>Cook", "whole", "Drive-in-Cat-Co-pilot|Inn-Cook"),
    ("mill-cat-dog\ninn-cook", "split", "mill>cat>dog|inn>cook", "whole", "mill-cat-dog|inn-cook"),
    ("Mill/Miller/Cat\nInn/Cook/Guest", "split", DECK, "whole", "Mill/Miller/Cat|Inn/Cook/Guest"),
    ("Drive-in\nCheck-in", "whole", "Drive-in|Check-in", "split", "Drive>in|Check>in"),
    ("Oslo, Norway\nRome, Italy",
     "split", "Oslo>Norway|Rome>Italy", "whole", "Oslo, Norway|Rome, Italy"),
    ("Bank,Zoo\nTeller,Vet\nGuard,Keeper",
     "columns", "Bank>Teller>Guard|Zoo>Vet>Keeper", "rows", "Bank>Zoo|Teller>Vet|Guard>Keeper"),
    ("A;B;C\nd;e;f\ng;;h", "columns", "A>d>g|B>e|C>f>h", "rows", "A>B>C|d>e>f|g>h"),
    ("A;B;C\nd;e;f\ng;h;i", "rows", "A>B>C|d>e>f|g>h>i", "columns", "A>d>g|B>e>h|C>f>i"),
    ("Location,Mill,Inn\nRole 1,Miller,Cook\nRole 2,Cat,Guest",
     "columns", DECK, "rows", "Role 1>Miller>Cook|Role 2>Cat>Guest"),
    ("Sahne;Görev 1;Görev 2\nMill;Miller;Cat\nInn;Cook;Guest",
     "skip-top", DECK, "keep-top", f"Sahne>Görev 1>Görev 2|{DECK}"),
    ("Helyszín;Szerepek\nMill;Miller, Cat\nInn;Cook, Guest",
     "keep-top", f"Helyszín>Szerepek|{DECK}", "skip-top", DECK),
    ("Authors: Al, Bo\nMill: Miller, Cat\nInn: Cook, Guest",
     "keep-top", f"Authors>Al>Bo|{DECK}", "skip-top", DECK),
    ("Date: Waiter, Couple\nMill: Miller, Cat\nInn: Cook, Guest",
     "keep-top", f"Date>Waiter>Couple|{DECK}", "skip-top", DECK),
    ("Gjord av: Al, Bo\n\nMill: Miller, Cat\nInn: Cook, Guest",
     "keep-top", f"Gjord av>Al>Bo|{DECK}", "skip-top", DECK),
    ("Spieler: Al, Bo, Cy\nRunden: 5\n\nMill: Miller, Cat\nInn: Cook, Guest",
     "skip-top", DECK, "keep-top", f"Spieler>Al>Bo>Cy|Runden>5|{DECK}"),
    ("场所,身份一,身份二\nMill,Miller,Cat\nInn,Cook,Guest",
     "skip-top", DECK, "keep-top", f"场所>身份一>身份二|{DECK}"),
    ("Mill\n----\nMiller\nCat\n\nInn\n\nCook\nGuest",
     "roles-below", DECK, "groups", "Miller|Cat|Cook|Guest"),
    ("Act 2: Mill\nMiller\nCat, wet\n\nInn\nCook, Maid\nGuest, Dog",
     "roles-below", "Act 2: Mill>Miller>Cat, wet|Inn>Cook>Maid>Guest>Dog",
     "groups", "Miller|Cat, wet|Cook|Maid|Guest|Dog"),
    ("Mill=Miller,Cat\nInn=Cook,Guest", "split", DECK, "whole", "Mill=Miller>Cat|Inn=Cook>Guest"),
    ("Mill   Miller   Cat\nInn    Cook     Guest",
     "split", DECK, "whole", "Mill Miller Cat|Inn Cook Guest"),
    ("Plek,Wie\nMill,Miller,Cat\nInn,Cook,Guest", "keep-top", f"Plek>Wie|{DECK}", "skip-top", DECK),
    ("Plek;Figuur A;Figuur B\nMill;Miller;Cat\nInn;Cook;Guest",
     "skip-top", DECK, "keep-top", f"Plek>Figuur A>Figuur B|{DECK}"),
    ("Club\nStand: 2.3.2025\n\nMill,Miller,Cat\nInn,Cook,Guest",
     "skip-top", DECK, "keep-top", f"Club|Stand: 2.3.2025|{DECK}"),
    ("Owner: Al\n\nMill: Miller, Cat\nInn: Cook, Guest",
     "keep-top", f"Owner>Al|{DECK}", "skip-top", DECK),
]  # fmt: skip


def written(reading):
    return "|".join(">".join((place.name, *place.roles)) for place in reading.locations)


@pytest.mark.parametrize(("text", "likely", "deck", "other", "other_deck"), DOUBTS)
def test_the_likelier_reading_is_shown_with_a_warning_and_the_other_can_be_had(
    text, likely, deck, other, other_deck
):
    shown, switched = read_deck(text.encode()), read_deck(text.encode(), [other])

    assert (written(shown), shown.reading, bool(shown.warnings)) == (deck, likely, True)
    assert (written(switched), switched.reading) == (other_deck, other)
    assert (other in shown.others, likely in switched.others) == (True, True)
    assert {f"deck.reading.{name}" for name in (likely, other)} <= LABELS.keys()


def test_a_list_that_is_also_yaml_can_be_read_as_either():
    text = b"Mill: [Miller, Cat]\nInn: Cook, Guest"
    shown, switched = read_deck(text), read_deck(text, ["yaml"])
    assert (shown.reading, shown.others) == ("list", ("yaml",))
    assert (written(switched), switched.others[0]) == (DECK, "list")
    assert {"deck.reading.yaml", "deck.reading.list"} <= LABELS.keys()


def test_a_table_may_have_long_columns():
    text = "Ö;Å\n" + "".join(f"a{letter};b{letter}\n" for letter in "abcdefghijklmnopqrst")
    assert "deck.read-as-rows" in [warning.code for warning in read_deck(text.encode()).warnings]
    assert len(read_deck(text.encode(), ["columns"]).locations[1].roles) == 20


PACKS = {pack: [f"{pack}{a}{b}" for a in "abcde" for b in "fghijklmn"] for pack in "XY"}


@pytest.mark.parametrize(
    ("text", "reading", "count"),
    [
        (json.dumps(PACKS), "groups", 90),
        ("\n".join("\n- ".join([f"## {p}", *names]) for p, names in PACKS.items()), "groups", 90),
        ("\n\n".join("\n".join(names) for names in PACKS.values()), "lines", 90),
        ("\n".join(",".join(names) for names in [*PACKS.values(), ["z"] * 45]), "columns", 45),
    ],
    ids=["packs", "headings", "blocks", "table"],
)  # fmt: skip
def test_lists_too_long_to_be_roles_get_the_next_reading(text, reading, count):
    deck = read_deck(text.encode())
    assert (deck.reading, len(deck.locations)) == (reading, count)
    assert f"deck.read-as-{reading}" in [warning.code for warning in deck.warnings]


def test_a_reading_that_is_asked_for_is_refused_rather_than_replaced():
    with pytest.raises(Refusal, match="too-many-roles"):
        read_deck(json.dumps(PACKS).encode(), ["roles-below"])


def test_a_reading_that_gives_no_deck_is_not_offered():
    reading = read_deck(b"Mill:\n- Cat\nInn:\n- Cat")
    assert (reading.reading, reading.others) == ("", ())


@pytest.mark.parametrize("name", ["columns", "sideways"])
def test_a_reading_that_the_text_lacks_is_refused(name):
    with pytest.raises(Refusal, match="no-such-reading"):
        read_deck(b"Mill: Cat\nInn: Cook", [name])
