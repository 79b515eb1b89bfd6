"""What a player may be playing for. An aim says what it is worth to end a turn on given levers."""

from typing import TypeAlias

from msgspec import Struct

from gamenight.schemas.shut_the_box import Levers, Scoring
from gamenight.server.games.shut_the_box.levers import score


class Shut(Struct, frozen=True):
    """Close every lever. A position's value is the chance of that."""

    def payoff(self, open_levers: Levers) -> int:
        return int(not open_levers)


class Lowest(Struct, frozen=True):
    """Score little. A position's value is minus its expected score, so that more is better."""

    scoring: Scoring

    def payoff(self, open_levers: Levers) -> int:
        return -score(open_levers, self.scoring)


class Beat(Struct, frozen=True):
    """Score strictly below the target. A position's value is the chance of that."""

    scoring: Scoring
    target: int

    def payoff(self, open_levers: Levers) -> int:
        return int(score(open_levers, self.scoring) < self.target)


class Win(Struct, frozen=True):
    """Beat the target for two points, or share the win with it for one."""

    scoring: Scoring
    target: int

    def payoff(self, open_levers: Levers) -> int:
        final = score(open_levers, self.scoring)
        return (final < self.target) + (final <= self.target)


Aim: TypeAlias = Shut | Lowest | Beat | Win
