"""The `classic` house rule."""

import pytest

from gamenight.schemas import kenneth as wire
from gamenight.schemas.errors import ErrorCode
from gamenight.schemas.kenneth import (
    Accuse,
    Ask,
    Clock,
    Guess,
    KennethError,
    LastCall,
    LastCallOpened,
    LastCallPassed,
    Pass,
    Pause,
    SkipTurn,
    Vote,
)
from gamenight.schemas.room import CallOff, Leave, PlayerLeft
from tests.server.games.kenneth.rounds import MINUTE, agree, dealt, points, start
from tests.support.table import ANN, BOB, CAT, DAN, EVE


@pytest.fixture
def table():
    return dealt(kenneth=DAN, rules="classic")


@pytest.fixture
def time_up(table):
    table.wait(8 * 60)
    return table


def test_when_the_clock_runs_out_the_first_asker_has_a_last_accusation(time_up):
    assert time_up.notices == (LastCallOpened(ANN),)
    assert time_up.shown.clock == Clock(left_ms=0)
    assert time_up.shown.last_call == LastCall(ANN, time_up.now + MINUTE)
    assert time_up.actions(ANN) == [Accuse(BOB), Accuse(CAT), Accuse(DAN), Pass()]
    assert time_up.actions(BOB) == time_up.actions(DAN) == []
    assert time_up.refusal(BOB, Accuse(DAN)) == ErrorCode.NOT_YOUR_TURN
    assert time_up.refusal(BOB, Pass()) == ErrorCode.NOT_YOUR_TURN


def test_there_is_nothing_to_pass_before_time_is_up(table):
    assert table.refusal(ANN, Pass()) == ErrorCode.NOT_OFFERED


def test_kenneth_scores_if_everyone_passes_or_stays_silent(time_up):
    time_up.wait(10)
    time_up.act(ANN, Pass())
    assert time_up.notices == (LastCallPassed(ANN), LastCallOpened(BOB))
    time_up.wait(59.999)
    assert time_up.shown.last_call.player == BOB
    time_up.wait(0.001)
    assert time_up.shown.last_call == LastCall(CAT, time_up.now + MINUTE)
    time_up.act(CAT, Pass())
    time_up.act(DAN, Pass())
    assert [type(notice) for notice in time_up.notices] == [LastCallPassed, wire.KennethResult]
    assert (time_up.shown.outcome, points(time_up)) == ("clock", [0, 0, 0, 2])


def test_after_a_failed_last_accusation_the_next_player_has_their_full_time(time_up):
    time_up.act(ANN, Accuse(DAN))
    assert (time_up.shown.last_call, time_up.shown.clock) == (None, Clock(left_ms=0))
    time_up.wait(30)
    time_up.act(BOB, Vote(False))
    assert time_up.notices[1:] == (wire.VoteFailed(DAN, time_is_up=True), LastCallOpened(BOB))
    assert time_up.shown.last_call == LastCall(BOB, time_up.now + MINUTE)


def test_kenneth_scores_if_the_very_last_accusation_fails(time_up):
    time_up.wait(3 * 60)
    time_up.act(DAN, Accuse(CAT))
    time_up.act(ANN, Vote(False))
    assert (time_up.shown.outcome, points(time_up)) == ("clock", [0, 0, 0, 2])


def test_a_last_accusation_can_indict_the_wrong_player(time_up):
    time_up.act(ANN, Accuse(BOB))
    agree(time_up, CAT, DAN)
    assert (time_up.shown.outcome, points(time_up)) == ("framed", [0, 0, 0, 4])


def test_a_player_who_has_accused_still_has_a_last_accusation(table):
    table.act(ANN, Accuse(CAT))
    table.act(BOB, Vote(False))
    table.wait(8 * 60)
    table.act(ANN, Accuse(DAN))
    agree(table, BOB, CAT)
    assert (table.shown.outcome, points(table)) == ("caught", [2, 1, 1, 0])


@pytest.mark.parametrize("command", [Ask(BOB), SkipTurn(), Pause()], ids=repr)
def test_once_time_is_up_the_questions_and_the_clock_are_done(time_up, command):
    assert time_up.refusal(ANN, command) == KennethError.TIME_IS_UP


def test_kenneth_cannot_guess_during_a_vote(table):
    table.act(ANN, Accuse(DAN))
    assert table.actions(DAN) == []
    assert table.refusal(DAN, Guess(0)) == KennethError.VOTE_RUNNING
    assert table.shown.guess_barred
    table.act(BOB, Vote(False))
    assert not table.shown.guess_barred
    table.act(DAN, Guess(0))
    assert table.view(DAN).over


def test_kenneth_cannot_guess_after_time_is_up_and_is_not_told_to_wait(time_up):
    assert time_up.refusal(DAN, Guess(0)) == KennethError.TIME_IS_UP
    time_up.act(ANN, Accuse(DAN))
    assert time_up.refusal(DAN, Guess(0)) == KennethError.TIME_IS_UP


def test_the_extra_point_goes_to_the_first_who_accused_kenneth_even_in_vain(table):
    for accuser, suspect, objector in [(ANN, CAT, BOB), (CAT, DAN, ANN)]:
        table.act(accuser, Accuse(suspect))
        table.act(objector, Vote(False))
    table.act(BOB, Accuse(DAN))
    agree(table, CAT, ANN)
    assert (table.shown.accuser, points(table)) == (BOB, [1, 1, 2, 0])


def test_the_last_rounds_kenneth_asks_first_and_opens_the_last_accusations(table):
    table.act(ANN, CallOff())
    start(table, kenneth=BOB)
    assert table.shown.turn == DAN
    table.wait(8 * 60)
    table.act(DAN, Pass())
    assert table.shown.last_call.player == ANN


def test_seat_one_asks_first_if_the_last_rounds_kenneth_has_left(table):
    table.act(DAN, Leave())
    start(table, kenneth=BOB)
    assert table.shown.turn == ANN


def test_whoever_left_before_time_was_up_has_no_last_accusation(table):
    table.act(ANN, Leave())
    table.wait(8 * 60)
    assert table.shown.last_call.player == BOB


def test_a_player_who_leaves_on_their_last_accusation_passes(time_up):
    time_up.wait(30)
    time_up.act(ANN, Leave())
    assert time_up.notices[1:] == (LastCallPassed(ANN), LastCallOpened(BOB))
    assert time_up.shown.last_call == LastCall(BOB, time_up.now + MINUTE)


def test_a_later_player_who_leaves_is_skipped_without_a_word(time_up):
    last_call = time_up.shown.last_call
    time_up.wait(30)
    time_up.act(BOB, Leave())
    assert time_up.notices == (PlayerLeft("Bob", removed=False),)
    assert time_up.shown.last_call == last_call
    time_up.act(ANN, Pass())
    assert time_up.shown.last_call.player == CAT


def test_a_player_who_leaves_during_a_last_vote_is_skipped_after_it():
    table = dealt(kenneth=DAN, players=5, rules="classic")
    table.wait(8 * 60)
    table.act(ANN, Accuse(EVE))
    table.act(BOB, Leave())
    table.act(CAT, Vote(False))
    assert table.shown.last_call.player == CAT
