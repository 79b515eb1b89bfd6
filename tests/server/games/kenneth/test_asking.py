"""Questions, spoken and typed."""

import pytest

from gamenight.schemas import kenneth as wire
from gamenight.schemas.errors import ErrorCode
from gamenight.schemas.kenneth import Accuse, Answer, Ask, Exchange, KennethError, SkipTurn, Vote
from gamenight.schemas.room import CallOff, HandOver, Reorder, Start
from tests.server.games.kenneth.rounds import agree, dealt
from tests.support.table import ANN, BOB, CAT, DAN, EVE


def asks(table, player):
    return [move.player for move in table.actions(player) if isinstance(move, Ask)]


def test_the_player_in_seat_one_asks_any_other_player_first():
    table = dealt()
    assert (table.shown.turn, table.notices[-1]) == (ANN, wire.TurnToAsk(ANN))
    assert (asks(table, ANN), asks(table, BOB)) == ([BOB, CAT, DAN], [])
    assert table.refusal(BOB, Ask(CAT)) == ErrorCode.NOT_YOUR_TURN


def test_seat_one_asks_first_in_every_round_whoever_hosts():
    table = dealt(kenneth=DAN)
    table.act(ANN, CallOff())
    table.act(ANN, Reorder((CAT, DAN, ANN, BOB)))
    table.act(ANN, Start())
    assert table.shown.turn == CAT


def test_a_spoken_question_passes_the_turn_to_whoever_is_asked():
    table = dealt()
    table.act(ANN, Ask(CAT))
    assert table.notices == (wire.AskedAloud(ANN, CAT),)
    shown = table.shown
    assert (shown.turn, shown.asked_by, shown.answering, shown.talk) == (CAT, ANN, False, ())


def test_there_is_no_follow_up_and_no_asking_straight_back():
    table = dealt()
    table.act(ANN, Ask(CAT))
    assert table.refusal(ANN, Ask(CAT)) == ErrorCode.NOT_YOUR_TURN
    assert table.refusal(CAT, Ask(ANN)) == KennethError.NO_ASKING_BACK
    assert asks(table, CAT) == [BOB, DAN]
    table.act(CAT, Ask(BOB))
    assert asks(table, BOB) == [ANN, DAN]


def test_a_question_goes_to_another_player_in_the_round():
    table = dealt()
    table.join("Eve")
    assert table.refusal(ANN, Ask(ANN)) == KennethError.NOT_YOURSELF
    assert table.refusal(ANN, Ask(EVE)) == ErrorCode.NO_SUCH_PLAYER


def test_a_spoken_question_has_no_text_and_no_typed_answer():
    table = dealt()
    assert table.refusal(ANN, Ask(BOB, "Cold?")) == ErrorCode.NOT_OFFERED
    table.act(ANN, Ask(BOB))
    assert table.refusal(BOB, Answer("Yes")) == KennethError.NOTHING_TO_ANSWER


def test_a_typed_question_must_be_answered_before_that_player_asks():
    table = dealt(questions="typed")
    table.act(ANN, Ask(BOB, " Cold\nhere? "))
    assert table.notices == (wire.AskedInWriting(ANN, BOB, "Cold here?"),)
    assert (table.shown.answering, table.shown.talk) == (True, (Exchange(ANN, BOB, "Cold here?"),))
    assert table.actions(BOB) == [Answer(), Accuse(ANN), Accuse(CAT), Accuse(DAN)]
    assert table.refusal(BOB, Ask(CAT, "Why?")) == KennethError.ANSWER_FIRST
    assert table.refusal(CAT, Answer("Yes")) == KennethError.NOTHING_TO_ANSWER

    table.act(BOB, Answer("Very "))
    assert table.notices == (wire.AnswerGiven(BOB, "Very"),)
    assert table.shown.talk == (Exchange(ANN, BOB, "Cold here?", "Very"),)
    assert table.shown.answering is False
    assert asks(table, BOB) == [CAT, DAN]
    assert table.refusal(BOB, Answer("Again")) == KennethError.NOTHING_TO_ANSWER


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (" ", ErrorCode.TEXT_EMPTY),
        ("x" * 281, ErrorCode.TEXT_TOO_LONG),
        ("\x1b[31mRed?", ErrorCode.TEXT_UNSAFE),
        ("\u202eWhy?", ErrorCode.TEXT_UNSAFE),
    ],
    ids=["empty", "long", "escape", "override"],
)
def test_typed_questions_and_answers_are_one_safe_line(text, code):
    table = dealt(questions="typed")
    assert table.refusal(ANN, Ask(BOB, text)) == code
    table.act(ANN, Ask(BOB, "x" * 280))
    assert table.refusal(BOB, Answer(text)) == code


def test_markup_in_a_question_is_kept_as_the_text_that_it_is():
    table = dealt(questions="typed")
    table.act(ANN, Ask(BOB, "<img onerror=alert(1)> [bold]"))
    assert table.shown.talk[0].question == "<img onerror=alert(1)> [bold]"


def test_the_table_shows_the_latest_eight_exchanges():
    table = dealt(kenneth=ANN, players=3, questions="typed")
    for number in range(10):
        asker, player = number % 3 + 1, (number + 1) % 3 + 1
        table.act(asker, Ask(player, f"Q{number}"))
        table.act(player, Answer(f"A{number}"))
    talk = [(exchange.question, exchange.answer) for exchange in table.shown.talk]
    assert talk == [(f"Q{number}", f"A{number}") for number in range(2, 10)]


def test_the_host_moves_a_stuck_turn_one_seat_on():
    table = dealt(questions="typed")
    table.act(ANN, Ask(DAN, "Cold?"))
    assert table.refusal(BOB, SkipTurn()) == ErrorCode.NOT_HOST
    table.act(ANN, SkipTurn())
    assert table.notices == (wire.TurnToAsk(ANN),)
    assert asks(table, ANN) == [BOB, CAT, DAN]


def test_a_host_who_only_watches_runs_the_round_but_has_no_part_in_it():
    table = dealt()
    table.act(ANN, HandOver(table.join("Eve")))
    assert table.actions(EVE) == [wire.Pause(), SkipTurn()]
    assert table.refusal(EVE, Accuse(BOB)) == ErrorCode.NOT_IN_ROUND
    table.act(EVE, SkipTurn())
    assert table.shown.turn == BOB


def test_the_questions_wait_for_a_vote():
    table = dealt(questions="typed")
    table.act(ANN, Ask(BOB, "Cold?"))
    table.act(CAT, Accuse(BOB))
    assert table.refusal(BOB, Answer("Yes")) == KennethError.VOTE_RUNNING
    assert table.refusal(BOB, Ask(CAT, "Why?")) == KennethError.VOTE_RUNNING
    assert table.refusal(ANN, SkipTurn()) == KennethError.VOTE_RUNNING
    table.act(DAN, Vote(False))
    table.act(BOB, Answer("Yes"))
    assert table.shown.talk[0].answer == "Yes"


def test_accusing_guessing_and_the_clock_never_wait_for_an_answer():
    by_vote, by_guess, by_clock = tables = [dealt(DAN, questions="typed") for _ in range(3)]
    for table in tables:
        table.act(ANN, Ask(DAN, "Cold?"))
    by_vote.act(DAN, Accuse(CAT))
    agree(by_vote, ANN, BOB)
    by_guess.act(DAN, wire.Guess(0))
    by_clock.wait(8 * 60)
    assert all(table.view(ANN).over for table in tables)
