"""The arithmetic of a box, shared by the rules and the solver. Levers are always in order."""

from functools import lru_cache
from itertools import combinations, product

from gamenight.schemas.shut_the_box import Close, Dice, Levers, Roll, Scoring

HIGHEST_FACE = 6
HIGHEST_TOTAL = 2 * HIGHEST_FACE

THROWS: dict[int, tuple[Dice, ...]] = {
    dice: tuple(product(range(1, HIGHEST_FACE + 1), repeat=dice)) for dice in (1, 2)
}
"""Every way that one die or two can fall, each as likely as the next."""

CLOSES_BY_TOTAL: dict[int, tuple[Close, ...]] = {
    total: tuple(
        Close(levers)
        for count in range(1, 5)  # Five levers make at least 15.
        for levers in combinations(range(1, total + 1), count)
        if sum(levers) == total
    )
    for total in range(1, HIGHEST_TOTAL + 1)
}
"""Every way to make each total, fewest levers first."""

_BOTH_DICE = (Roll(2),)
_EITHER = (Roll(2), Roll(1))
_CACHE_SIZE = 8192  # Room for every position and roll of the usual nine levers.


def full_box(size: int) -> Levers:
    return tuple(range(1, size + 1))


def rolls(open_levers: Levers) -> tuple[Roll, ...]:
    """Both dice while any lever from 7 up is open; after that, one die or two."""
    return _BOTH_DICE if open_levers[-1] > HIGHEST_FACE else _EITHER


@lru_cache(_CACHE_SIZE)
def closes(open_levers: Levers, total: int) -> tuple[Close, ...]:
    """Every set of open levers that adds up to the total."""
    is_open = set(open_levers).issuperset
    return tuple(close for close in CLOSES_BY_TOTAL[total] if is_open(close.levers))


@lru_cache(_CACHE_SIZE)
def without(open_levers: Levers, closed: Levers) -> Levers:
    return tuple(lever for lever in open_levers if lever not in closed)


def score(open_levers: Levers, scoring: Scoring) -> int:
    """The levers' sum, or their digits as written: 1, 10 and 12 score 23 or 11012."""
    match scoring:
        case "sum":
            return sum(open_levers)
        case "digits":
            return int("".join(map(str, open_levers)) or 0)
