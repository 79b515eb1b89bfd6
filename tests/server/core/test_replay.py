"""Finished rounds, told again."""

from dataclasses import replace

import pytest
from msgspec import json

from gamenight.schemas.kenneth import Ask, Suggest
from gamenight.schemas.replay import Frame, RoundListing
from gamenight.schemas.room import CallOff, ChooseGame, Lock, Start
from gamenight.server.core.game import finish
from gamenight.server.core.replay import replay
from tests.support.table import ANN, BOB, BOX, CAT, CODEC, GAMES, KENNETH, Table


def test_a_replay_has_a_frame_for_each_move_with_the_hands_that_changed():
    table = Table(KENNETH, players=3, suggestions=True)
    live = []

    def move(command, *whose_hand_changes):
        table.wait(1)
        table.act(ANN, command)
        hands = {player: table.view(player).hand for player in whose_hand_changes}
        live.append(Frame(table.now, table.shown, table.notices, hands))

    move(Start(), ANN, BOB, CAT)
    move(Suggest(), ANN)
    table.act(ANN, Lock(True))
    move(Ask(BOB), ANN)
    move(CallOff())
    assert table.replay(1).frames == tuple(live)


def test_a_finished_round_stays_as_it_was_whatever_the_room_does_next():
    table = Table(KENNETH, minutes=1)
    table.act(ANN, Start())
    table.wait(60)
    view, ended_at, (result,) = table.view(ANN), table.now, table.notices
    table.act(ANN, ChooseGame(BOX))
    table.join("Eve")
    table.act(ANN, Start())

    replay = table.replay(1)
    assert (replay.version, replay.room, replay.number, replay.game) == (1, "BCDFG", 1, KENNETH)
    assert (replay.players, replay.setup) == (view.players, view.setup)
    assert replay.summary.location == view.table.location.text
    listing = json.decode(table.facts[0].listing, type=RoundListing)
    assert listing == RoundListing(1, KENNETH, view.players, ended_at, result)


def test_a_game_is_summed_up_from_its_own_events():
    table = Table(BOX, players=2, move_seconds=1)
    table.act(ANN, Start())
    table.join("Cat")
    table.wait(2)
    turns = table.replay(1).summary.turns
    assert [(turn.player, turn.score) for turn in turns] == [("Ann", 45), ("Bob", 45)]


def test_a_games_preparation_is_done_for_every_frame(monkeypatch):
    prepared = []

    def prepare(state):
        prepared.append(GAMES[KENNETH].views.table(state))
        yield

    monkeypatch.setitem(GAMES, KENNETH, replace(GAMES[KENNETH], prepare=prepare))
    table = Table(KENNETH)
    table.act(ANN, Start())
    table.act(ANN, CallOff())
    assert [frame.table for frame in table.replay(1).frames] == prepared


def test_a_round_in_play_has_no_replay():
    table = Table(KENNETH)
    before = table.room
    table.act(ANN, Start())
    with pytest.raises(AssertionError, match=r"^a round in play is still secret$"):
        finish(replay(before, table.step, [CODEC.decode(table.log[-1])], {}))
