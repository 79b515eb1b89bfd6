"""JSON and YAML, wherever they keep their locations, and program code that only looks like them."""

import json

import pytest
import yaml

from gamenight.schemas.errors import Refusal
from gamenight.server.games.kenneth.decks.reading import read_deck

DECK = {"Mill": ["Miller", "Mouse"], "No": ["007", "Yes", "Smith, Jr."], "Åre": ["Guide", "Elk"]}


def records(name="name", roles="roles", role=str, **more):
    return [{**more, name: place, roles: list(map(role, cast))} for place, cast in DECK.items()]


def numbered(key, cast):
    return {key.format(n): role for n, role in enumerate(cast, 1)}


TREES = {
    "records": records(),
    "deep": {"ok": True, "body": {"v": 3, "game": {"spots": records("title", "jobs", id=7)}}},
    "deep map": {"theme": "dark", "players": ["Al", "Bo"], "sets": {"Ours": {"cards": DECK}}},
    "beside notes": {"about": {"owner": "us", "year": "1999"}, "tags": ["a", "b"], "deck": DECK},
    "beside a named note": {"info": {"name": "Ours"}, "entries": records("place")},
    "packs in a list": [
        {"name": "One", "tags": ["a"], "items": records()[:1]},
        {"name": "Two", "locations": records()[1:]},
    ],
    "packs by key": {"easy": dict([*DECK.items()][:1]), "hard": records("Location")[1:]},
    "by id": {"byId": {f"x{n}": each for n, each in enumerate(records())}, "on": {"x0": True}},
    "key and fields": {name: {"icon": "x", "roles": cast} for name, cast in DECK.items()},
    "role objects": records("placeName", "roleList", lambda r: {"id": "r", "role_name": r}),
    "roles with counts": records(role=lambda role: {"count": 2, "role": role}),
    "roles with no label": {name: [{"name": r} for r in cast] for name, cast in DECK.items()},
    "roles with notes": [{"name": n, "roles": dict.fromkeys(c, "Act")} for n, c in DECK.items()],
    "numbered fields": [{"Location": n} | numbered("Role {}", c) for n, c in DECK.items()],
    "numbered keys": {name: numbered("{}", cast) for name, cast in DECK.items()},
    "numbered roles": [{"name": n, "roles": numbered("{}", c)} for n, c in DECK.items()],
    "unknown labels": records("isim", "meslekler"),
    "German labels": {"orte": records("titel", "rollen")},
    "unknown labels in a pack": {"locais": records("local", "funcoes")},
    "unknown labels by key": {name: {"personnages": cast} for name, cast in DECK.items()},
    "unknown labels by id": {f"x{n}": r for n, r in enumerate(records("nom", note="Hush, now"))},
    "unknown numbered fields": [{"kraj": n} | numbered("postac{}", c) for n, c in DECK.items()],
    "translated": [
        {"name": {"sv": "-", "en": name}, "roles": [{"sv": "-", "en": r} for r in cast]}
        for name, cast in DECK.items()
    ],
    "pairs": [[name, cast] for name, cast in DECK.items()],
    "one key each": {"v": 1, "locations": [{name: cast} for name, cast in DECK.items()]},
}
WRITERS = {
    "json": json.dumps,
    "yaml": lambda tree: yaml.safe_dump(tree, sort_keys=False, allow_unicode=True),
}


def read(text, *wanted):
    return {place.name: [*place.roles] for place in read_deck(text.encode(), wanted).locations}


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("shape", TREES)
def test_locations_are_found_wherever_a_tree_keeps_them(shape, writer):
    assert read(WRITERS[writer](TREES[shape])) == DECK


def test_whatever_a_tree_holds_besides_is_reported_once():
    text = json.dumps([{"name": "Ours", "cards": records(hint="Shh")}])
    assert {w.details["text"] for w in read_deck(text.encode()).warnings} == {"Ours", "hint"}


def test_packs_of_bare_names_can_be_read_either_way():
    text = '[{"title": "Town", "cards": ["Bank", "Pub"]}, {"title": "Sea", "cards": ["Beach"]}]'
    assert read(text) == {"Bank": [], "Pub": [], "Beach": []}
    assert read(text, "roles-below") == {"Town": ["Bank", "Pub"], "Sea": ["Beach"]}


def test_records_in_an_unknown_language_may_list_their_roles_in_one_text():
    text = "- plek: Mill\n  wie: Miller, Cat\n- plek: Inn\n  wie: Cook, Guest"
    assert read(text) == {"Mill": ["Miller", "Cat"], "Inn": ["Cook", "Guest"]}


def test_yaml_names_stay_text_and_tags_build_nothing():
    text = "- name: NO\n  roles: [off, 1.10, 12:30]\n- name: !!python/name:os.getcwd Mill\n"
    assert read(text) == {"NO": ["off", "1.10", "12:30"], "Mill": []}


def test_yaml_may_share_roles_and_hold_several_documents():
    text = "- &a {name: Mill, roles: &r [Cat]}\n- {<<: *a, name: Inn}\n- {name: Pub, roles: *r}"
    assert read(f"{text}\n---\nname: Zoo") == {
        **{n: ["Cat"] for n in ("Mill", "Inn", "Pub")},
        "Zoo": [],
    }


def test_a_yaml_comment_that_cuts_a_name_is_reported():
    [warning] = read_deck(b"- name: Pier #9\n- name: Zoo").warnings
    assert warning.details == {"text": "#9", "line": 1}


def test_aliases_cannot_grow_a_deck_past_the_size_limit():
    levels = [f"k{n}: &k{n} [{f'*k{n - 1}, ' * 9}]" for n in range(1, 12)]
    with pytest.raises(Refusal, match="too-many-aliases"):
        read("\n".join([f"k0: &k0 [{'x' * 99}]", *levels]))


@pytest.mark.parametrize(
    "code",
    [
        'export default [\n  { name: "Mill", roles: ["Cat"] },\n  { name: "Inn", roles: [] }\n]',
        "import random\n\nPLACES = {'Mill': ['Cat', 'Dog'],\n'Inn': ['Cook']}",
        "[{name: 'Mill', roles: ['Cat']}, {name: 'Inn', roles: []}]",
        "{'Mill': ['Cat'], 'Inn': ['Cook']}",
        '<?php\n$all = array("Mill", "Inn");',
        'all.add(new Place("Mill", List.of("Cat")));\nall.add(new Place("Inn", List.of("Cook")));',
        'var all = []string{"Mill",\n"Inn"}',
        'const all: Place[] = [\r\n  {\r\n    name: "Mill",\r\n  },\r\n];',
    ],
)
def test_program_code_is_refused_as_that(code):
    with pytest.raises(Refusal, match="program-code"):
        read(code)
