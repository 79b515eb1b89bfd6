"""How a bot picks its move. A game's module may export its own `choose`."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple, TypeAlias

from msgspec.structs import asdict, replace

from gamenight.clients.by_game import module_for
from gamenight.clients.words import Words
from gamenight.schemas.base import Command
from gamenight.schemas.protocol import RoundView


class Move(NamedTuple):
    """A move `out_of_turn` is made only if nobody else moves for a good while."""

    command: Command
    out_of_turn: bool = False


Strategy: TypeAlias = Callable[[RoundView, Random], Move | None]


def strategy_for(game: str) -> Strategy:
    module = module_for(game, __name__)
    strategy: Strategy = module.choose if module else choose_any
    return strategy


def choose_any(round: RoundView, random: Random) -> Move | None:
    """Any legal move, with small talk wherever it needs text."""
    if not round.actions:
        return None
    action = random.choice(round.actions)
    blanks = {name: Words()("bots.talk") for name, value in asdict(action).items() if value == ""}
    return Move(replace(action, **blanks))
