"""How far a turn's score is down to luck, and how far to skill.

The expected score changes with each choice and each throw, until it is the score. What the throws
change is luck and what the choices change is skill, so the two add up to the whole distance.
"""

from collections.abc import Iterable
from fractions import Fraction

from msgspec import Struct

from gamenight.schemas.shut_the_box import BoxSettings, Close, MoveSummary, Roll
from gamenight.server.games.shut_the_box.aims import Lowest
from gamenight.server.games.shut_the_box.levers import closes, full_box, rolls, without
from gamenight.server.games.shut_the_box.solver import solver_for


class Split(Struct, frozen=True):
    """Exactly, `luck + skill == expected - score`. Points saved count up, points lost down.

    `choices` counts the times that there were two or more moves, and `perfect` those that cost
    nothing.
    """

    expected: Fraction
    luck: Fraction
    skill: Fraction
    choices: int
    perfect: int


def split(settings: BoxSettings, moves: Iterable[MoveSummary], *, called_off: bool) -> Split:
    solver, levers = solver_for(Lowest(settings.scoring)), full_box(settings.levers)
    start = value = solver.before_roll(levers)
    luck, gains = Fraction(), []
    for move in moves:
        picked = solver.after_move(levers, Roll(1) if len(move.dice) == 1 else Roll(2))
        thrown = solver.after_roll(levers, sum(move.dice))
        played = solver.after_move(levers, Close(move.closed)) if move.closed else thrown
        if len(rolls(levers)) > 1:
            gains.append(picked - value)
        if move.closed and len(closes(levers, sum(move.dice))) > 1:
            gains.append(played - thrown)
        luck += thrown - picked
        value, levers = played, without(levers, move.closed)
    skill = sum(gains, Fraction())
    # Only a turn cut short leaves anything unplayed, and a call-off is not the player's doing.
    unplayed = solver.at_end(levers) - value
    luck, skill = (luck + unplayed, skill) if called_off else (luck, skill + unplayed)
    return Split(-start, luck, skill, len(gains), gains.count(Fraction()))
