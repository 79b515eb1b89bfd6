"""What the room asks of Kenneth besides moves: its clocks, absent players, totals and talk."""

import pytest
from msgspec import to_builtins

from gamenight.schemas.decks import Location
from gamenight.schemas.kenneth import (
    Accuse,
    Answer,
    Ask,
    Clock,
    Exchange,
    KennethTotal,
    Pause,
    UseDeck,
    VoteCast,
)
from gamenight.schemas.room import CallOff, Skip
from gamenight.server.core.game import Deadline, Speech, finish
from gamenight.server.games.kenneth import GAME
from tests.server.games.kenneth.rounds import MINUTE, dealt, win
from tests.support.table import ANN, BOB, CAT, DAN, EVE, KENNETH, NOW, Table


@pytest.mark.parametrize(
    ("commands", "deadline"),
    [
        ((), Deadline(NOW + 8 * MINUTE - 500)),
        ((Accuse(DAN),), Deadline(NOW + MINUTE - 500, player=BOB)),
        ((Pause(),), None),
    ],
)
def test_whichever_clock_runs_can_be_corrected(commands, deadline):
    table = dealt()
    for command in commands:
        table.act(ANN, command)
    assert GAME.rules.deadline(GAME.retime(table.room.state, lambda at: at - 500)) == deadline


def test_a_voters_time_can_start_afresh():
    table = dealt()
    table.act(ANN, Accuse(DAN))
    assert GAME.rules.deadline(GAME.renew(table.room.state, 7)).at == 7 + MINUTE


def test_a_held_clock_is_not_paused_and_loses_no_time():
    held = GAME.hold(dealt().room.state, True, NOW)
    assert GAME.views.table(held).clock == Clock(left_ms=8 * MINUTE)
    assert GAME.views.table(GAME.hold(held, False, 7)).clock == Clock(ends_at=7 + 8 * MINUTE)


def test_a_skipped_asker_passes_the_turn_on_and_a_skipped_voter_is_silent():
    table = dealt()
    table.act(ANN, Ask(CAT))
    for player in (BOB, CAT):
        table.drop(player)
    table.wait(2)
    table.act(ANN, Skip(CAT))
    assert table.shown.turn == DAN
    table.act(ANN, Accuse(DAN))
    table.act(ANN, Skip(BOB))
    assert table.notices[0] == VoteCast(BOB, "silent")
    table.act(ANN, CallOff())
    assert GAME.awaited(table.room.state) is None


def test_a_retired_players_points_leave_the_totals_and_come_back_whole():
    table = Table(KENNETH)
    win(table, DAN)
    state, total = GAME.retire(table.room.state, DAN)
    assert total == KennethTotal(DAN, 4)
    assert [each.player for each in GAME.views.lobby(state).totals] == [ANN, BOB, CAT]
    assert GAME.retire(state, EVE) == (state, None)
    assert GAME.reinstate(state, to_builtins(total)) == table.room.state


def test_typed_words_are_speech_and_a_label_can_take_their_place():
    table = dealt(questions="typed")
    moves = ((ANN, Ask(BOB, "Cold?")), (BOB, Answer("Very")), (BOB, Ask(CAT, "Warm?")))
    events = [event for move in moves for event in table.act(*move)]
    assert list(map(GAME.speech, events[:2])) == [
        Speech(ANN, "Cold?", "question", to=BOB),
        Speech(BOB, "Very", "answer"),
    ]

    def talk(labels):
        return GAME.views.table(GAME.hide(table.room.state, labels)).talk

    assert talk({BOB: "X"}) == (Exchange(ANN, BOB, "Cold?", "X"), Exchange(BOB, CAT, "X"))
    assert talk({CAT: "X"}) == table.shown.talk


def test_only_a_deck_of_ones_own_needs_vetting_and_only_once():
    vetted = finish(GAME.vet(UseDeck((Location(" Mill"), Location("Inn")))))
    assert (vetted, GAME.vet(vetted)) == (UseDeck((Location("Mill"), Location("Inn"))), None)
    assert GAME.vet(UseDeck()) is GAME.vet(Pause()) is None
