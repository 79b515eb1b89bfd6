"""Rounds add up to standings, a plot and awards."""

from dataclasses import replace

import pytest

from gamenight.schemas.evening import Award
from gamenight.schemas.history import Career, Stat
from gamenight.schemas.room import Player
from gamenight.server.core.chronicle import (
    PLOT_LINES,
    PLOT_POINTS,
    Chronicle,
    CountedRound,
    counts_of,
)
from gamenight.server.core.game import finish
from gamenight.server.core.scoreboard import Outcome
from tests.support.table import BOX, GAMES, KENNETH

PLAYERS = tuple(Player(number, f"P{number}") for number in range(1, 11))


def chronicle_of(winners, counts=None, game=BOX, players=PLAYERS):
    chronicle = Chronicle()
    for number, winner in enumerate(winners, 1):
        outcome = Outcome(number, number * 1000, number * 1000 + 1, players, (winner,))
        chronicle, _ = chronicle.with_round(CountedRound(outcome, number == 1, game, counts or {}))
    return chronicle


def awards(counts, game=BOX, players=PLAYERS):
    evening = chronicle_of([1], counts, game, players).latest.as_evening(1, GAMES, is_over=True)
    return list(evening.awards)


@pytest.mark.parametrize("rounds", [1, 63, 64, 65, 200, 1024])
def test_the_plot_has_few_points_and_each_is_true(rounds):
    winners = [number * number % 11 % 10 + 1 for number in range(rounds)]
    plot = chronicle_of(winners).plot()
    assert min(rounds, PLOT_POINTS // 2) < len(plot.rounds) <= PLOT_POINTS + 1
    assert (plot.rounds[0], plot.rounds[-1]) == (0, rounds)
    assert plot.times == (1000, *(played * 1000 + 1 for played in plot.rounds[1:]))
    assert len(plot.lines) == min(len(set(winners)), PLOT_LINES)
    for line in plot.lines:
        assert list(line.wins) == [winners[:played].count(line.id) for played in plot.rounds]


def test_the_plot_has_a_line_for_each_leader_and_no_more():
    plot = chronicle_of([*range(1, 11), 10]).plot()
    assert [line.id for line in plot.lines] == [10, *range(1, PLOT_LINES)]


def test_an_award_goes_to_the_best_of_those_who_earned_it():
    counts = {1: {"sum turns": 1, "sum luck": 3.5}, 2: {"sum turns": 1, "sum luck": 8.0}}
    assert awards(counts) == [Award("box.luckiest", ("P2",), 8.0)]


@pytest.mark.parametrize(
    ("game", "counts"),
    [
        (BOX, {"sum turns": 3, "sum luck": 0.5}),
        (BOX, {"sum turns": 1, "choices": 4, "perfect": 4}),
        (BOX, {"sum turns": 3, "choices": 10, "perfect": 7}),
        (KENNETH, {"as rounds": 3, "as wins": 0}),
        (KENNETH, {"against rounds": 3, "against wins": 3}),
        (KENNETH, {"right": 1, "wrong": 2}),
    ],
)
def test_an_award_that_nobody_earned_does_not_appear(game, counts):
    assert awards({1: counts}, game) == []


def test_three_can_share_an_award_but_four_cannot():
    shut = {player: {"shut": 1} for player in (1, 2, 3)}
    assert awards(shut) == [Award("box.most-shut", ("P1", "P2", "P3"), 1)]
    assert awards(shut | {4: {"shut": 1}}) == []


def test_a_bot_gets_no_award():
    players = (Player(1, "Cog", "expert"), Player(2, "Ann"))
    counts = {1: {"choices": 9, "perfect": 9}, 2: {"choices": 8, "perfect": 6}}
    assert awards(counts, players=players) == [Award("box.best-play", ("Ann",), 6, of=8)]


def test_luck_in_digits_earns_no_award():
    counts = {1: {"digits turns": 1, "digits luck": 9000}, 2: {"sum turns": 1, "sum luck": 2}}
    assert awards(counts) == [Award("box.luckiest", ("P2",), 2)]
    assert awards({1: counts[1]}) == []


def test_an_evening_is_handed_over_when_the_next_begins_and_all_time_adds_both_up():
    chronicle, handed_over = Chronicle(), []
    for number, begins_evening in enumerate([True, False, True], 1):
        outcome = Outcome(number, 0, 0, PLAYERS[:2], (1,))
        counts = {1: {"as rounds": 1} | ({"as wins": 1} if begins_evening else {})}
        counted = CountedRound(outcome, begins_evening, KENNETH, counts)
        chronicle, finished = chronicle.with_round(counted)
        handed_over.append(finished and finished.board.rounds)
    assert (handed_over, chronicle.evenings, chronicle.latest.board.rounds) == (
        [None, None, 2],
        2,
        1,
    )
    assert chronicle.all_time.under_names({1: "Ann"}).careers(GAMES, slice(None)) == (
        Career(1, "Ann", 1, 3, 3, stats=(Stat("kenneth.as", 2, of=3),)),
        Career(2, "P2", 2, 3, 0),
    )


@pytest.mark.parametrize(("rounds", "stride"), [(63, 1), (64, 2), (127, 2), (128, 4)])
def test_the_plots_points_are_evenly_spaced_but_for_the_last(rounds, stride):
    assert chronicle_of([1] * rounds).plot().rounds == (*range(0, rounds, stride), rounds)


def test_a_game_with_no_records_counts_nothing():
    assert finish(counts_of(replace(GAMES[BOX], records=None), None, None, ())) == {}


def test_namesakes_are_numbered_in_the_order_that_they_came():
    players = (Player(3, "Bob"), Player(1, "Bob"), Player(2, "Cog", "casual"))
    rows = chronicle_of([3], players=players).all_time.careers(GAMES, slice(None))
    assert [(r.id, r.namesake, r.bot) for r in rows] == [
        (3, 2, None),
        (1, 1, None),
        (2, None, "casual"),
    ]
