"""One turn against perfect play: its luck and skill, and each choice beside the best one."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from gamenight.schemas.shut_the_box import (
    Close,
    CutShort,
    Decision,
    Dice,
    Levers,
    MoveSummary,
    Odds,
    Review,
    Roll,
    TurnEnding,
)
from gamenight.server.core.game import Work
from gamenight.server.games.shut_the_box.advice import Adviser
from gamenight.server.games.shut_the_box.aims import Aim, Beat, Lowest, Win
from gamenight.server.games.shut_the_box.luck import Split, split
from gamenight.server.games.shut_the_box.solver import solve_all, solver_for
from gamenight.server.games.shut_the_box.state import Closing, Rolling, Turn


class Move(Struct, frozen=True):
    """A roll and what it closed, with the turn as it stood before each of the two."""

    rolling: Rolling
    dice: Dice
    closing: Closing | None = None
    closed: Levers = ()

    @property
    def roll(self) -> Roll:
        return Roll(1) if len(self.dice) == 1 else Roll(2)


class PlayedTurn(Struct, frozen=True):
    start: Rolling
    moves: Sequence[Move]
    score: int
    ending: TurnEnding | Literal["called-off"]

    @property
    def in_brief(self) -> tuple[MoveSummary, ...]:
        return tuple(MoveSummary(move.dice, move.closed) for move in self.moves)

    @property
    def split(self) -> Split:
        settings = self.start.round.settings
        return split(settings, self.in_brief, called_off=self.ending == "called-off")


def review(turn: PlayedTurn) -> Work[Review]:
    adviser = Adviser.of(turn.start.round)
    yield from solve_all(adviser.aims, turn.start.open)
    decisions = []
    for number, move in enumerate(turn.moves, start=1):
        for position, choice in _choices(move):
            decision = yield from _judge(number, position, choice)
            decisions.append(decision)
        yield
    expected, luck, skill = _as_floats(turn.split)
    odds = (adviser.before_roll(turn.start.open), *(_odds(adviser, move) for move in turn.moves))
    return Review(expected, luck, skill, adviser.to_beat, tuple(decisions), odds, _cut_short(turn))


def _cut_short(turn: PlayedTurn) -> CutShort | None:
    if turn.ending in ("stuck", "shut"):
        return None
    # A call-off books what was left unplayed as luck, and any other ending books it as skill.
    settings = turn.start.round.settings
    in_luck = split(settings, turn.in_brief, called_off=True)
    in_skill = split(settings, turn.in_brief, called_off=False)
    return CutShort(
        luck=float(in_skill.luck),
        skill=float(in_luck.skill),
        unplayed=float(in_skill.skill - in_luck.skill),
    )


def _as_floats(exact: Split) -> tuple[float, float, float]:
    """Round to a common last digit, so that the three still add up exactly as floats."""
    digit = Fraction(math.ulp(2 * (exact.expected + abs(exact.luck) + abs(exact.skill))))
    expected, skill = (round(value / digit) * digit for value in (exact.expected, exact.skill))
    luck = exact.luck + (expected - exact.expected) - (skill - exact.skill)
    return float(expected), float(luck), float(skill)


def _choices(move: Move) -> list[tuple[Turn, Roll | Close]]:
    """Where the player had two or more moves, and which they made."""
    made: list[tuple[Turn, Roll | Close]] = [(move.rolling, move.roll)]
    if move.closing:
        made.append((move.closing, Close(move.closed)))
    return [(position, choice) for position, choice in made if len(position.moves) > 1]


def _judge(number: int, position: Turn, choice: Roll | Close) -> Work[Decision]:
    adviser = Adviser.of(position.round)
    yield from solve_all(adviser.aims, position.open)
    options = adviser.options(position.open, position.moves)
    chosen = next(option for option in options if option.move == choice)
    scoring, to_beat = adviser.scoring, adviser.to_beat
    chance_cost = None if to_beat is None else _cost(position, choice, Beat(scoring, to_beat))
    return Decision(
        move=number,
        open=position.open,
        dice=position.dice if isinstance(position, Closing) else (),
        chosen=chosen,
        best=chosen if chosen.best else options[0],
        cost=float(_cost(position, choice, Lowest(scoring))),
        chance_cost=None if chance_cost is None else float(chance_cost),
        mistake=(yield from _is_mistake(position, choice)),
    )


def _is_mistake(position: Turn, choice: Roll | Close) -> Work[bool]:
    """Giving points away is a mistake, unless it buys a better chance against the score to beat.

    The chance has to be strictly better. Once the score is beaten either way, every move ties.
    """
    scoring, to_beat = position.round.settings.scoring, position.round.to_beat
    lowest = [move for move in position.moves if not _cost(position, move, Lowest(scoring))]
    if choice in lowest:
        return False
    if to_beat is None:
        return True
    # Beating the score, at least sharing it, and the expert bot's blend of the two.
    for aim in (Beat(scoring, to_beat), Beat(scoring, to_beat + 1), Win(scoring, to_beat)):
        yield from solve_all([aim], position.open)
        if all(_cost(position, choice, aim) < _cost(position, move, aim) for move in lowest):
            return False
    return True


def _cost(position: Turn, choice: Roll | Close, aim: Aim) -> Fraction:
    solver = solver_for(aim)
    best = max(solver.after_move(position.open, move) for move in position.moves)
    return best - solver.after_move(position.open, choice)


def _odds(adviser: Adviser, move: Move) -> Odds:
    if move.closed:
        return adviser.after_move(move.rolling.open, Close(move.closed))
    return adviser.at_end(move.rolling.open)
