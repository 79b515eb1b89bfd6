"""Odd names, doubtful lines and refusals. A deck is written here as "Name>role>role|Name"."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamenight.schemas.decks import MAX_DECK_BYTES, DeckError
from gamenight.schemas.errors import Refusal
from gamenight.server.games.kenneth.decks.limits import checked
from gamenight.server.games.kenneth.decks.reading import read_deck


def read(text):
    reading = read_deck(text.encode())
    deck = "|".join(">".join((place.name, *place.roles)) for place in reading.locations)
    return deck, [(w.code.removeprefix("deck."), w.details.get("line")) for w in reading.warnings]


@pytest.mark.parametrize(
    ("text", "deck"),
    [
        ("Location scout\nBank\nZoo", "Location scout|Bank|Zoo"),
        ("1. FC Köln\nBank\n-18 freezer", "1. FC Köln|Bank|-18 freezer"),
        ("- 1. FC Köln\n- Bank", "1. FC Köln|Bank"),
        ("1 Bank\n2 Zoo\n3 7-Eleven", "Bank|Zoo|7-Eleven"),
        ("10 Downing Street\n221 Baker Street\n4 Elm Row", None),
        ("#1 Diner\n{Secret} base\n[bold]Bank", None),
        ("-Bank\n-Zoo", "Bank|Zoo"),
        ("- Bank\n* Zoo\n3. Pub\nGym", "Bank|Zoo|Pub|Gym"),
        ("Bank\n   Zoo\nPub\n Gym", "Bank|Zoo|Pub|Gym"),
        ("Bank: a\n   Zoo: b\n\tPub: c", "Bank>a|Zoo>b|Pub>c"),
        ("Bank: a\nZoo:\nPub\nGym:", "Bank>a|Zoo|Pub|Gym"),
        ("Bank:\na\nb\n\nZoo:\nc", "Bank>a>b|Zoo>c"),
        ("Bank, a, b\nZoo", "Bank>a>b|Zoo"),
        ("Bank,\nZoo,\nPub", "Bank|Zoo|Pub"),
        ("Paris, France: Mime, Waiter\nBank: Teller", "Paris, France>Mime>Waiter|Bank>Teller"),
        ("The 7:15 train: Driver\nZoo: a, Vet: nights", "The 7:15 train>Driver|Zoo>a>Vet: nights"),
        ('"Act 2: Cave": Bat, "Smith, Jr."\nZoo: Vet', "Act 2: Cave>Bat>Smith, Jr.|Zoo>Vet"),
        ("Act 2: Cave,Bat\nBank,Teller", "Act 2: Cave>Bat|Bank>Teller"),
        ("Paris, France;Mime\nRome, Italy;Pope", "Paris, France>Mime|Rome, Italy>Pope"),
        ("Pub: Guest (late, again)\nZoo: 1,000 ants", "Pub>Guest (late, again)|Zoo>1,000 ants"),
        ("Place 1,Role 1\nPlace 2,Role 1", "Place 1>Role 1|Place 2>Role 1"),
        ("Location 1: Role 1\nLocation 2: Role 1", "Location 1>Role 1|Location 2>Role 1"),
        ("Theatre,Lead role\nZoo,Vet", "Theatre>Lead role|Zoo>Vet"),
        ('Pub,"Joe" the cook\nZoo,12" snake', 'Pub>"Joe" the cook|Zoo>12" snake'),
        ("'90s disco,'=1+1\n'007,'-ish", "'90s disco>=1+1|007>-ish"),
        ('Bank,"Night\nguard",Teller\nZoo,Vet', "Bank>Night guard>Teller|Zoo>Vet"),
        ("Role,Location\nTeller,Bank\nVet,Zoo", "Bank>Teller|Zoo>Vet"),
        ("Location,Role\nBank,Teller\n,Guard\nZoo,Vet", "Bank>Teller>Guard|Zoo>Vet"),
        ("Location: Bank\nRoles: a, b\nLocation: Zoo\nRoles: c", "Bank>a>b|Zoo>c"),
        ("Bank - north\nBank - south", None),
        ("- Location: Inn\n- Roles: a, b\n- Location: Zoo\n- Roles: c", "Inn>a>b|Zoo>c"),
        ("- Location: Inn\n  Roles: 'Ace', b\n- Location: Zoo", "Inn>'Ace'>b|Zoo"),
        ("- Inn:\n  Roles: a, b\n- Zoo:\n  Roles: c, d", "Inn>a>b|Zoo>c>d"),
        ("- Inn:\n  Roles: a\n- Zoo:\n  Roles: c", "Inn>a|Zoo>c"),
        ("Inn: Guest #1, Cook\nZoo: [tbd]", "Inn>Guest #1>Cook|Zoo>[tbd]"),
        ("- Inn\n  - 'Ace'\n  - *Star*\n- Zoo", "Inn>'Ace'>*Star*|Zoo"),
        ('{"date": ["a"], "job": ["b"], "place": ["c"]}', "date>a|job>b|place>c"),
        ('{"locations": {"Job": ["a"], "Title": ["b"]}}', "Job>a|Title>b"),
        ('{"Notes": {"roles": ["a"]}, "Tags": {"roles": ["b"]}}', "Notes>a|Tags>b"),
        ('{"Notes": "a, b", "Title": "c"}', "Notes>a>b|Title>c"),
        ('{"name": "Inn", "roles": "a|b"}\n{"name": "Zoo"}', "Inn>a>b|Zoo"),
        ("Inn: a | b\nZoo [c, d]", "Inn>a>b|Zoo>c>d"),
        ("Location: Bank\n  Role 1: a\n  Role 2: b\nLocation: Zoo", "Bank>a>b|Zoo"),
        ("# Bank\n- Roles: a, b\n# Zoo\n- Roles: c", "Bank>a>b|Zoo>c"),
        ('[{"name": "Bank"}, {"name": "", "roles": [""]}, "Zoo"]', "Bank|Zoo"),
        ('["Bank", {"name": 1984, "roles": null}]', "Bank|1984"),
    ],
)  # fmt: skip
def test_a_name_that_merely_looks_odd_is_read_as_written(text, deck):
    assert read(text) == (deck or text.replace("\n", "|"), [])


@pytest.mark.parametrize(
    ("text", "deck", "warnings"),
    [
        ("Bank\nParis, France\nZoo", "Bank|Paris, France|Zoo", [("kept-whole", 2)]),
        ("Bank: a\nZoo, b, c\nPub: d", "Bank>a|Zoo, b, c|Pub>d", [("kept-whole", 2)]),
        ("Paris, France\nRome, Italy", "Paris>France|Rome>Italy", [("split", 1)]),
        ("Act 2: Cave: Bat, Elf\nZoo", "Act 2: Cave>Bat>Elf|Zoo", [("split", 1)]),
        ("Friday\nBank: a\nZoo: b", "Friday|Bank>a|Zoo>b", [("maybe-title", 1)]),
        ("Friday\n\nBank: a\nZoo: b", "Bank>a|Zoo>b", [("skipped", 1)]),
        ("Bank\n\nZoo\nPub", "Bank|Zoo|Pub", [("maybe-title", 1)]),
        ("Friday deck\n\nZoo\nPub", "Zoo|Pub", [("skipped", 1)]),
        ("Bank: a\nOut:\nZoo: b", "Bank>a|Out|Zoo>b", [("maybe-title", 2)]),
        ("Bank: a, d\nPub: c\n\nOut\nZoo: b", "Bank>a>d|Pub>c|Out|Zoo>b", [("maybe-title", 4)]),
        ('{"title": "x", "Bank": ["a"], "Zoo": []}', "Bank>a|Zoo", [("skipped", None)]),
        ('[{"name": "Bank", "cast": ["a"]}, "Zoo"]', "Bank>a|Zoo", [("roles-below", None)]),
        ("Indoors:\n  Inn:\n    a\n    b\n  Zoo:\n    c", "Inn>a>b|Zoo>c", [("skipped", 1)]),
        ("Friday\nAt six\n\t• A\n\t• B\n\t• C", "A|B|C", [("skipped", 1), ("skipped", 2)]),
        ("Places\nInn,Guest 1,Guest 2\nZoo,a,b", "Inn>Guest 1>Guest 2|Zoo>a>b", [("skipped", 1)]),
        ("In:\n  inn: a, b\nOut:\n  zoo: c", "inn>a>b|zoo>c", [("skipped", 1), ("skipped", 3)]),
        ("Inn: a / b / c\nZoo", "Inn>a / b / c|Zoo", [("kept-whole", 1)]),
        ('{"place.inn.role": "a", "Zoo": "b"}', "place.inn.role>a|Zoo>b", [("kept-whole", None)]),
        ("Location\nBank\nZoo", "Bank|Zoo", [("skipped", 1)]),
        ("Bank: a, A\nZoo", "Bank>a|Zoo", [("repeated-role", 1)]),
        ("Bank: a\nZoo\nBANK: b", "Bank>a>b|Zoo", [("repeated-location", 3)]),
        ("# In\n- Bank: a\n# Out\n- Zoo: b", "Bank>a|Zoo>b", [("skipped", 1), ("skipped", 3)]),
        ("# Bank\n- a\n- b\n# Zoo\nc, d", "Bank>a>b|Zoo>c>d", [("roles-below", 1)]),
        ("Scene,Role 1\nBank,a\nZoo,b", "Bank>a|Zoo>b", [("skipped", 1)]),
        ("Place,Cast\nBank,a\nZoo,b", "Bank>a|Zoo>b", [("skipped", 1)]),
        ("Place,Role,Notes\nBank,a,x\nZoo,b,y", "Bank>a|Zoo>b", [("skipped-column", 1)]),
        ('{"Pub": ["a"], "Zoo": [], "Pub": ["b"]}', "Pub>a>b|Zoo", [("repeated-location", None)]),
        ('{"by": "me", "locations": ["Bank", "Zoo"]}', "Bank|Zoo", [("skipped", None)]),
    ],
)  # fmt: skip
def test_whatever_is_skipped_or_doubtful_is_reported_with_its_line(text, deck, warnings):
    assert read(text) == (deck, warnings)


def test_a_flood_of_warnings_is_cut_short():
    *shown, last = read_deck("".join(f"P{n}: a, a\n" for n in range(30)).encode()).warnings
    assert (len(shown), last.code, last.details) == (20, "deck.more-warnings", {"count": 10})


def many(count, pattern):
    return b"".join(pattern % n for n in range(count))


REFUSALS = [
    (b"", "too-few", {"count": 0}),
    (b"Bank: Teller", "too-few", {"count": 1}),
    (b"Bank\nZoo".ljust(MAX_DECK_BYTES + 1), "too-big", {"limit": 256}),
    (many(501, b"P%d\n"), "too-many", {"limit": 500}),
    (b"Zoo\nBank: " + many(41, b"r%d, "), "too-many-roles", {"line": 2, "limit": 40}),
    (b"Zoo:\n" + many(41, b"- r%d\n") + many(5, b"P%d:\n- a\n"), "too-many-roles", {"line": 1}),
    (b"Zoo:\n- a\n- b\n" + b"x" * 61 + b":\n- c", "name-too-long", {"line": 4}),
    (b'[[place]]\nname = "Zoo"\nroles = ["Vet"]', "program-code", {}),
    (b"Zoo\n" + b"x" * 61, "name-too-long", {"line": 2, "limit": 60}),
    (b"Zoo\n\x1b[31mBank", "name-unsafe", {"line": 2, "name": "\ufffd[31mBank"}),
    ("Zoo\nBank: \u202eevil".encode(), "name-unsafe", {"line": 2}),
    (b"Zoo\nBank\0\nPub\n", "name-unsafe", {"line": 2}),
    (b'["Zoo", "\\ud800"]', "name-unsafe", {"name": "\ufffd"}),
    ("Zoo\n\u2800".encode(), "name-empty", {"line": 2}),
    (b"Bank: a, b\nZoo: c, d\nPub,e,f", "ambiguous", {"line": 3}),
    (b"Bank: a; b\nZoo; c", "ambiguous", {"line": 1}),
    (b"Bank;a\nZoo: c, d\nPub;e", "ambiguous", {"line": 2, "mark": ";"}),
    (b'Bank,a\nZoo,"b\nPub,c', "open-quote", {"line": 2}),
    (b"Bank,a,b\n,c,d\nZoo,e", "no-location", {"line": 2}),
    (b"Role 1,Role 2\na,b\nc,d", "no-location", {"line": 1}),
    (b"Bank: a\n: b", "no-location", {"line": 2}),
    (b"- Bank\n  - a\n    - b\n- Zoo", "too-deep", {"line": 3}),
    (b'{"locations": [\n"Bank"\n"Zoo"]}', "bad-json", {"line": 3, "column": 1}),
    (b'{"locations": ["Bank", {"roles": []}]}', "json-shape", {"path": "$.locations[1].name"}),
    (b"[" * 100_000, "json-shape", {"path": "$"}),
    (b"PK\x03\x04\x14\0", "not-text", {"kind": "XLSX/DOCX/ZIP"}),
    (b"%PDF-1.7\nBank\nZoo", "not-text", {"kind": "PDF"}),
    (b"{\\rtf1 Bank\nZoo}", "not-text", {"kind": "RTF"}),
    (b"\x89PNG\r\n", "not-text", {"kind": "PNG"}),
    ("Café\n".encode() + "Crêpe".encode("cp1252"), "bad-encoding", {"line": 2}),
    (b"- name: Bank\n  roles: [a, b\n- name: Zoo", "bad-yaml", {"line": 3}),
    (b"- name: a\n  roles: &a [*a]", "json-shape", {"path": "$"}),
]


@pytest.mark.parametrize(("data", "code", "details"), REFUSALS, ids=[r[1] for r in REFUSALS])
def test_a_refusal_names_its_cause(data, code, details):
    with pytest.raises(Refusal) as refused:
        read_deck(data)
    assert refused.value.code == f"deck.{code}"
    assert details.items() <= refused.value.details.items()


def test_a_deck_at_every_limit_is_read():
    data = b"x" * 60 + b": " + many(40, b"r%d, ") + b"\n" + many(499, b"P%d: a\n")
    locations = read_deck(data.ljust(MAX_DECK_BYTES)).locations
    assert (len(locations), len(locations[0].name), len(locations[0].roles)) == (500, 60, 40)


PIECES = [*"\n\n\n\t ,;:|\"'()[]{}#=“”\0é", "- ", "1. ", "  ", "Bank", "Zoo", "Location", "Roles"]


@settings(max_examples=400)
@given(st.binary() | st.lists(st.sampled_from(PIECES), min_size=8).map("".join).map(str.encode))
def test_any_file_gives_a_valid_deck_or_a_deck_error(data):
    try:
        outcome = read_deck(data)
    except Refusal as refusal:
        outcome = refusal
    if isinstance(outcome, Refusal):
        assert outcome.code in list(DeckError)
    else:
        assert checked(outcome.locations) == outcome.locations


@pytest.mark.parametrize(
    ("text", "deck"),
    [
        ("• Spa: a, b\n• Boat – c, d\n• Bar (e, f, g)", "Spa>a>b|Boat>c>d|Bar>e>f>g"),
        ("Spa: a, b\nBoat - c, d\nBar — e, f", "Spa>a>b|Boat>c>d|Bar>e>f"),
        ("Spa: a, b\nBoat – c, d, e\nBar (f, g, h)", "Spa>a>b|Boat>c>d>e|Bar>f>g>h"),
        ("Spa: a\nParis, France – c, d", "Spa>a|Paris, France>c>d"),
        ("Spa: a\nZoo: b\nBank - north – c, d", "Spa>a|Zoo>b|Bank - north>c>d"),
        ("Spa (a, b, c)\nBar (d, e, f)\nZoo", "Spa>a>b>c|Bar>d>e>f|Zoo"),
    ],
)
def test_a_list_may_mix_colons_dashes_and_brackets(text, deck):
    assert read(text) == (deck, [])


@pytest.mark.parametrize(
    ("text", "deck"),
    [
        ("Spa: a, b\nBank – north\nZoo (at night)", "Spa>a>b|Bank – north|Zoo (at night)"),
        ("Spa: a, b\nParis (Texas, USA)", "Spa>a>b|Paris (Texas, USA)"),
        (
            'Spa: a, b\n"Inn – bed, board"\n"Bar (a, b, c)"',
            "Spa>a>b|Inn – bed, board|Bar (a, b, c)",
        ),
        ("Spa\nZoo\nGym\nInn – bed, board\nBar (a, b, c)", None),
        ("Spa: a, b\nBar (x, y, z): c", "Spa>a>b|Bar (x, y, z)>c"),
        ("Spa: a\nPub:\n  - Guest (x, y, z)\n  - b", "Spa>a|Pub>Guest (x, y, z)>b"),
    ],
)
def test_a_name_that_merely_holds_a_dash_or_brackets_stays_whole(text, deck):
    assert read(text)[0] == (deck or text.replace("\n", "|"))
