"""What Shut the Box adds to a room's history: who won, each player's figures, and awards.

A digit score is on another scale than a sum, so each way of scoring has figures of its own.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import get_args

from gamenight.schemas.base import Notice, PlayerId, Setup, Table
from gamenight.schemas.history import Stat
from gamenight.schemas.shut_the_box import (
    BoxOver,
    BoxSettings,
    BoxSetup,
    DiceRolled,
    LeversClosed,
    MoveSummary,
    Scoring,
    TurnOver,
)
from gamenight.server.core.game import Counts, Merit, Work
from gamenight.server.games.shut_the_box.aims import Lowest
from gamenight.server.games.shut_the_box.levers import full_box
from gamenight.server.games.shut_the_box.luck import split
from gamenight.server.games.shut_the_box.solver import solve_all

LEAST_LUCK = 1
LEAST_CHOICES = 5
LEAST_PERFECT_SHARE = 0.75


def winners(table: Table) -> tuple[PlayerId, ...] | None:
    assert isinstance(table, BoxOver)
    return None if table.ending == "called-off" else table.winners


def count(setup: Setup, table: Table, notices: Sequence[Notice]) -> Work[Mapping[PlayerId, Counts]]:
    """A turn that was cut short says nothing of a player's dice or choices, and is left out."""
    assert isinstance(setup, BoxSetup)
    settings, counts = setup.settings, {}
    yield from solve_all([Lowest(settings.scoring)], full_box(settings.levers))
    moves: list[MoveSummary] = []
    for notice in notices:
        match notice:
            case DiceRolled(dice=dice):
                moves.append(MoveSummary(dice, closed=()))
            case LeversClosed(levers=levers):
                moves[-1] = MoveSummary(moves[-1].dice, levers)
            case TurnOver(player, ending=ending):
                if ending in ("stuck", "shut"):
                    counts[player] = _count_turn(settings, moves, notice)
                moves = []
                yield
            case _:
                pass
    return counts


def stats(counts: Counts) -> Iterator[Stat]:
    if any(counts[f"{scoring} turns"] for scoring in get_args(Scoring)):
        yield Stat("box.shut", counts["shut"])
    for scoring in get_args(Scoring):
        if turns := counts[f"{scoring} turns"]:
            yield Stat(f"box.{scoring}.average", counts[f"{scoring} score"] / turns)
            yield Stat(f"box.{scoring}.luck", counts[f"{scoring} luck"] / turns, signed=True)
            yield Stat(f"box.{scoring}.skill", counts[f"{scoring} skill"] / turns, signed=True)


def merits(counts: Counts) -> Iterator[Merit]:
    # In digits, a few dreadful scores make the average, so nearly everyone looks hugely lucky.
    if (luck := counts["sum luck"]) >= LEAST_LUCK:
        yield Merit("box.luckiest", rank=(luck,), value=luck)
    choices, perfect = int(counts["choices"]), counts["perfect"]
    if choices >= LEAST_CHOICES and perfect >= choices * LEAST_PERFECT_SHARE:
        yield Merit("box.best-play", rank=(perfect / choices, choices), value=perfect, of=choices)
    if shut := counts["shut"]:
        yield Merit("box.most-shut", rank=(shut,), value=shut)


def _count_turn(settings: BoxSettings, moves: Sequence[MoveSummary], over: TurnOver) -> Counts:
    turn, scoring = split(settings, moves, called_off=False), settings.scoring
    # With hints on, a perfect choice is no feat.
    choices = {} if settings.hints else {"choices": turn.choices, "perfect": turn.perfect}
    return {
        f"{scoring} turns": 1,
        f"{scoring} score": float(over.score),
        f"{scoring} luck": float(turn.luck),
        f"{scoring} skill": float(turn.skill),
        "shut": int(over.ending == "shut"),
        **choices,
    }
