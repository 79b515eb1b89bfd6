"""Seated bots, and the solving that is done ahead for them and for hints."""

from random import Random

import pytest

from bench.bot_match import leads
from gamenight.schemas.shut_the_box import BoxSettings, Close, Roll
from gamenight.server.games.shut_the_box import GAME
from gamenight.server.games.shut_the_box.solver import Solver, solver_for
from tests.server.games.shut_the_box.table import ANN, BOB, Table, finish


def expert_move(open_levers, dice, to_beat=None, **settings):
    table = Table(2, bots={ANN: "expert", BOB: "expert"}, **settings).start()
    if to_beat:
        table.score(to_beat)
    table.close_all_but(*open_levers)
    if dice:
        table.roll(*dice)
    return table.bot_move(Random(0))


def test_the_expert_plays_for_a_low_score_until_there_is_one_to_beat():
    assert expert_move((1, 2, 5, 6), (3, 4)) == Close((2, 5))
    assert expert_move((1, 2, 5, 6), (3, 4), to_beat=6) == Close((1, 6))


def test_the_expert_knows_that_a_tie_shares_the_win():
    assert expert_move((1, 4, 5, 8), (4, 5)) == Close((4, 5))
    assert expert_move((1, 4, 5, 8), (4, 5), to_beat=5) == Close((1, 8))


def test_the_expert_plays_on_for_a_low_score_once_it_is_ahead():
    assert expert_move((1, 2), (), to_beat=9) == Roll(1)


def test_the_expert_follows_the_scoring():
    assert expert_move((1, 2, 3, 4), (2, 3), scoring="digits") == Close((2, 3))


def test_a_bot_pauses_so_that_people_can_follow_it():
    assert Table(bots={ANN: "casual"}).start().bot_plan(Random(0)).delay_ms == 1200


def test_the_casual_bot_closes_whatever_fits():
    table, random = Table(bots={ANN: "casual"}).start(), Random(0)
    table.roll(2, 5)
    assert {table.bot_move(random) for _ in range(50)} == set(table.actions)


@pytest.mark.parametrize(("open_levers", "dice"), [((1, 5), 1), ((1, 6), 2), ((7,), 2)])
def test_the_casual_bot_rolls_one_die_once_that_could_shut_the_box(open_levers, dice):
    table = Table(bots={ANN: "casual"}).start()
    table.close_all_but(*open_levers)
    assert table.bot_move(Random(0)) == Roll(dice)


def test_the_expert_beats_the_casual_bot_by_a_wide_margin():
    assert sum(leads(BoxSettings(), 500, Random(1))) / 500 > 0.45


@pytest.mark.parametrize("scoring", ["sum", "digits"])
def test_the_review_finds_no_mistake_in_the_experts_play(scoring):
    table, random = Table(2, bots={ANN: "expert", BOB: "expert"}, scoring=scoring), Random(3)
    decisions = []
    for _ in range(15):
        table.start()
        while table.in_play:
            table.send(table.deadline.bot, table.bot_move(random), random)
        decisions += [each for turn in table.summary().turns for each in turn.review.decisions]
    assert len(decisions) > 50
    assert not any(decision.mistake for decision in decisions)


def test_nothing_is_solved_for_a_table_with_no_hints_and_no_expert_on_the_move():
    solver_for.cache_clear()
    table = Table(2, bots={ANN: "casual", BOB: "expert"})
    assert GAME.prepare(table.state) is None
    assert GAME.prepare(table.start().state) is None
    assert table.view.hints == ()
    assert solver_for.cache_info().currsize == 0


@pytest.mark.parametrize(
    ("hints", "level"), [(True, "casual"), (False, "expert"), (True, "expert")]
)
def test_once_prepared_neither_hints_nor_the_expert_solve_anything(monkeypatch, hints, level):
    table = Table(2, bots={BOB: level}, hints=hints).start()
    table.score(5)
    table.roll(2, 5)
    solver_for.cache_clear()
    finish(GAME.prepare(table.state))
    assert GAME.prepare(table.state) is None

    def solve_nothing(solver, last):
        assert last < len(solver._values)

    monkeypatch.setattr(Solver, "_solve_up_to", solve_nothing)
    assert bool(table.view.hints) == hints
    assert table.bot_move(Random(0)) in table.actions
