"""The table rules and the rulings, line by line."""

from collections import Counter
from random import Random

import pytest

from gamenight.schemas.kenneth import KennethSettings
from gamenight.schemas.room import CallOff, Configure, Leave, Start
from gamenight.schemas.shut_the_box import BoxSettings, BoxTotal, Close, Roll
from gamenight.server.core.game import Context, Deadline
from gamenight.server.games.shut_the_box import GAME
from gamenight.server.games.shut_the_box.events import (
    Closed,
    Configured,
    Ended,
    Left,
    Rolled,
    Started,
    TurnEnded,
    TurnStarted,
)
from tests.server.games.shut_the_box.table import ANN, BOB, CAT, DAN, Table

# A turn


def test_one_player_is_enough_and_the_default_box_has_nine_levers_and_no_chips():
    assert GAME.min_players == 1
    assert Table().send(ANN, Start()) == [
        Started(BoxSettings(levers=9, stake=0, move_seconds=0, scoring="sum"), (ANN,)),
        TurnStarted(ANN),
    ]


@pytest.mark.parametrize("size", [9, 10, 12])
def test_every_turn_begins_with_every_lever_open(size):
    table = Table(2, levers=size).start()
    assert table.view.open == tuple(range(1, size + 1))
    table.score(1, 2)
    assert (table.view.player, table.view.open) == (BOB, tuple(range(1, size + 1)))


def test_a_two_and_a_five_on_a_full_box_allow_exactly_five_moves():
    table = Table().start()
    assert table.roll(2, 5) == [Rolled((2, 5))]
    assert [close.levers for close in table.actions] == [(7,), (1, 6), (2, 5), (3, 4), (1, 2, 4)]


def test_levers_may_be_named_in_any_order_and_are_stored_in_order():
    table = Table().start()
    table.roll(2, 5)
    assert table.close(4, 1, 2) == [Closed((1, 2, 4))]
    assert table.view.open == (3, 5, 6, 7, 8, 9)


@pytest.mark.parametrize(("levers", "made"), [((1, 2), 3), ((8,), 8), ((), 0)])
def test_levers_that_miss_the_total_are_refused_with_both_figures(levers, made):
    table = Table().start()
    table.roll(2, 5)
    refusal = table.refusal(ANN, Close(levers))
    assert (refusal.code, refusal.details) == ("box.wrong-sum", {"sum": made, "total": 7})


@pytest.mark.parametrize("levers", [(9, 1), (5, 5), (10,), (0, 4, 6), (-1, 3, 8)])
def test_only_open_levers_can_be_closed_and_each_only_once(levers):
    table = Table().start()
    table.close_all_but(1, 2, 3, 4, 5, 6, 7, 8)
    table.roll(5, 5)
    assert table.refusal(ANN, Close(levers)).code == "box.not-open"


@pytest.mark.parametrize("high", [7, 8, 9, 10, 11, 12])
def test_both_dice_must_be_rolled_while_any_lever_from_seven_up_is_open(high):
    table = Table(levers=12).start()
    table.close_all_but(1, high)
    assert table.refusal(ANN, Roll(1)).code == "box.two-dice"


def test_with_the_high_levers_closed_the_choice_of_dice_is_made_afresh_for_each_roll():
    table = Table().start()
    table.close_all_but(1, 2, 3, 4, 5, 6)
    for dice in [(5,), (2, 2), (3,)]:
        assert table.roll(*dice) == [Rolled(dice)]
        table.close(sum(dice))


def test_a_one_on_one_die_closes_lever_one():
    table = Table().start()
    table.close_all_but(1, 2)
    table.roll(1)
    assert table.close(1) == [Closed((1,))]


def test_a_roll_that_can_be_played_allows_no_second_roll():
    table = Table().start()
    table.roll(2, 5)
    assert table.refusal(ANN, Roll(2)).code == "box.close-first"


def test_nothing_is_closed_before_the_roll():
    assert Table().start().refusal(ANN, Close((7,))).code == "box.roll-first"


@pytest.mark.parametrize("other", [BOB, DAN], ids=["player", "watching host"])
def test_only_the_player_with_the_dice_may_move(other):
    table = Table(2).start()
    assert table.refusal(other, Roll(2)).code == "not-your-turn"
    table.roll(2, 5)
    assert table.refusal(other, Close((7,))).code == "not-your-turn"


@pytest.mark.parametrize(
    ("scoring", "levers", "score"),
    [
        ("sum", (1, 2, 9), 12),
        ("digits", (1, 2, 9), 129),
        ("sum", (1, 10, 12), 23),
        ("digits", (1, 10, 12), 11012),
    ],
)
def test_a_roll_that_cannot_be_played_ends_the_turn_and_the_open_levers_score(
    scoring, levers, score
):
    table = Table(2, levers=12, scoring=scoring).start()
    table.close_all_but(*levers)
    assert table.roll(3, 4) == [Rolled((3, 4)), TurnEnded(score, "stuck"), TurnStarted(BOB)]


