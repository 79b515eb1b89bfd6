"""The solver against published figures, a plain recursion and the real rules."""

import math
import statistics
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from random import Random

import pytest

from gamenight.schemas.room import Player, Start
from gamenight.server.core.game import Context
from gamenight.server.games.shut_the_box import GAME
from gamenight.server.games.shut_the_box.aims import Beat, Lowest, Shut, Win
from gamenight.server.games.shut_the_box.levers import full_box, score
from gamenight.server.games.shut_the_box.solver import Solver, solver_for
from gamenight.server.games.shut_the_box.state import Turn

NINE = full_box(9)


def test_the_best_chance_to_shut_nine_levers_is_the_published_fraction():
    assert Solver(Shut()).before_roll(NINE) == Fraction(956177159, 9795520512)


def test_the_best_chance_with_two_dice_always_is_the_published_figure():
    chance = Solver(Shut(), always_two_dice=True).before_roll(NINE)
    assert f"{float(chance):.4%}" == "7.1432%"


def plain_recursion(payoff):
    """The same values from the table rules alone, with none of the solver's parts."""

    @cache
    def value(levers):
        if not levers:
            return Fraction(payoff(levers))
        outcomes = {}
        for count in range(1, len(levers) + 1):
            for closed in combinations(levers, count):
                if sum(closed) <= 12:
                    rest = tuple(lever for lever in levers if lever not in closed)
                    outcomes.setdefault(sum(closed), []).append(value(rest))
        return max(
            statistics.mean(
                max(outcomes.get(sum(throw), [Fraction(payoff(levers))]))
                for throw in product(range(1, 7), repeat=dice)
            )
            for dice in ([2] if max(levers) >= 7 else [1, 2])
        )

    return value


@pytest.mark.parametrize(
    ("aim", "payoff"),
    [
        (Shut(), lambda levers: levers == ()),
        (Lowest("sum"), lambda levers: -sum(levers)),
        (Lowest("digits"), lambda levers: -int("0" + "".join(map(str, levers)))),
        (Beat("sum", 12), lambda levers: sum(levers) < 12),
        (Beat("digits", 12), lambda levers: levers in [(), *((n,) for n in range(1, 12))]),
        (Win("sum", 12), lambda levers: 2 if sum(levers) < 12 else sum(levers) == 12),
    ],
    ids=lambda value: "" if callable(value) else repr(value),
)
def test_values_are_exactly_those_of_a_plain_recursion(aim, payoff):
    value = plain_recursion(payoff)
    for levers in [(1, 2, 3, 4, 6, 10, 11, 12), (5, 7, 8, 9), (1,), ()]:
        assert solver_for(aim).before_roll(levers) == value(levers)


def test_the_longest_turn_loses_nothing_to_rounding():
    solver, levers = solver_for(Lowest("digits")), full_box(12)
    totals = [sum(throw) for throw in product(range(1, 7), repeat=2)]
    assert solver.before_roll(levers) == sum(solver.after_roll(levers, t) for t in totals) / 36


@pytest.mark.parametrize("aim", [Shut(), Lowest("sum"), Beat("digits", 30)], ids=repr)
def test_best_play_through_the_real_rules_averages_what_the_solver_says(aim):
    solver = solver_for(aim)
    context = Context(1, True, (Player(1, "Ann"),), 0, Random(6))

    @cache
    def best(levers, moves):
        return max(moves, key=lambda move: solver.after_move(levers, move))

    def payoff_of_a_turn():
        state, command = GAME.initial, Start()
        while True:
            for event in GAME.rules.decide(state, command, context):
                state = GAME.evolve(state, event, 0)
            if not isinstance(state.phase, Turn):
                return aim.payoff(GAME.views.table(state).last.open)
            command = best(state.phase.open, GAME.views.actions(state, 1, True))

    payoffs = [payoff_of_a_turn() for _ in range(4000)]
    error = statistics.stdev(payoffs) / math.sqrt(len(payoffs))
    assert abs(statistics.mean(payoffs) - solver.before_roll(NINE)) < 3 * error


def test_a_cold_solve_comes_in_slices_that_overlapping_callers_share():
    solver = Solver(Shut())
    first, second = solver.solve(NINE), solver.solve(NINE)
    next(first)
    assert not solver.has_solved(NINE)
    assert len(list(second)) == 7
    assert solver.has_solved(NINE)
    assert list(first) == []
    assert solver.before_roll(NINE) == solver_for(Shut()).before_roll(NINE)


def test_the_cache_is_bounded_however_many_scores_there_are_to_beat():
    for target in range(1000):
        solver_for(Beat("digits", target))
    assert solver_for.cache_info().currsize <= 128


def test_the_highest_score_in_digits_is_a_number_that_any_json_reader_holds_exactly():
    assert score(full_box(12), "digits") == 123456789101112 < 2**53
