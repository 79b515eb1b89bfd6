"""Accusations and votes."""

from gamenight.schemas import kenneth as wire
from gamenight.schemas.errors import ErrorCode
from gamenight.schemas.kenneth import Accuse, Ask, Ballot, Clock, Guess, KennethError, Pause, Vote
from gamenight.schemas.room import CallOff, Start
from tests.server.games.kenneth.rounds import MINUTE, agree, dealt
from tests.support.table import ANN, BOB, CAT, DAN, EVE, FAY


def test_every_player_kenneth_too_is_offered_an_accusation_of_each_other_player():
    table = dealt(kenneth=DAN)
    assert table.actions(BOB) == [Accuse(ANN), Accuse(CAT), Accuse(DAN)]
    assert table.actions(DAN) == [Accuse(ANN), Accuse(BOB), Accuse(CAT), Guess(0)]
    assert table.refusal(BOB, Accuse(BOB)) == KennethError.NOT_YOURSELF
    assert table.refusal(BOB, Accuse(FAY)) == ErrorCode.NO_SUCH_PLAYER


def test_the_accusation_is_a_yes_and_the_vote_goes_clockwise_past_the_suspect():
    table = dealt(players=5)
    table.act(CAT, Accuse(EVE))
    assert table.notices == (wire.VoteOpened(CAT, EVE),)
    assert table.shown.ballot == Ballot(CAT, EVE, (CAT,), (DAN, ANN, BOB), table.now + MINUTE)
    table.act(DAN, Vote(True))
    assert table.notices == (wire.VoteCast(DAN, "yes"),)
    assert table.shown.ballot == Ballot(CAT, EVE, (CAT, DAN), (ANN, BOB), table.now + MINUTE)


def test_one_player_votes_at_a_time():
    table = dealt(kenneth=DAN)
    assert table.refusal(BOB, Vote(True)) == KennethError.NO_VOTE
    table.act(ANN, Accuse(CAT))
    offered = [table.actions(player) for player in (ANN, BOB, CAT, DAN)]
    assert offered == [[Pause()], [Vote(True), Vote(False)], [], [Guess(0)]]
    for player in (ANN, CAT, DAN):
        assert table.refusal(player, Vote(True)) == ErrorCode.NOT_YOUR_TURN


def test_one_no_ends_the_vote_and_the_time_left_and_the_turn_are_what_they_were():
    table = dealt()
    table.act(ANN, Ask(CAT))
    table.wait(100)
    table.act(BOB, Accuse(ANN))
    table.wait(30)
    assert table.shown.clock == Clock(left_ms=380_000)
    table.act(CAT, Vote(False))
    assert table.notices == (wire.VoteCast(CAT, "no"), wire.VoteFailed(ANN))
    clock = Clock(ends_at=table.now + 380_000)
    assert table.shown == wire.KennethPlaying(clock, turn=CAT, asked_by=ANN, have_accused=(BOB,))


def test_a_no_from_the_last_voter_indicts_nobody():
    table = dealt()
    table.act(ANN, Accuse(DAN))
    agree(table, BOB)
    table.act(CAT, Vote(False))
    assert table.shown.ballot is None


def test_a_vote_that_fails_after_30_seconds_ends_the_round_30_seconds_later():
    table = dealt(minutes=1)
    table.wait(50)
    table.act(ANN, Accuse(DAN))
    table.wait(30)
    table.act(BOB, Vote(False))
    table.wait(9.999)
    assert not table.view(ANN).over
    table.wait(0.001)
    assert table.shown.outcome == "clock"


def test_each_player_accuses_once_a_round():
    table = dealt()
    table.act(BOB, Accuse(DAN))
    table.act(CAT, Vote(False))
    assert table.actions(BOB) == []
    assert table.refusal(BOB, Accuse(CAT)) == KennethError.ALREADY_ACCUSED
    table.act(ANN, CallOff())
    table.act(ANN, Start())
    assert Accuse(CAT) in table.actions(BOB)


def test_of_two_accusations_at_once_one_opens_a_vote_and_the_other_is_not_used_up():
    table = dealt()
    seen = table.step
    table.act(ANN, Accuse(DAN), seen)
    assert table.refusal(CAT, Accuse(BOB), seen) == KennethError.VOTE_RUNNING
    table.act(BOB, Vote(False))
    table.act(CAT, Accuse(BOB))
    assert table.shown.have_accused == (ANN, CAT)


def test_a_voter_who_says_nothing_for_vote_seconds_has_voted_no():
    table = dealt(vote_seconds=10)
    table.act(ANN, Accuse(DAN))
    table.wait(9)
    agree(table, BOB)
    table.wait(9.999)
    assert table.shown.ballot.waiting == (CAT,)
    table.wait(0.001)
    assert table.notices == (wire.VoteCast(CAT, "silent"), wire.VoteFailed(DAN))
    assert table.shown.clock == Clock(ends_at=table.now + 8 * MINUTE)


def test_votes_and_clock_come_back_after_a_restart():
    table = dealt()
    table.wait(20)
    table.act(ANN, Accuse(DAN))
    agree(table, BOB)
    before = table.view(CAT)
    table.restart()
    assert table.view(CAT) == before
    agree(table, CAT)
    assert table.shown.outcome == "caught"