def test_a_hundred_thousand_dice_fall_evenly_and_independently():
    state, context = Table().start().state, Context(ANN, True, (), 0, Random(18))
    pairs = Counter(GAME.rules.decide(state, Roll(2), context)[0].dice for _ in range(50_000))
    faces = Counter(face for pair in pairs.elements() for face in pair)
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    # The limits that fair dice pass 999 times in 1,000.
    assert chi_squared(faces, kinds=6) < 20.5
    assert chi_squared(pairs, kinds=36) < 66.6


def test_a_single_die_falls_evenly():
    table, context = Table().start(), Context(ANN, True, (), 0, Random(18))
    table.close_all_but(1, 2, 3, 4, 5, 6)
    faces = Counter(GAME.rules.decide(table.state, Roll(1), context)[0].dice for _ in range(6000))
    assert chi_squared(faces, kinds=6) < 20.5


def chi_squared(counts, kinds):
    assert len(counts) == kinds
    even = counts.total() / kinds
    return sum((count - even) ** 2 / even for count in counts.values())


# Winning, and chips


def test_the_lowest_score_wins_the_pot_once_everyone_has_had_a_turn():
    table = Table(3, stake=5).start()
    assert table.score(5)[-1] == TurnStarted(BOB)
    assert table.score(3)[-1] == TurnStarted(CAT)
    assert table.score(4)[-1] == Ended("lowest", (BOB,), {ANN: -5, BOB: 10, CAT: -5})
    assert (table.balances, table.lobby.pot) == ({ANN: -5, BOB: 10, CAT: -5}, 0)


def test_stakes_enter_the_pot_at_the_start_from_a_ledger_that_may_go_below_zero():
    table = Table(3, stake=5).start()
    assert (table.balances, table.lobby.pot) == ({ANN: -5, BOB: -5, CAT: -5}, 15)


@pytest.mark.parametrize("scoring", ["sum", "digits"])
def test_shutting_the_box_wins_at_once_and_double_the_stake_from_each_other_player(scoring):
    table = Table(3, stake=5, scoring=scoring).start()
    table.score(1)
    assert table.shut() == [
        Closed((1,)),
        TurnEnded(0, "shut"),
        Ended("shut", (BOB,), {ANN: -10, BOB: 20, CAT: -10}),
    ]
    assert (table.balances, table.lobby.pot) == ({ANN: -10, BOB: 20, CAT: -10}, 0)


def test_a_player_alone_gets_their_own_stake_back():
    assert Table(stake=5).start().shut()[-1] == Ended("shut", (ANN,), {ANN: 0})


def tied_round():
    table = Table(3, stake=5).start()
    for levers in [(3,), (4,), (1, 2)]:
        table.score(*levers)
    return table


def test_equal_lowest_scores_share_the_win_and_odd_chips_stay_in_the_pot():
    table = tied_round()
    assert table.events[-1] == Ended("lowest", (ANN, CAT), {ANN: 2, BOB: -5, CAT: 2})
    assert table.lobby.pot == 1


def test_the_next_winner_takes_the_chips_left_in_the_pot():
    table = tied_round().start()
    assert table.shut()[-1].chips == {BOB: 21, CAT: -10, ANN: -10}
    assert table.lobby.pot == 0


def test_the_running_total_shows_rounds_won_boxes_shut_and_chips():
    table = tied_round()
    table.start().shut()
    table.start().shut()
    table.start().score(9)
    table.shut()
    assert table.lobby.totals == (
        BoxTotal(ANN, won=1, shut=0, chips=-28),
        BoxTotal(BOB, won=2, shut=2, chips=26),
        BoxTotal(CAT, won=2, shut=1, chips=2),
    )


@pytest.mark.parametrize("rolled", [False, True])
def test_a_round_called_off_counts_for_nothing_and_returns_every_stake(rolled):
    table = tied_round()
    before = table.lobby
    table.start().score(1)
    table.leave(ANN)
    if rolled:
        table.roll(1, 1)
    assert table.send(BOB, CallOff()) == [Ended("called-off", (), {ANN: 0, BOB: 0, CAT: 0})]
    assert table.lobby == before


# Who starts


def next_order(table):
    order = table.start().events[0].order
    table.send(ANN, CallOff())
    return order


def test_the_first_turn_starts_at_seat_one_and_moves_one_seat_clockwise_each_round():
    table = Table()
    table.seats = [CAT, ANN, BOB]
    assert [next_order(table) for _ in range(4)] == [
        (CAT, ANN, BOB),
        (ANN, BOB, CAT),
        (BOB, CAT, ANN),
        (CAT, ANN, BOB),
    ]


