"""A finished round as scripts read it."""

from gamenight.schemas.room import CallOff
from gamenight.schemas.shut_the_box import MoveSummary
from gamenight.server.games.shut_the_box import GAME
from gamenight.server.games.shut_the_box.solver import solver_for
from tests.server.games.shut_the_box.table import ANN, CAT, NAMES, Table


def told(summary):
    return [(turn.player, turn.score, turn.ending, turn.moves) for turn in summary.turns]


def test_a_summary_tells_each_turn_by_name_and_an_unplayable_roll_closes_nothing():
    table = Table(2, levers=10, stake=3).start()
    table.roll(1, 1)
    table.close(2)
    table.roll(1, 1)
    table.roll(2, 1)
    table.close(2, 1)
    table.roll(1, 1)
    summary = table.summary()
    stuck = MoveSummary((1, 1), ())
    assert told(summary) == [
        ("Ann", 53, "stuck", (MoveSummary((1, 1), (2,)), stuck)),
        ("Bob", 52, "stuck", (MoveSummary((2, 1), (1, 2)), stuck)),
    ]
    assert (summary.levers, summary.scoring, summary.ending) == (10, "sum", "lowest")
    assert (summary.winners, summary.chips) == (("Bob",), {"Ann": -3, "Bob": 3})


def test_turns_cut_short_say_why_and_a_player_who_had_no_turn_has_none():
    table = Table(4, scoring="digits").start()
    table.roll(2, 5)
    table.time_up()
    table.leave(CAT)
    table.leave(table.view.player)
    table.roll(4, 5)
    table.close(9)
    table.send(ANN, CallOff())
    assert told(table.summary()) == [
        ("Ann", 123456789, "timed-out", (MoveSummary((2, 5), ()),)),
        ("Bob", 123456789, "left", ()),
        ("Dan", 12345678, "called-off", (MoveSummary((4, 5), (9,)),)),
    ]


def test_a_cold_summary_lets_other_rooms_move_while_it_solves():
    table = Table(2).start()
    table.score(5)
    table.score(4)
    table.summary()
    warm = len(list(GAME.summarise(table.state, table.events, NAMES)))
    solver_for.cache_clear()
    cold = len(list(GAME.summarise(table.state, table.events, NAMES)))
    assert warm > 0
    assert cold >= warm + 3 * 8  # Three aims, in eight slices each.
