"""What becomes of a round when someone leaves it."""

import pytest

from gamenight.schemas import kenneth as wire
from gamenight.schemas.errors import ErrorCode
from gamenight.schemas.kenneth import Accuse, Ask, Clock, Guess, Vote
from gamenight.schemas.room import Leave, PlayerLeft, Remove
from tests.server.games.kenneth.rounds import MINUTE, agree, dealt, place_of_location, points
from tests.support.table import ANN, BOB, CAT, DAN, EVE


@pytest.mark.parametrize(("actor", "command"), [(DAN, Leave()), (ANN, Remove(DAN))])
def test_if_kenneth_leaves_the_round_is_called_off(actor, command):
    table = dealt(kenneth=DAN)
    table.act(actor, command)
    assert (table.shown.outcome, points(table)) == ("called-off", [0, 0, 0, 0])


def test_three_players_go_on_and_two_do_not():
    table = dealt(kenneth=DAN)
    table.act(BOB, Leave())
    assert table.notices == (PlayerLeft("Bob", removed=False),)
    assert (table.shown.left, table.shown.turn) == ((BOB,), ANN)
    table.act(CAT, Leave())
    assert table.shown.outcome == "called-off"


def test_a_leaver_is_not_asked_accused_or_waited_for_and_scores_nothing():
    table = dealt(kenneth=DAN)
    table.act(BOB, Leave())
    assert table.actions(ANN)[:4] == [Ask(CAT), Ask(DAN), Accuse(CAT), Accuse(DAN)]
    assert table.refusal(ANN, Ask(BOB)) == ErrorCode.NO_SUCH_PLAYER
    table.act(ANN, Accuse(DAN))
    assert table.shown.ballot.waiting == (CAT,)
    table.act(DAN, Guess(place_of_location(table, ANN) ^ 1))
    assert points(table) == [1, 0, 1, 0]


def test_a_leavers_turn_to_ask_moves_clockwise_to_someone_who_stayed():
    table = dealt(kenneth=DAN, players=5, questions="typed")
    table.act(CAT, Leave())
    table.act(ANN, Ask(BOB, "Cold?"))
    table.act(BOB, Leave())
    assert table.notices[-1] == wire.TurnToAsk(DAN)
    shown = table.shown
    assert (shown.turn, shown.asked_by, shown.answering) == (DAN, None, False)
    assert shown.left == (CAT, BOB)


def test_when_the_voter_leaves_the_next_one_gets_their_full_time():
    table = dealt(kenneth=DAN)
    table.act(ANN, Accuse(DAN))
    table.wait(50)
    table.act(BOB, Leave())
    assert table.notices == (PlayerLeft("Bob", removed=False),)
    assert (table.shown.ballot.waiting, table.shown.ballot.deadline) == ((CAT,), table.now + MINUTE)


def test_when_a_later_voter_leaves_the_voter_keeps_their_time_and_their_tap():
    table = dealt(kenneth=DAN)
    table.act(ANN, Accuse(DAN))
    seen, deadline = table.step, table.shown.ballot.deadline
    table.wait(50)
    table.act(CAT, Leave())
    assert table.shown.ballot.deadline == deadline
    table.act(BOB, Vote(True), seen)
    assert table.shown.outcome == "caught"


def test_a_vote_carries_when_the_only_voter_missing_leaves():
    table = dealt(kenneth=DAN)
    table.act(ANN, Accuse(DAN))
    agree(table, BOB)
    table.act(CAT, Leave())
    assert (table.shown.outcome, points(table)) == ("caught", [2, 1, 0, 0])


def test_a_vote_on_a_leaver_is_dropped():
    table = dealt(kenneth=DAN)
    table.act(ANN, Accuse(CAT))
    table.wait(20)
    table.act(CAT, Leave())
    assert table.notices[-1] == wire.VoteFailed(CAT)
    assert (table.shown.ballot, table.shown.clock) == (None, Clock(table.now + 8 * MINUTE))


def test_a_vote_outlasts_its_accuser_who_scores_nothing():
    table = dealt(kenneth=DAN, players=5)
    table.act(BOB, Accuse(DAN))
    table.act(BOB, Leave())
    agree(table, CAT, EVE, ANN)
    assert points(table) == [1, 0, 1, 0, 1]
