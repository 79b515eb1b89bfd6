"""Exact values of every position, under best play for one aim.

A position is a set of open levers, whatever the size of the box. As a bit mask it is greater than
any position that can follow it, so one pass in numerical order solves them all.
"""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from gamenight.schemas.shut_the_box import Close, Levers, Roll
from gamenight.server.core.game import Work
from gamenight.server.games.shut_the_box.aims import Aim
from gamenight.server.games.shut_the_box.levers import (
    CLOSES_BY_TOTAL,
    THROWS,
    full_box,
    rolls,
    without,
)

_ALL_LEVERS = full_box(12)
_SCALE: int = len(THROWS[2]) ** len(_ALL_LEVERS)
"""A turn has at most one roll for each lever, so any value times this is a whole number."""

_POSITIONS_PER_SLICE = 64  # About a millisecond's work.
_CACHED_AIMS = 128  # At most 200 kB each.


def _mask(levers: Levers) -> int:
    return sum(1 << (lever - 1) for lever in levers)


_MASKS_BY_TOTAL = {
    total: [_mask(close.levers) for close in closes] for total, closes in CLOSES_BY_TOTAL.items()
}
_WAYS_BY_TOTAL = {dice: Counter(map(sum, throws)) for dice, throws in THROWS.items()}


class Solver:
    """Values for one aim. It solves as far as each question needs, and keeps the results."""

    def __init__(self, aim: Aim, *, always_two_dice: bool = False) -> None:
        self._aim = aim
        self._always_two_dice = always_two_dice
        self._values = [self._payoff(())]

    def has_solved(self, open_levers: Levers) -> bool:
        return _mask(open_levers) < len(self._values)

    def solve(self, open_levers: Levers) -> Work[None]:
        """Solve a position and all that can follow it. Callers who overlap share the work."""
        mask = _mask(open_levers)
        while mask >= len(self._values):
            self._solve_up_to(min(mask, len(self._values) + _POSITIONS_PER_SLICE))
            yield

    def before_roll(self, open_levers: Levers) -> Fraction:
        mask = _mask(open_levers)
        self._solve_up_to(mask)
        return Fraction(self._values[mask], _SCALE)

    def after_roll(self, open_levers: Levers, total: int) -> Fraction:
        mask = _mask(open_levers)
        self._solve_up_to(mask)
        return Fraction(self._best_close(mask, total, self._payoff(open_levers)), _SCALE)

    def after_move(self, open_levers: Levers, move: Roll | Close) -> Fraction:
        """The value once levers are closed, or once the dice are picked up and not yet thrown."""
        if isinstance(move, Close):
            return self.before_roll(without(open_levers, move.levers))
        mask = _mask(open_levers)
        self._solve_up_to(mask)
        return Fraction(self._throw(mask, move.dice, self._payoff(open_levers)), _SCALE)

    def at_end(self, open_levers: Levers) -> Fraction:
        return Fraction(self._aim.payoff(open_levers))

    def _solve_up_to(self, last: int) -> None:
        for mask in range(len(self._values), last + 1):
            open_levers = tuple(lever for lever in _ALL_LEVERS if mask >> (lever - 1) & 1)
            stuck = self._payoff(open_levers)
            choices = (Roll(2),) if self._always_two_dice else rolls(open_levers)
            self._values.append(max(self._throw(mask, roll.dice, stuck) for roll in choices))

    def _throw(self, mask: int, dice: int, stuck: int) -> int:
        ways = _WAYS_BY_TOTAL[dice]
        weighted = sum(self._best_close(mask, total, stuck) * ways[total] for total in ways)
        return weighted // len(THROWS[dice])

    def _best_close(self, mask: int, total: int, stuck: int) -> int:
        values = self._values
        after = [values[mask ^ close] for close in _MASKS_BY_TOTAL[total] if mask & close == close]
        return max(after) if after else stuck

    def _payoff(self, open_levers: Levers) -> int:
        return self._aim.payoff(open_levers) * _SCALE


@lru_cache(_CACHED_AIMS)
def solver_for(aim: Aim) -> Solver:
    """The solver that all rooms share for an aim."""
    return Solver(aim)


def solve_all(aims: Iterable[Aim], open_levers: Levers) -> Work[None]:
    for aim in aims:
        yield from solver_for(aim).solve(open_levers)
