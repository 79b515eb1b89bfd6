"""Rounds add up to standings, a plot and awards."""

import pytest

from gamenight.schemas.evening import Award
from gamenight.schemas.room import Player
from gamenight.server.core.chronicle import PLOT_LINES, PLOT_POINTS, Chronicle, CountedRound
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
