"""How seated bots choose their moves."""

from random import Random

from gamenight.schemas.shut_the_box import BoxPlaying, BoxSetup, Close, Roll, Scoring
from gamenight.server.core.game import BotView, Plan
from gamenight.server.games.shut_the_box.advice import worth
from gamenight.server.games.shut_the_box.aims import Aim, Lowest, Win
from gamenight.server.games.shut_the_box.levers import HIGHEST_FACE
from gamenight.server.games.shut_the_box.rules import BOT_PAUSE_MS


def plan(view: BotView, random: Random) -> Plan | None:
    table, setup = view.round.table, view.round.setup
    assert isinstance(table, BoxPlaying)
    assert isinstance(setup, BoxSetup)
    moves = [move for move in view.round.actions if isinstance(move, Roll | Close)]
    if not moves:
        return None
    match view.level:
        case "casual":
            move = _casual(table, moves, random)
        case "expert":
            priorities = expert_priorities(setup.settings.scoring, table.to_beat)
            move = max(moves, key=lambda move: worth(table.open, move, priorities))
    return Plan(move, BOT_PAUSE_MS)


def expert_priorities(scoring: Scoring, to_beat: int | None) -> tuple[Aim, ...]:
    """Win against the score on the table if there is one, and otherwise score little."""
    return (Lowest(scoring),) if to_beat is None else (Win(scoring, to_beat), Lowest(scoring))


def _casual(table: BoxPlaying, moves: list[Roll | Close], random: Random) -> Roll | Close:
    """Close whatever fits, and roll one die once it could shut the box."""
    if table.dice:
        return random.choice(moves)
    return Roll(1) if sum(table.open) <= HIGHEST_FACE else Roll(2)
