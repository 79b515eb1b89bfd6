"""Play the expert bot against the casual one through the real rules, and time a cold solve.

python bench/bot_match.py [--rounds 10000] [--seed 1] [--levers 9] [--scoring sum]
"""

import math
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Literal

import click

from gamenight.schemas.base import Command, PlayerId
from gamenight.schemas.protocol import RoundView
from gamenight.schemas.room import Player, Start
from gamenight.schemas.shut_the_box import BoxSettings, Scoring
from gamenight.server.core.game import BotView, Context
from gamenight.server.games.shut_the_box import views
from gamenight.server.games.shut_the_box.advice import Adviser
from gamenight.server.games.shut_the_box.bots import plan
from gamenight.server.games.shut_the_box.levers import full_box
from gamenight.server.games.shut_the_box.rules import decide
from gamenight.server.games.shut_the_box.solver import solve_all, solver_for
from gamenight.server.games.shut_the_box.state import Box, Over, Turn, evolve

EXPERT, CASUAL = Player(1, "Expert", "expert"), Player(2, "Casual", "casual")


def next_move(state: Box, turn: Turn, random: Random) -> Command:
    seen = RoundView(
        1, (EXPERT, CASUAL), views.setup(state), views.table(state), actions=turn.moves
    )
    planned = plan(BotView(turn.player, turn.round.bots[turn.player], seen, ()), random)
    assert planned is not None
    return planned.command


def leads(settings: BoxSettings, rounds: int, random: Random) -> Iterator[int]:
    """For each round, 1 if the expert won, -1 if the casual bot did, and 0 if they shared it."""

    def after(state: Box, command: Command, actor: PlayerId | None) -> Box:
        for event in decide(state, command, Context(actor, True, (EXPERT, CASUAL), 0, random)):
            state = evolve(state, event, at=0)
        return state

    state = Box(settings)
    for _ in range(rounds):  # The rules pass the first turn round the table.
        state = after(state, Start(), EXPERT.id)
        while isinstance(state.phase, Turn):
            state = after(state, next_move(state, state.phase, random), state.phase.player)
        assert isinstance(state.phase, Over)
        winners = state.phase.result.winners
        yield (EXPERT.id in winners) - (CASUAL.id in winners)


def cold_slices(scoring: Scoring) -> list[float]:
    """The CPU milliseconds of each slice of a cold 12-lever answer with a score to beat."""
    solver_for.cache_clear()
    slices, began = [], time.process_time()
    for _ in solve_all(Adviser(scoring, to_beat=20).aims, full_box(12)):
        slices.append((time.process_time() - began) * 1000)
        began = time.process_time()
    return slices


@click.command()
@click.option("--rounds", type=click.IntRange(min=2), default=10_000, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--levers", type=click.Choice([9, 10, 12]), default=9, show_default=True)
@click.option("--scoring", type=click.Choice(["sum", "digits"]), default="sum", show_default=True)
def main(rounds: int, seed: int, levers: Literal[9, 10, 12], scoring: Scoring) -> None:
    """Play the expert bot against the casual one, and time a cold solve."""
    results = list(leads(BoxSettings(levers=levers, scoring=scoring), rounds, Random(seed)))
    count = Counter(results)
    error = 1.96 * statistics.stdev(results) / math.sqrt(rounds)
    print(f"Expert {count[1]}, casual {count[-1]}, shared {count[0]} of {rounds} rounds")
    print(f"Margin: {statistics.mean(results) * 100:.1f} ± {error * 100:.1f} points (95%)")
    slices = cold_slices(scoring)
    print(
        f"Cold 12-lever solve: {sum(slices):.0f} ms of CPU in {len(slices)} slices,"
        f" median {statistics.median(slices):.1f} ms, longest {max(slices):.1f} ms"
    )


if __name__ == "__main__":
    main()
