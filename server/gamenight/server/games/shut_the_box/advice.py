"""The solver's values as players see them: the odds of a position, and of each move."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from msgspec import Struct

from gamenight.schemas.shut_the_box import Close, Levers, Odds, Option, Roll, Scoring
from gamenight.server.games.shut_the_box.aims import Aim, Beat, Lowest, Shut
from gamenight.server.games.shut_the_box.solver import Solver, solver_for
from gamenight.server.games.shut_the_box.state import Round, Turn


class Adviser(Struct, frozen=True):
    """Advice under one way of scoring, with a score to beat or without."""

    scoring: Scoring
    to_beat: int | None

    @classmethod
    def of(cls, round: Round) -> "Adviser":
        return cls(round.settings.scoring, round.to_beat)

    @property
    def priorities(self) -> tuple[Aim, ...]:
        """What makes a move the best: beating the score if there is one, then scoring little."""
        lowest = Lowest(self.scoring)
        return (lowest,) if self.to_beat is None else (Beat(self.scoring, self.to_beat), lowest)

    @property
    def aims(self) -> tuple[Aim, ...]:
        """All that must be solved to give the odds."""
        return (Shut(), *self.priorities)

    def before_roll(self, open_levers: Levers) -> Odds:
        return self._odds(lambda solver: solver.before_roll(open_levers))

    def after_roll(self, open_levers: Levers, total: int) -> Odds:
        return self._odds(lambda solver: solver.after_roll(open_levers, total))

    def after_move(self, open_levers: Levers, move: Roll | Close) -> Odds:
        return self._odds(lambda solver: solver.after_move(open_levers, move))

    def at_end(self, open_levers: Levers) -> Odds:
        return self._odds(lambda solver: solver.at_end(open_levers))

    def options(self, open_levers: Levers, moves: Sequence[Roll | Close]) -> tuple[Option, ...]:
        """The moves with their odds, best first. Moves that tie for best are all marked so."""
        worths = {move: worth(open_levers, move, self.priorities) for move in moves}
        ranked = sorted(moves, key=worths.__getitem__, reverse=True)
        return tuple(
            Option(move, self.after_move(open_levers, move), best=worths[move] == worths[ranked[0]])
            for move in ranked
        )

    def _odds(self, value: Callable[[Solver], Fraction]) -> Odds:
        beat = None if self.to_beat is None else Beat(self.scoring, self.to_beat)
        return Odds(
            shut_chance=float(value(solver_for(Shut()))),
            expected_score=float(-value(solver_for(Lowest(self.scoring)))),
            beat_chance=None if beat is None else float(value(solver_for(beat))),
        )


def worth(open_levers: Levers, move: Roll | Close, priorities: Sequence[Aim]) -> list[Fraction]:
    """A key that ranks moves by the first aim, and those that tie by the next."""
    return [solver_for(aim).after_move(open_levers, move) for aim in priorities]


def hints(turn: Turn) -> tuple[Option, ...]:
    return Adviser.of(turn.round).options(turn.open, turn.moves)
