"""A turn beside perfect play."""

import pytest

from gamenight.schemas.room import CallOff
from gamenight.schemas.shut_the_box import Close, CutShort, Odds, Roll
from tests.server.games.shut_the_box.table import ANN, Table


def review_of(table):
    """The review of the latest turn."""
    if table.in_play:
        table.send(ANN, CallOff())
    return table.summary().turns[-1].review


def judged(open_levers, dice, closed, to_beat=None):
    """How the review judges one move."""
    table = Table(2).start()
    if to_beat:
        table.score(to_beat)
    table.close_all_but(*open_levers)
    table.roll(*dice)
    table.close(*closed)
    return review_of(table).decisions[-1]


def test_a_mistake_stands_beside_the_best_move_with_what_it_cost():
    decision = judged(range(1, 10), (2, 5), (1, 2, 4))
    assert (decision.move, decision.open, decision.dice) == (1, tuple(range(1, 10)), (2, 5))
    assert (decision.chosen.move, decision.best.move) == (Close((1, 2, 4)), Close((7,)))
    given_away = decision.chosen.odds.expected_score - decision.best.odds.expected_score
    assert decision.cost == pytest.approx(given_away)
    assert decision.mistake
    assert decision.chance_cost is None


def test_a_mistake_against_a_score_also_says_what_chance_it_cost():
    decision = judged((1, 2, 3), (3,), (1, 2), to_beat=3)
    assert (decision.chance_cost, decision.mistake) == (1 / 3, True)


@pytest.mark.parametrize("closed", [(1, 4), (2, 3)])
def test_moves_that_tie_for_best_are_all_the_best(closed):
    decision = judged((1, 2, 3, 4), (2, 3), closed)
    assert (decision.best, decision.cost, decision.mistake) == (decision.chosen, 0, False)


def test_the_best_way_to_beat_the_score_is_no_mistake_though_it_costs_points():
    assert judged((1, 2, 5, 6), (3, 4), (1, 6)).mistake
    decision = judged((1, 2, 5, 6), (3, 4), (1, 6), to_beat=6)
    assert decision.cost > 0
    assert (decision.best, decision.chance_cost, decision.mistake) == (decision.chosen, 0, False)


def test_the_best_way_to_score_little_is_no_mistake_though_it_costs_chances():
    decision = judged((1, 2, 5, 6), (3, 4), (2, 5), to_beat=6)
    assert decision.chance_cost > 0
    assert (decision.best.move, decision.cost, decision.mistake) == (Close((1, 6)), 0, False)


def test_the_best_way_to_win_or_share_the_round_is_no_mistake():
    decision = judged((1, 4, 5, 8), (4, 5), (1, 8), to_beat=5)
    assert decision.cost > 0
    assert decision.chance_cost > 0
    assert not decision.mistake


def test_giving_points_away_is_a_mistake_once_the_score_is_beaten_either_way():
    decision = judged((1, 2, 3, 4), (1, 3), (1, 3), to_beat=9)
    assert decision.chosen.odds.beat_chance == decision.best.odds.beat_chance == 1
    assert decision.cost > 0
    assert decision.mistake


def test_giving_points_away_for_the_very_same_chance_is_a_mistake():
    decision = judged((1, 2, 5, 6), (3, 4), (1, 6), to_beat=1)
    assert 0 < decision.chosen.odds.beat_chance < 1
    assert (decision.chance_cost, decision.mistake) == (0, True)


def test_a_better_chance_than_the_lowest_move_has_is_no_mistake_though_not_the_best_chance():
    decision = judged(range(2, 9), (4, 5), (3, 6), to_beat=1)
    assert decision.cost > 0
    assert decision.chance_cost > 0
    assert not decision.mistake


def test_a_better_chance_of_at_least_sharing_the_score_is_no_mistake():
    assert judged((1, 2, 3, 4, 8), (4, 5), (2, 3, 4)).mistake
    assert not judged((1, 2, 3, 4, 8), (4, 5), (2, 3, 4), to_beat=1).mistake


