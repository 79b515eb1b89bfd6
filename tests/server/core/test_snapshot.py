"""A room's state as bytes."""

from dataclasses import replace

import pytest
from msgspec import json

from gamenight.schemas.room import ChooseGame, Start
from gamenight.server.core import snapshot
from tests.support.table import ANN, BOX, GAMES, KENNETH, Table


def test_a_room_comes_back_whole_with_the_games_that_it_has_shelved():
    table = Table(KENNETH, minutes=3)
    for command in (ChooseGame(BOX), Start()):
        table.act(ANN, command)
        assert snapshot.decode(snapshot.encode(table.room), GAMES) == table.room


def test_a_room_has_no_snapshot_once_it_has_played_a_game_that_has_none(monkeypatch):
    monkeypatch.setitem(GAMES, KENNETH, replace(GAMES[KENNETH], snapshot_version=None))
    assert snapshot.can_encode(Table(BOX, stake=3).room)
    assert not snapshot.can_encode(Table(KENNETH, minutes=3).room)


@pytest.mark.parametrize(
    "change",
    [{"snapshot_version": 99}, {"snapshot_version": None}, {"initial": GAMES[BOX].initial}],
)
def test_the_format_follows_each_games_version_and_the_shape_of_its_state(change, monkeypatch):
    monkeypatch.setattr(snapshot, "_shapes", {})
    changed = {**GAMES, KENNETH: replace(GAMES[KENNETH], **change)}
    assert snapshot.format_of(changed) != snapshot.format_of(GAMES)
    assert b"sitting_out" in json.encode(snapshot.format_of(GAMES))
