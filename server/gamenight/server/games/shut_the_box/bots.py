"""How seated bots choose their moves."""

from random import Random

from gamenight.schemas.shut_the_box import Close, Roll
from gamenight.server.games.shut_the_box.advice import worth
from gamenight.server.games.shut_the_box.aims import Aim, Lowest, Win
from gamenight.server.games.shut_the_box.levers import HIGHEST_FACE
from gamenight.server.games.shut_the_box.state import Box, Closing, Round, Turn


def bot_move(state: Box, random: Random) -> Roll | Close:
    turn = state.phase
    assert isinstance(turn, Turn)
    match turn.round.bots[turn.player]:
        case "casual":
            return _casual(turn, random)
        case "expert":
            return _expert(turn)


def expert_priorities(round_: Round) -> tuple[Aim, ...]:
    """Win against the score on the table if there is one, and otherwise score little."""
    scoring, to_beat = round_.settings.scoring, round_.to_beat
    return (Lowest(scoring),) if to_beat is None else (Win(scoring, to_beat), Lowest(scoring))


def _casual(turn: Turn, random: Random) -> Roll | Close:
    """Close whatever fits, and roll one die once it could shut the box."""
    if isinstance(turn, Closing):
        return random.choice(turn.moves)
    return Roll(1) if sum(turn.open) <= HIGHEST_FACE else Roll(2)


def _expert(turn: Turn) -> Roll | Close:
    priorities = expert_priorities(turn.round)
    moves: tuple[Roll | Close, ...] = turn.moves
    return max(moves, key=lambda move: worth(turn.open, move, priorities))