def test_a_move_that_is_best_for_nothing_is_a_mistake_though_it_expects_less_than_the_best():
    decision = judged(range(1, 7), (6, 6), (1, 5, 6), to_beat=2)
    assert decision.chosen.odds.expected_score < decision.best.odds.expected_score
    assert decision.mistake


def test_a_move_is_judged_against_the_score_on_the_table_when_it_was_made():
    table = Table(3).start()
    table.score(6)
    table.score(1)
    table.close_all_but(1, 2, 5, 6)
    table.leave(2)
    table.roll(3, 4)
    table.close(1, 6)
    review = review_of(table)
    assert review.to_beat == 1
    assert review.decisions[-1].chosen.odds == judged((1, 2, 5, 6), (3, 4), (1, 6), 6).chosen.odds


def test_the_choice_of_dice_is_a_decision_and_a_forced_move_is_not():
    table = Table().start()
    table.score(1)
    review = review_of(table)
    *_, two_left, last = review.decisions
    assert [(choice.move, choice.dice) for choice in (two_left, last)] == [(8, ()), (9, ())]
    assert (last.chosen.move, last.best.move, last.cost) == (Roll(2), Roll(1), 1 / 6)


def test_the_odds_run_from_the_full_box_to_the_final_score():
    table = Table(2).start()
    table.score(5)
    table.score(4)
    review = review_of(table)
    assert review.to_beat == 5
    assert review.odds[0].shut_chance == 956177159 / 9795520512
    assert review.odds[0].expected_score == pytest.approx(review.expected_score)
    assert review.odds[-2] == Odds(1 / 6, 4 * 5 / 6, 1)
    assert review.odds[-1] == Odds(0, 4, 1)


def test_a_turn_with_no_choice_in_it_is_all_luck():
    table = Table().start()
    table.roll(1, 1)
    table.close(2)
    table.roll(1, 1)
    review = review_of(table)
    assert (review.decisions, review.skill, review.luck) == ((), 0, review.expected_score - 43)


@pytest.mark.parametrize("give_up", [Table.time_up, lambda table: table.leave(ANN)])
def test_the_points_that_a_player_walks_away_from_count_against_skill(give_up):
    table = Table().start()
    give_up(table)
    review = review_of(table)
    assert (review.luck, review.skill) == (0, review.expected_score - 45)


def test_the_points_that_a_call_off_leaves_unplayed_count_as_bad_luck():
    review = review_of(Table().start())
    assert (review.luck, review.skill) == (review.expected_score - 45, 0)


def test_a_mistake_just_before_a_call_off_still_counts_against_skill():
    table = Table().start()
    table.roll(2, 5)
    table.close(1, 2, 4)
    review = review_of(table)
    assert review.skill == pytest.approx(-review.decisions[0].cost)


@pytest.mark.parametrize(
    "stop",
    [Table.time_up, lambda table: table.leave(ANN), lambda table: table.send(ANN, CallOff())],
)
def test_a_turn_cut_short_keeps_what_was_left_unplayed_apart_from_luck_and_skill(stop):
    table = Table().start()
    table.roll(2, 5)
    table.close(1, 2, 4)
    stop(table)
    review = review_of(table)
    (decision,) = review.decisions
    assert review.cut_short.luck == pytest.approx(
        review.expected_score - decision.best.odds.expected_score
    )
    assert review.cut_short.skill == -decision.cost
    assert review.cut_short.unplayed == pytest.approx(decision.chosen.odds.expected_score - 38)


def test_a_player_who_never_rolled_had_neither_luck_nor_skill():
    table = Table(scoring="digits").start()
    table.time_up()
    review = review_of(table)
    assert review.cut_short == CutShort(0, 0, pytest.approx(review.expected_score - 123456789))


@pytest.mark.parametrize("finish_turn", [Table.shut, lambda table: table.score(1)])
def test_a_turn_that_was_played_out_was_not_cut_short(finish_turn):
    table = Table().start()
    finish_turn(table)
    assert review_of(table).cut_short is None
