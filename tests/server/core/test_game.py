"""What the room promises to any game, even where today's two would not notice a lapse."""

from unittest.mock import Mock

import pytest

from gamenight.schemas.kenneth import Ask, UseDeck
from gamenight.schemas.room import CallOff, Leave, Remove, Start
from gamenight.server.core.game import Context, TimeUp
from gamenight.server.games.kenneth import rules, views
from tests.support.table import ANN, BOB, KENNETH, Table


@pytest.fixture
def spy_on(monkeypatch):
    def spy_on(module, name):
        monkeypatch.setattr(module, name, Mock(wraps=getattr(module, name)))
        return getattr(module, name)

    return spy_on


@pytest.mark.parametrize(
    ("happen", "command", "actor", "is_host"),
    [
        (lambda table: table.act(ANN, Ask(BOB)), Ask(BOB), ANN, True),
        (lambda table: table.act(ANN, Remove(BOB)), Leave(), BOB, False),
        (lambda table: table.wait(8 * 60), TimeUp(), None, False),
    ],
    ids=["a move", "a removal", "a deadline"],
)
def test_a_game_is_told_who_acts_and_when(spy_on, happen, command, actor, is_host):
    table = Table(KENNETH)
    table.act(ANN, Start())
    state, decide = table.room.state, spy_on(rules, "decide")
    happen(table)
    decide.assert_called_once_with(
        state, command, Context(actor, is_host, (), table.now, table.random)
    )


def test_a_game_is_told_the_same_about_a_change_of_settings(spy_on):
    table, decide = Table(KENNETH), spy_on(rules, "decide")
    table.configure(minutes=1)
    assert decide.call_args.args[2] == Context(ANN, True, (), table.now, table.random)


def test_a_games_controls_may_depend_on_its_state(spy_on):
    table, controls = Table(KENNETH), spy_on(views, "controls")
    table.controls(ANN)
    table.decide(ANN, UseDeck())
    assert [call.args for call in controls.call_args_list] == [(table.room.state,)] * 2


def test_a_game_has_no_deadline_between_rounds(spy_on):
    table, deadline = Table(KENNETH), spy_on(rules, "deadline")
    table.act(ANN, Start())
    table.act(ANN, CallOff())
    table.wait(3600)
    deadline.assert_not_called()
