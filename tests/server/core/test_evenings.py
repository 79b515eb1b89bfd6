"""Rounds fall into evenings, which are won by most rounds won."""

import pytest

from gamenight.schemas.evening import Goal
from gamenight.schemas.kenneth import Guess
from gamenight.schemas.room import (
    CallOff,
    ChooseGame,
    EndEvening,
    EveningEnded,
    GiveSeat,
    GoalChanged,
    HandOver,
    Hide,
    Leave,
    Lock,
    LockChanged,
    Rename,
    SetGoal,
    SetTitle,
    Start,
    TitleChanged,
)
from gamenight.server.core.room import LISTED_DEPARTED
from gamenight.server.core.scoreboard import Scoreboard, places
from tests.server.games.kenneth.rounds import place_of_location, start, win
from tests.support.table import ANN, BOB, BOX, CAT, DAN, KENNETH, Table

HOUR = 3600


def play_box(table):
    while table.room.in_play:
        table.act(table.shown.player, table.actions(table.shown.player)[0])


def rows(table):
    return [
        (row.place, row.name, row.wins, row.rounds) for row in table.room_view.evening.standings
    ]


def test_an_evening_begins_with_a_round():
    table = Table(KENNETH)
    assert table.room_view.evening is None
    assert table.refusal(ANN, EndEvening()) == "no-evening"
    assert EndEvening() not in table.controls(ANN)
    table.wait(60)
    began = table.now
    win(table, BOB)
    evening = table.room_view.evening
    assert (evening.number, evening.began, evening.rounds, evening.over) == (1, began, 1, False)


def test_the_table_is_sorted_by_wins_and_equal_players_share_a_place():
    table = Table(KENNETH)
    win(table, DAN, CAT, DAN, CAT, BOB)
    assert rows(table) == [(1, "Cat", 2, 5), (1, "Dan", 2, 5), (3, "Bob", 1, 5), (4, "Ann", 0, 5)]
    assert table.room_view.evening.winners == (CAT, DAN)
    evening = table.room_view.evening
    assert (evening.deciding_round, evening.last_round, evening.ended) == (4, 5, table.now)


@pytest.mark.parametrize(
    ("wins", "expected"), [([], []), ([2, 2, 2], [1, 1, 1]), ([3, 1, 1, 0], [1, 2, 2, 4])]
)
def test_a_shared_place_leaves_out_the_next(wins, expected):
    assert places(wins) == expected


def test_a_board_that_lists_nobody_has_no_wins():
    assert Scoreboard().most_wins == 0


def test_everyone_who_scores_in_kenneth_wins_the_round():
    table = Table(KENNETH)
    start(table, DAN)
    table.act(DAN, Guess(0 if place_of_location(table, ANN) else 1))
    assert table.room_view.evening.winners == (ANN, BOB, CAT)


def test_wins_add_up_over_both_games_and_each_game_keeps_its_totals():
    table = Table(KENNETH)
    win(table, DAN)
    points = table.lobby.totals
    table.act(ANN, ChooseGame(BOX))
    table.act(ANN, Start())
    play_box(table)
    wins = {row.id: row.wins for row in table.room_view.evening.standings}
    assert wins == {p: (p == DAN) + (p in table.shown.winners) for p in (ANN, BOB, CAT, DAN)}
    table.act(ANN, EndEvening())
    table.act(ANN, ChooseGame(KENNETH))
    assert table.lobby.totals == points


def test_a_called_off_round_does_not_count():
    table = Table(KENNETH)
    table.act(ANN, SetGoal(Goal("rounds", 2)))
    for _ in range(2):
        table.act(ANN, Start())
        table.act(ANN, CallOff())
    assert table.room_view.evening is None
    win(table, BOB)
    table.act(ANN, Start())
    table.act(ANN, CallOff())
    evening = table.room_view.evening
    assert (evening.rounds, evening.first_round, evening.over) == (1, 3, False)
    assert [table.replay(number).evening for number in (2, 3, 4)] == [None, 1, None]


@pytest.mark.parametrize(
    ("goal", "rounds", "winners"),
    [
        (Goal("wins", 2), [BOB, CAT, BOB], ("Bob",)),
        (Goal("rounds", 2), [BOB, CAT], ("Bob", "Cat")),
    ],
)
def test_an_evening_ends_when_its_goal_is_reached_and_the_goal_stays(goal, rounds, winners):
    table = Table(KENNETH)
    table.act(ANN, SetGoal(goal))
    assert table.notices == (GoalChanged(goal.kind, goal.count),)
    assert SetGoal(goal) in table.controls(ANN)
    win(table, *rounds[:-1])
    assert not table.room_view.evening.over
    win(table, rounds[-1])
    assert table.room_view.evening.over
    assert table.notices[-1] == EveningEnded(winners, was_won=True)
    assert table.refusal(ANN, EndEvening()) == "no-evening"

    win(table, DAN)
    assert (table.room_view.evening.number, table.room_view.goal) == (2, goal)
    assert rows(table)[0] == (1, "Dan", 1, 1)


def test_a_goal_that_tonight_has_reached_already_is_refused():
    table = Table(KENNETH)
    win(table, BOB, BOB)
    assert table.refusal(ANN, SetGoal(Goal("wins", 2))) == "goal-reached"
    assert table.refusal(ANN, SetGoal(Goal("rounds", 1))) == "goal-reached"
    table.act(ANN, SetGoal(Goal("wins", 3)))
    table.act(ANN, SetGoal(None))
    assert table.notices == (GoalChanged("none"),)
    win(table, BOB)
    assert not table.room_view.evening.over
    table.act(ANN, EndEvening())
    table.act(ANN, SetGoal(Goal("wins", 2)))


