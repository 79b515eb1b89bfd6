"""The log's format."""

import pytest

from gamenight.server.core.entry import Entry, EntryCodec, UnreadableEntry
from gamenight.server.core.events import LockSet
from gamenight.server.games.kenneth.events import Passed
from tests.support.table import ANN, CODEC, GAMES, KENNETH

STORED = b'{"version":1,"at":5,"by":1,"id":"a","events":[{"type":"lock-set","locked":true}]}'


def test_an_entry_holds_version_time_actor_id_and_events():
    entry = Entry(1, 5, ANN, "a", (LockSet(True),))
    assert CODEC.encode(entry) == STORED
    assert CODEC.decode(STORED) == entry


@pytest.mark.parametrize(
    "data",
    [b"", STORED[:-3], STORED.replace(b"lock-set", b"new"), STORED.replace(b'"a"', b'"\xff"')],
)
def test_a_damaged_entry_is_unreadable(data):
    with pytest.raises(UnreadableEntry, match=r"^it is damaged, or from a newer release$"):
        CODEC.decode(data)


def test_an_entry_in_a_newer_format_is_not_guessed_at():
    with pytest.raises(UnreadableEntry, match="format 2"):
        CODEC.decode(STORED.replace(b'"version":1', b'"version":2'))


def test_a_games_events_are_read_only_by_a_server_that_has_the_game():
    with_kenneth, without = EntryCodec([GAMES[KENNETH]]), EntryCodec([])
    entry = Entry(1, 5, None, None, (Passed(ANN), LockSet(True)))
    assert with_kenneth.decode(with_kenneth.encode(entry)) == entry
    with pytest.raises(UnreadableEntry):
        without.decode(with_kenneth.encode(entry))
