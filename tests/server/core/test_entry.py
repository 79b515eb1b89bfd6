"""The log's format."""

import json
from dataclasses import replace
from types import ModuleType, SimpleNamespace
from unittest.mock import patch

import msgspec
import pytest

from gamenight.schemas.kenneth import KennethSettings
from gamenight.schemas.room import CallOff, Start
from gamenight.server.core import entry as entry_module
from gamenight.server.core import events as room_events
from gamenight.server.core.entry import Entry, EntryCodec, NewerEntry, UnreadableEntry
from gamenight.server.core.events import LockSet
from gamenight.server.core.game import Event
from gamenight.server.games.kenneth.events import Dealt, Listed, Passed
from tests.support.table import ANN, BOB, CODEC, GAMES, KENNETH, Table

STORED = b'{"version":2,"at":5,"by":1,"id":"a","events":[{"type":"lock-set","locked":true}]}'
FIRST_DEAL = {
    "type": "kenneth.dealt",
    "players": [1, 2, 3],
    "first_asker": 1,
    "locations": [{"text": "Shed"}, {"text": "Pier"}],
    "location": {"text": "Pier"},
    "kenneth": 2,
    "roles": {},
}


def entry_of(*events, version):
    return json.dumps({"version": version, "at": 5, "by": 1, "id": "a", "events": events}).encode()


def test_an_entry_holds_version_time_actor_id_and_events():
    entry = Entry(2, 5, ANN, "a", (LockSet(True),))
    assert CODEC.encode(entry) == STORED
    assert CODEC.decode(STORED) == entry


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "is not an entry at all"),
        (b"{}", "is not an entry at all"),
        (STORED[:-3], "is not an entry at all"),
        (STORED.replace(b'"a"', b'"\xff"'), "is not an entry at all"),
        (STORED.replace(b'"at":5', b'"at":"noon"'), "is not an entry at all"),
        (STORED.replace(b'"version":2', b'"version":0'), "has no valid version"),
    ],
)
def test_a_damaged_entry_is_unreadable(data, why):
    with pytest.raises(UnreadableEntry, match=f"^{why}$") as raised:
        EntryCodec([]).decode(data)
    assert not isinstance(raised.value, NewerEntry)


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b'{"version":3,"shape":"of its own"}', "format 3"),
        (STORED.replace(b'"version":2', b'"version":20'), "format 20"),
        (entry_of({"type": "confetti"}, version=2), "^holds an event .* does not know$"),
        (entry_of({"type": "confetti"}, version=1), "does not know"),
        (entry_of({"type": "kenneth.voted", "player": 1, "vote": "?"}, version=2), "does not know"),
    ],
)
def test_an_entry_from_a_newer_release_is_told_apart_from_damage(data, why):
    with pytest.raises(NewerEntry, match=why):
        CODEC.decode(data)


def test_a_deal_of_version_1_is_upcast_to_a_list_and_a_deal():
    listed, dealt = CODEC.decode(entry_of(FIRST_DEAL, version=1)).events
    assert [term.text for term in listed.locations] == ["Shed", "Pier"]
    assert (type(listed), dealt.location.text, dealt.kenneth) == (Listed, "Pier", BOB)


@pytest.mark.parametrize(
    ("event", "is_upcast"),
    [(FIRST_DEAL, True), ({"type": "lock-set", "locked": True}, False)],
)
def test_only_an_entry_that_may_have_changed_is_decoded_twice(event, is_upcast):
    compact = msgspec.json.encode(json.loads(entry_of(event, version=1)))
    with patch.object(entry_module, "_version_of", wraps=entry_module._version_of) as slow_way:
        assert CODEC.decode(compact).events
    assert slow_way.called == is_upcast


def test_the_upcasts_of_all_games_apply():
    other = SimpleNamespace(events=SimpleNamespace(STORED=(), UPCASTS={1: {"gone": lambda _: []}}))
    codec = EntryCodec([GAMES[KENNETH], other])
    events = codec.decode(entry_of({"type": "gone"}, FIRST_DEAL, version=1)).events
    assert list(map(type, events)) == [Listed, Dealt]


def test_an_old_entry_goes_through_the_upcast_of_each_later_version_in_turn(monkeypatch):
    monkeypatch.setattr(entry_module, "LOG_VERSION", 4)
    upcasts = {
        1: {"bolted": lambda old: [{"type": "shut", "tight": True}]},
        3: {"shut": lambda old: [{"type": "lock-set", "locked": old["tight"]}]},
    }
    codec = EntryCodec([SimpleNamespace(events=SimpleNamespace(STORED=(), UPCASTS=upcasts))])

    assert codec.decode(entry_of({"type": "bolted"}, version=1)).events == (LockSet(True),)
    with pytest.raises(NewerEntry):
        codec.decode(entry_of({"type": "bolted"}, version=2))


def test_subclassing_a_stored_event_leaves_logs_readable():
    class DealtTwice(Dealt, frozen=True, tag="kenneth.dealt-twice"):
        pass

    _, dealt = EntryCodec(GAMES.values()).decode(entry_of(FIRST_DEAL, version=1)).events
    assert type(dealt) is Dealt


def test_a_game_that_lists_no_events_stores_those_that_its_module_defines():
    module = ModuleType(__name__)

    class Drawn(Event, frozen=True, tag="drawn"):
        pass

    class DrawnElsewhere(Drawn, frozen=True, tag="drawn-elsewhere"):
        pass

    class Burnt(Event, frozen=True, tag="burnt"):
        pass

    module.Drawn = Drawn
    codec = EntryCodec([replace(GAMES[KENNETH], events=module)])
    assert codec.decode(entry_of({"type": "drawn"}, version=1)).events == (Drawn(),)
    module.Burnt = Burnt
    assert set(entry_module.stored_events(module)) == {Drawn, Burnt}


@pytest.mark.parametrize("module", [room_events, *(game.events for game in GAMES.values())])
def test_every_event_is_listed_as_stored(module):
    classes = [kind for kind in vars(module).values() if isinstance(kind, type)]
    assert {kind for kind in classes if kind.__module__ == module.__name__} == set(module.STORED)


def test_a_round_is_played_under_the_settings_that_it_records():
    table = Table(KENNETH, minutes=3)
    table.act(ANN, Start())
    table.act(ANN, CallOff())

    table.log = [entry for entry in table.log if b"kenneth.configured" not in entry]
    table.restart()

    assert table.view(ANN).setup.settings == KennethSettings(minutes=3)


def test_a_games_events_are_read_only_by_a_server_that_has_the_game():
    with_kenneth, without = EntryCodec([GAMES[KENNETH]]), EntryCodec([])
    entry = Entry(1, 5, None, None, (Passed(ANN), LockSet(True)))
    assert with_kenneth.decode(with_kenneth.encode(entry)) == entry
    with pytest.raises(UnreadableEntry):
        without.decode(with_kenneth.encode(entry))
