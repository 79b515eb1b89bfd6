"""Solving ahead, in slices, so that neither hints nor an expert's move holds up other rooms."""

from gamenight.server.core.game import Work
from gamenight.server.games.shut_the_box.advice import Adviser
from gamenight.server.games.shut_the_box.bots import expert_priorities
from gamenight.server.games.shut_the_box.solver import solve_all, solver_for
from gamenight.server.games.shut_the_box.state import Box, Turn


def prepare(state: Box) -> Work[None] | None:
    turn = state.phase
    if not isinstance(turn, Turn):
        return None
    aims = Adviser.of(turn.round).aims if turn.round.settings.hints else ()
    if turn.round.bots.get(turn.player) == "expert":
        aims += expert_priorities(turn.round.settings.scoring, turn.round.to_beat)
    for aim in aims:
        if not solver_for(aim).has_solved(turn.open):
            return solve_all(aims, turn.open)
    return None