@pytest.mark.parametrize(
    ("seats", "order"),
    [
        pytest.param([ANN, BOB, 5, CAT, DAN], (5, CAT, DAN, ANN, BOB), id="a newcomer is next"),
        pytest.param([DAN, CAT, BOB, ANN], (ANN, DAN, CAT, BOB), id="the seats were reordered"),
        pytest.param([ANN, CAT, DAN], (CAT, DAN, ANN), id="the starter left"),
        pytest.param([ANN, DAN], (DAN, ANN), id="so did the next"),
        pytest.param([6, 5], (6, 5), id="everyone is new"),
    ],
)
def test_the_first_turn_moves_on_from_the_last_starter_however_the_seats_change(seats, order):
    table = Table(4)
    next_order(table)
    assert next_order(table)[0] == BOB
    table.seats = seats
    assert next_order(table) == order


# The clock


def test_by_default_a_move_has_no_limit():
    assert Table().start().deadline is None


def test_the_limit_runs_afresh_for_each_move_and_stops_with_the_round():
    table = Table(2, move_seconds=30)
    assert table.deadline is None
    for move in [table.start, lambda: table.roll(2, 5), lambda: table.close(7), table.time_up]:
        table.now += 7000
        move()
        assert table.deadline == Deadline(table.now + 30_000, player=table.view.player)
    table.time_up()
    assert table.deadline is None


@pytest.mark.parametrize("rolled", [False, True])
def test_when_time_runs_out_the_turn_ends_with_the_levers_as_they_stand(rolled):
    table = Table(2, move_seconds=30, stake=1).start()
    table.score(9)
    table.close_all_but(2, 6)
    if rolled:
        table.roll(6)
    assert table.time_up() == [
        TurnEnded(8, "timed-out"),
        Ended("lowest", (BOB,), {ANN: -1, BOB: 1}),
    ]


def test_a_bot_moves_after_a_pause_that_replaces_the_limit():
    table = Table(2, bots={BOB: "casual"}, move_seconds=1).start()
    assert table.events[0].bots == {BOB: "casual"}
    assert table.deadline == Deadline(1000, player=ANN)
    table.now = 1000
    table.time_up()
    assert table.deadline == Deadline(2200, bot=BOB)


# Leaving


def test_a_player_who_leaves_cannot_win_and_their_stake_stays_in_the_pot():
    table = Table(3, stake=5).start()
    table.score(1)
    assert table.leave(ANN) == [Left(ANN)]
    table.score(1)
    assert table.score(9)[-1] == Ended("lowest", (BOB,), {ANN: -5, BOB: 10, CAT: -5})
    assert table.balances == {ANN: -5, BOB: 10, CAT: -5}


def test_leaving_with_the_dice_ends_the_turn_and_cannot_win_either():
    table = Table(2, stake=5).start()
    table.close_all_but(1)
    assert table.leave(ANN) == [TurnEnded(1, "left"), TurnStarted(BOB)]
    assert table.score(9)[-1] == Ended("lowest", (BOB,), {ANN: -5, BOB: 5})


def test_when_the_last_player_leaves_the_best_score_so_far_takes_the_pot():
    table = Table(2, stake=5).start()
    table.score(9)
    assert table.leave(BOB)[-1] == Ended("lowest", (ANN,), {ANN: 5, BOB: -5})


def test_a_player_who_left_gets_no_turn():
    table = Table(3).start()
    table.leave(BOB)
    assert table.score(9)[-1] == TurnStarted(CAT)


def test_someone_else_leaving_disturbs_neither_the_move_nor_its_clock():
    table = Table(2, move_seconds=30).start()
    table.roll(2, 5)
    table.now = 10_000
    (event,) = table.leave(BOB)
    assert event.aside
    assert (table.view.dice, table.deadline) == ((2, 5), Deadline(30_000, player=table.view.player))


def test_a_player_who_left_forfeits_only_the_stake_when_the_box_is_shut():
    table = Table(3, stake=5).start()
    table.leave(CAT)
    assert table.shut()[-1].chips == {ANN: 15, BOB: -10, CAT: -5}


def test_when_everyone_leaves_nobody_wins_and_the_pot_stays():
    table = Table(2, stake=5).start()
    table.leave(BOB)
    assert table.leave(ANN) == [TurnEnded(45, "left"), Ended("deserted", (), {ANN: -5, BOB: -5})]
    assert table.lobby.pot == 10


# Other commands


def test_settings_are_stored_and_apply_to_the_next_round():
    table = tied_round()
    assert table.configure(levers=10) == [Configured(BoxSettings(levers=10))]
    assert table.start().events[0].settings == BoxSettings(levers=10)


@pytest.mark.parametrize("command", [Roll(2), Configure(KennethSettings())])
def test_commands_that_make_no_sense_between_rounds_are_not_offered(command):
    assert Table().refusal(ANN, command).code == "not-offered"


@pytest.mark.parametrize(
    ("actor", "command"), [(ANN, Start()), (ANN, Configure(BoxSettings())), (None, Leave())]
)
def test_commands_that_make_no_sense_during_a_round_are_not_offered(actor, command):
    assert Table().start().refusal(actor, command).code == "not-offered"