def test_the_host_ends_the_evening_and_it_shows_until_the_next_round_starts():
    table = Table(KENNETH)
    win(table, BOB)
    assert EndEvening() in table.controls(ANN)
    table.act(ANN, EndEvening())
    assert table.notices == (EveningEnded(("Bob",), was_won=True),)
    table.act(ANN, Lock(True))
    assert table.notices == (LockChanged(True),)
    table.restart()
    assert table.room_view.evening.over
    table.act(ANN, Start())
    assert table.room_view.evening is None
    table.act(ANN, CallOff())
    assert table.room_view.evening is None
    assert not any(isinstance(notice, EveningEnded) for notice in table.notices)


@pytest.mark.parametrize("command", [EndEvening(), SetGoal(Goal("wins", 5)), SetTitle("Ours")])
def test_only_the_host_and_only_between_rounds(command):
    table = Table(KENNETH)
    win(table, BOB)
    assert table.refusal(BOB, command) == "not-host"
    table.act(ANN, Start())
    assert table.refusal(ANN, command) == "round-in-play"


@pytest.mark.parametrize(("pause", "number"), [(8 * HOUR - 0.001, 1), (8 * HOUR, 2)])
def test_an_evening_ends_after_eight_hours_without_a_round(pause, number):
    table = Table(KENNETH)
    win(table, BOB)
    table.wait(pause)
    has_lapsed = number == 2
    assert (table.room_view.evening is None) == has_lapsed
    assert (EndEvening() not in table.controls(ANN)) == has_lapsed
    start(table, CAT)
    table.wait(8 * 60)
    assert table.room_view.evening.number == number


def test_a_round_that_is_finished_a_week_later_begins_that_evening():
    table = Table(BOX, players=2)
    table.act(ANN, Start())
    play_box(table)
    table.wait(HOUR)
    table.act(ANN, Start())
    table.wait(8 * HOUR - 1)
    assert table.room_view.evening.number == 1
    table.wait(7 * 24 * HOUR)
    assert table.room_view.evening is None
    play_box(table)
    evening = table.room_view.evening
    assert (evening.number, evening.rounds, evening.began) == (2, 1, table.now)


def test_an_evening_in_which_nobody_won_a_round_has_no_winner():
    table = Table(BOX, players=1)
    table.act(ANN, Start())
    table.join("Bob")
    table.act(ANN, HandOver(BOB))
    table.act(ANN, Leave())
    table.act(BOB, EndEvening())
    assert table.notices == (EveningEnded((), was_won=False),)
    assert table.room_view.evening.deciding_round is None


def test_the_table_follows_a_new_name_and_keeps_those_who_have_left():
    table = Table(KENNETH)
    win(table, BOB, CAT)
    table.act(BOB, Rename("Rob"))
    table.act(CAT, Leave())
    table.act(ANN, Hide(DAN))
    assert [name for _, name, *_ in rows(table)] == ["Rob", "Cat", "Ann", "Anon 1"]


def test_the_table_lists_no_more_of_those_who_have_left_than_the_totals_do():
    table = Table(BOX, players=1)
    for number in range(LISTED_DEPARTED + 5):
        guest = table.join(f"Guest {number}")
        table.act(ANN, Start())
        play_box(table)
        table.act(guest, Leave())
    assert len(rows(table)) == 1 + LISTED_DEPARTED


def test_a_title_is_tidied_and_can_be_taken_away():
    table = Table(BOX)
    table.act(ANN, SetTitle("  Friday   <b>club</b> "))
    assert table.notices == (TitleChanged("Friday <b>club</b>", has_title=True),)
    assert SetTitle("Friday <b>club</b>") in table.controls(ANN)
    assert table.refusal(ANN, SetTitle("x" * 41)) == "text-too-long"
    assert table.refusal(ANN, SetTitle("\x1b[2J")) == "text-unsafe"
    table.act(ANN, SetTitle(" "))
    assert table.room_view.title == ""


def test_hiding_takes_away_the_title_that_the_player_typed_and_no_other():
    table = Table(BOX)
    table.act(ANN, SetTitle("Rude words"))
    table.act(ANN, HandOver(BOB))
    table.act(BOB, Hide(CAT))
    assert table.room_view.title == "Rude words"
    table.act(BOB, Hide(ANN))
    assert table.room_view.title == ""


def test_hiding_takes_away_a_title_that_the_player_typed_before_they_were_given_a_seat():
    table = Table(BOX)
    table.act(ANN, HandOver(DAN))
    table.act(DAN, SetTitle("Rude words"))
    table.drop(BOB)
    table.wait(60)
    table.act(DAN, GiveSeat(BOB, DAN))
    table.act(BOB, HandOver(ANN))
    table.act(ANN, Hide(BOB))
    assert table.room_view.title == ""


def test_a_leader_who_has_left_still_wins_however_many_leave_after_them():
    table = Table(KENNETH)
    win(table, BOB, BOB)
    table.act(BOB, Leave())
    for number in range(LISTED_DEPARTED + 2):
        guest = table.join(f"Guest {number}")
        table.act(ANN, Start())
        table.act(ANN, CallOff())
        table.act(guest, Leave())
    table.act(ANN, EndEvening())
    assert table.notices == (EveningEnded(("Bob",), was_won=True),)
