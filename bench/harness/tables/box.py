"""The legal moves of Shut the Box, for the peers, whose clients work them out for themselves."""

from functools import cache
from typing import TypeAlias

HIGH_LEVERS = 0b111000000

Move: TypeAlias = tuple[str, int]


@cache
def legal_moves(playing: bool, open_levers: int, total: int) -> tuple[Move, ...]:
    """Lever n is bit n - 1. `total` is 0 until the player has rolled."""
    if not playing:
        return (("start", 0),)
    if not total:
        return (("roll", 2),) if open_levers & HIGH_LEVERS else (("roll", 1), ("roll", 2))
    return tuple(("close", levers) for levers in _sets(total) if levers & open_levers == levers)


@cache
def _sets(total: int) -> list[int]:
    return [
        levers
        for levers in range(1 << 9)
        if sum(bit + 1 for bit in range(9) if levers >> bit & 1) == total
    ]
