"""A command names the step that it answers, so a late tap lands nowhere."""

import pytest

from gamenight.schemas.errors import ErrorCode
from gamenight.schemas.kenneth import Accuse, Ask, Guess, Pause, Suggest, Unpause, UseDeck, Vote
from gamenight.schemas.room import CallOff, Leave, Lock, Start
from gamenight.schemas.shut_the_box import Roll
from tests.support.table import ANN, BOB, BOX, CAT, DAN, KENNETH, Table


def test_start_tapped_twice_deals_once_even_if_the_round_is_over_by_then():
    table = Table(KENNETH)
    seen = table.step
    table.act(ANN, Start(), seen)
    assert table.refusal(ANN, Start(), seen) == ErrorCode.STALE
    table.act(ANN, CallOff())
    assert table.refusal(ANN, Start(), seen) == ErrorCode.STALE
    assert table.refusal(ANN, Start(), table.step - 1) == ErrorCode.STALE


def test_roll_tapped_twice_rolls_once_even_if_the_player_is_to_roll_again():
    table = Table(BOX)
    table.act(ANN, Start())
    seen = table.step
    table.act(ANN, Roll(2), seen)
    assert table.refusal(ANN, Roll(2), seen) == ErrorCode.STALE
    table.act(ANN, table.actions(ANN)[0])
    assert table.actions(ANN) == [Roll(2)]
    assert table.refusal(ANN, Roll(2), seen) == ErrorCode.STALE


def test_a_late_vote_does_not_land_on_the_next_vote():
    table = Table(KENNETH)
    table.act(ANN, Start())
    table.act(ANN, Accuse(BOB))
    seen = table.step
    table.wait(60)
    table.act(BOB, Accuse(ANN))
    assert table.shown.ballot.waiting[0] == CAT
    assert table.refusal(CAT, Vote(True), seen) == ErrorCode.STALE


@pytest.mark.parametrize("command", [Accuse(BOB), Guess(0), Pause(), CallOff()], ids=repr)
def test_nothing_lands_on_the_next_round(command):
    table = Table(KENNETH)
    table.act(ANN, Start())
    seen = table.step
    table.act(ANN, CallOff())
    table.act(ANN, Start())
    assert table.refusal(ANN, command, seen) == ErrorCode.STALE


@pytest.mark.parametrize("command", [Accuse(BOB), Pause(), CallOff(), Leave()], ids=repr)
def test_what_may_be_done_at_any_time_outlasts_other_moves(command):
    table = Table(KENNETH)
    table.act(ANN, Start())
    seen = table.step
    table.act(ANN, Ask(BOB))
    table.act(BOB, Ask(CAT))
    assert table.act(ANN, command, seen)


def test_a_move_outlasts_whatever_leaves_it_awaited():
    table = Table(KENNETH, suggestions=True)
    table.act(ANN, Start())
    seen = table.step
    table.join("Eve")
    for command in (Lock(True), Pause(), Unpause(), Suggest()):
        table.act(ANN, command)
    table.act(ANN, Ask(DAN), seen)
    assert table.shown.turn == DAN


def test_the_host_can_send_settings_deck_and_start_without_waiting_for_each():
    table = Table(KENNETH)
    seen = table.step
    table.configure(minutes=3)
    table.act(ANN, UseDeck(), seen)
    table.act(ANN, Start(), seen)
    assert table.room.in_play
