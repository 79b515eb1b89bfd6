"""What the table, the lobby and the notices show."""

from gamenight.schemas.room import CallOff
from gamenight.schemas.shut_the_box import (
    BoxLobby,
    BoxOver,
    BoxPlaying,
    BoxResult,
    BoxSettings,
    BoxSetup,
    Close,
    DiceRolled,
    LastTurn,
    LeversClosed,
    Roll,
    TurnBegan,
    TurnOver,
)
from gamenight.server.games.shut_the_box import GAME
from tests.server.games.shut_the_box.table import ANN, BOB, CAT, Table

FULL = (1, 2, 3, 4, 5, 6, 7, 8, 9)


def test_a_new_lobby_is_empty():
    assert Table(stake=3).lobby == BoxLobby(BoxSettings(stake=3), totals=(), pot=0)


def test_the_game_has_no_hands_and_no_controls_of_its_own():
    assert GAME.views.controls(GAME.initial) == ()
    assert GAME.views.hand(Table().start().state, ANN) is None


def test_a_finished_round_keeps_its_setup_when_the_settings_change():
    table = Table(2, stake=3).start()
    table.shut()
    table.configure(levers=12)
    assert GAME.views.setup(table.state) == BoxSetup(BoxSettings(stake=3), (ANN, BOB))
    assert table.lobby.settings == BoxSettings(levers=12)


def test_the_last_roll_of_a_turn_stays_on_the_table_until_the_next_player_rolls():
    table = Table(2).start()
    assert table.view == BoxPlaying(ANN, FULL)
    table.score(1, 4)
    last = LastTurn(ANN, (1, 4), (6, 6), "stuck")
    assert table.view == BoxPlaying(BOB, FULL, scores={ANN: 5}, to_beat=5, last=last)
    table.roll(4, 5)
    assert table.view == BoxPlaying(BOB, FULL, (4, 5), scores={ANN: 5}, to_beat=5)
    table.close(9)
    assert table.view == BoxPlaying(BOB, FULL[:-1], scores={ANN: 5}, to_beat=5)


def test_the_score_to_beat_is_the_lowest_of_those_who_have_not_left():
    table = Table(3).start()
    table.score(5)
    table.score(3)
    assert table.view.to_beat == 3
    table.leave(BOB)
    assert (table.view.to_beat, table.view.left) == (5, (BOB,))
    table.leave(ANN)
    assert (table.view.to_beat, table.view.left) == (None, (BOB, ANN))


def test_a_finished_round_shows_its_result_and_its_last_turn():
    table = Table(3, stake=1).start()
    table.leave(CAT)
    table.score(5)
    table.shut()
    assert table.view == BoxOver(
        ending="shut",
        winners=(BOB,),
        scores={ANN: 5, BOB: 0},
        chips={ANN: -2, BOB: 3, CAT: -1},
        last=LastTurn(BOB, (), (), "shut"),
        left=(CAT,),
    )


def test_a_round_called_off_in_the_middle_of_a_turn_shows_no_last_turn():
    table = Table(2).start()
    table.score(5)
    table.roll(1, 1)
    table.send(ANN, CallOff())
    assert table.view == BoxOver("called-off", (), {ANN: 5}, {ANN: 0, BOB: 0})


def test_the_table_counts_down_for_a_person_and_not_for_a_bot():
    table = Table(2, bots={BOB: "casual"}, move_seconds=30).start()
    assert table.view.deadline == 30_000
    table.time_up()
    assert table.view.deadline is None


def test_only_the_player_with_the_dice_has_actions():
    table = Table(2).start()
    assert GAME.views.actions(table.state, BOB, True) == ()
    assert table.actions == (Roll(2),)
    table.close_all_but(1, 2, 3)
    assert table.actions == (Roll(2), Roll(1))
    table.roll(3)
    assert table.actions == (Close((3,)), Close((1, 2)))
    table.send(ANN, CallOff())
    assert GAME.views.actions(table.state, ANN, True) == ()


def test_notices_tell_each_move_and_leave_the_rest_to_the_room():
    table = Table(3, stake=1)
    assert table.notices == []
    assert table.start().notices == [TurnBegan(ANN)]
    table.leave(CAT)
    assert table.notices == []
    table.roll(2, 5)
    assert table.notices == [DiceRolled(ANN, (2, 5))]
    table.close(3, 4)
    assert table.notices == [LeversClosed(ANN, (3, 4))]
    table.score(9)
    assert table.notices == [DiceRolled(ANN, (6, 6)), TurnOver(ANN, 9, "stuck"), TurnBegan(BOB)]
    table.shut()
    assert table.notices == [
        LeversClosed(BOB, (1,)),
        TurnOver(BOB, 0, "shut"),
        BoxResult("shut", (BOB,)),
    ]


def test_hints_give_the_odds_of_each_move_with_the_best_first():
    table = Table(hints=True).start()
    table.close_all_but(1)
    one_die, two_dice = table.view.hints
    assert (one_die.move, one_die.best) == (Roll(1), True)
    assert (one_die.odds.shut_chance, one_die.odds.expected_score) == (1 / 6, 5 / 6)
    assert (two_dice.move, two_dice.best, two_dice.odds.shut_chance) == (Roll(2), False, 0)
    assert one_die.odds.beat_chance is None


def test_hints_mind_the_score_to_beat():
    table = Table(2, hints=True).start()
    table.score(3)
    table.close_all_but(1, 2, 3)
    table.roll(3)
    chances = [(hint.move.levers, hint.odds.beat_chance, hint.best) for hint in table.view.hints]
    assert chances == [((3,), 1 / 2, True), ((1, 2), 1 / 6, False)]
