"""Exported rounds add up to a history, even from several rooms."""

import pytest
from msgspec.structs import replace

from gamenight.schemas.evening import Goal
from gamenight.schemas.history import Plot, Standings
from gamenight.schemas.kenneth import Ask
from gamenight.schemas.room import CallOff, EndEvening, Hide, Leave, SetGoal, Start
from gamenight.server.core.exported_history import ImpossibleRound, history_of
from gamenight.server.core.scoreboard import LAPSE_MS
from tests.server.games.kenneth.rounds import start, win
from tests.support.table import ANN, BOB, CAT, DAN, GAMES, KENNETH, NOW, Table

LATER = NOW + 2 * LAPSE_MS


def export(table):
    return [table.replay(number + 1) for number in range(table.room.finished_rounds)]


def rows(replays):
    return [(p.id, p.name, p.wins, p.rounds) for p in history_of(replays, GAMES, NOW)[0].players]


def evenings(replays, now=NOW):
    return [(room, e.number, e.rounds, e.over) for room, e in history_of(replays, GAMES, now)[1]]


def test_no_rounds_make_an_empty_history():
    assert history_of([], GAMES, NOW) == (Standings("", 0, 0, (), Plot(), page=1, pages=1), [])


def test_one_rooms_export_gives_the_evening_that_its_table_showed():
    table = Table(KENNETH)
    table.act(ANN, Start())
    table.act(ANN, CallOff())
    win(table, BOB, CAT, BOB, seconds=10)

    standings, [(room, evening)] = history_of(export(table), GAMES, table.now)

    assert (room, replace(evening, awards=())) == ("BCDFG", table.room_view.evening)
    assert (standings.room, standings.rounds, standings.evenings) == ("BCDFG", 3, 1)
    assert [(line.name, line.wins) for line in standings.plot.lines] == [
        ("Bob", (0, 1, 1, 2)),
        ("Cat", (0, 0, 1, 1)),
    ]


def test_an_evening_is_over_once_another_follows_its_goal_is_reached_or_it_lapses():
    table = Table(KENNETH)
    win(table, BOB, BOB)
    table.act(ANN, EndEvening())
    table.act(ANN, SetGoal(Goal("rounds", 2)))
    win(table, CAT)
    assert evenings(export(table)) == [("BCDFG", 1, 2, True), ("BCDFG", 2, 1, False)]
    assert evenings(export(table)[2:], NOW + LAPSE_MS) == [("BCDFG", 2, 1, True)]
    start(table, CAT)
    table.act(ANN, Ask(BOB))
    table.wait(8 * 60)
    assert evenings(export(table)[2:]) == [("BCDFG", 2, 2, True)]


def test_rounds_with_no_evening_divide_by_time_and_count_once_beside_a_newer_export():
    table = Table(KENNETH)
    win(table, BOB)
    table.act(ANN, EndEvening())
    for pause_ms in (LAPSE_MS - 1, LAPSE_MS - 1, LAPSE_MS):
        table.now += pause_ms
        win(table, BOB)
    new = export(table)
    old = [replace(replay, room="bcdfg", evening=None) for replay in new]

    assert evenings(old) == [("BCDFG", 1, 3, True), ("BCDFG", 2, 1, False)]
    assert evenings([old[0], *new[1:3]]) == [("BCDFG", 2, 3, False)]
    assert evenings([new[0], old[1]]) == [("BCDFG", 1, 2, False)]
    assert evenings(old + new) == evenings(new + old) == evenings(new)


def test_several_rooms_evenings_are_numbered_by_time_and_players_of_one_name_are_one():
    first = Table(KENNETH, code="ZZZZZ")
    second = Table(KENNETH, 3, names=("dan", "Eve", "Ann"), now=LATER)
    win(first, DAN, DAN)
    win(second, ANN, ANN, ANN)
    both = export(first) + export(second)[2:]

    assert evenings(both) == [("ZZZZZ", 1, 2, False), ("BCDFG", 2, 1, False)]
    assert history_of(both, GAMES, NOW)[0].room == "BCDFG, ZZZZZ"
    assert rows(both) == [
        (1, "dan", 3, 3),
        (2, "Eve", 0, 1),
        (3, "Ann", 0, 3),
        (4, "Bob", 0, 2),
        (5, "Cat", 0, 2),
    ]


def test_namesakes_in_one_room_and_hidden_players_in_two_with_one_code_are_kept_apart():
    first, second = Table(KENNETH, 3), Table(KENNETH, 3, now=NOW + 1)
    for table in (first, second):
        table.act(ANN, Hide(CAT))
        win(table, BOB)
    second.act(BOB, Leave())
    win(second, second.join("Bob", "another token"))

    assert [row[1:] for row in rows(export(first) + export(second))] == [
        ("Bob", 2, 2),
        ("Bob", 1, 1),
        ("Ann", 0, 3),
        ("Anon 1", 0, 1),
        ("Anon 1", 0, 2),
    ]


def test_a_round_is_known_by_when_it_ended():
    table = Table(KENNETH)
    start(table, CAT)
    table.act(ANN, Ask(BOB))
    table.wait(8 * 60)
    one = table.replay(1)
    other = replace(one, frames=(*one.frames[:-1], replace(one.frames[-1], at=table.now + 1)))
    assert history_of([one, other, one], GAMES, NOW)[0].rounds == 2


def test_a_round_that_cannot_have_been_played_is_named():
    table = Table(KENNETH)
    win(table, BOB)
    spoiled = replace(table.replay(1), players=())
    with pytest.raises(ImpossibleRound) as refused:
        history_of([spoiled], GAMES, NOW)
    assert refused.value.replay == spoiled
