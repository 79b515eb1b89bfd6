"""The order in which the table suggests whom to ask a cue card."""

from gamenight.schemas.kenneth import AnswerCue, AskCue
from gamenight.schemas.room import Leave, Start
from tests.support.cue_rounds import ask_next, cue_round
from tests.support.table import ANN, BOB, CAT, DAN, KENNETH, Table

EVE = 5


def ask_in_turn(table, *players):
    for player in players:
        table.act(table.shown.turn, AskCue(player, table.shown.offer[0]))
        table.act(player, AnswerCue(0))


def test_those_never_asked_come_first_clockwise_and_then_whoever_has_waited_longest():
    table = cue_round(answers=0, players=5)
    ask_in_turn(table, CAT)
    assert table.shown.to_ask == (DAN, EVE, BOB)
    ask_in_turn(table, BOB, DAN, ANN)
    assert table.shown.to_ask == (EVE, CAT, BOB)


def test_it_names_just_those_whom_the_asker_is_offered():
    table = cue_round(answers=3, players=5)
    table.act(next(player for player in (BOB, EVE) if table.view(player).hand.location), Leave())
    asks = [each for each in table.actions(table.shown.turn) if isinstance(each, AskCue)]
    assert len(table.shown.to_ask) == 2
    assert set(table.shown.to_ask) == {ask.player for ask in asks}


def test_nobody_is_named_while_an_answer_is_owed_or_without_cue_cards():
    answering, spoken = cue_round(answers=0), Table(KENNETH, players=4)
    ask_next(answering)
    spoken.act(ANN, Start())
    assert answering.shown.to_ask == spoken.shown.to_ask == ()
