"""Whom a round is waiting for. This reads only what is public, so it never differs by secret."""

from typing import Literal, NamedTuple, TypeAlias

from gamenight.clients.by_game import module_for
from gamenight.schemas.base import PlayerId, Timestamp
from gamenight.schemas.protocol import RoundView, View

Task: TypeAlias = Literal["move", "vote", "last-call"]


class Turn(NamedTuple):
    """`deadline` is the player's own time limit. `ballot` tells one vote from the next."""

    player: PlayerId
    task: Task = "move"
    deadline: Timestamp | None = None
    ballot: tuple[PlayerId, PlayerId] | None = None


def round_in_play(view: View) -> RoundView | None:
    return view.round if view.round and not view.round.over else None


def current_turn(view: View) -> Turn | None:
    """None between rounds, while cards are passed round, and in a game that does not say."""
    round, game = round_in_play(view), module_for(view.room.game, "gamenight.clients.games")
    if round is None or round.looking or game is None:
        return None
    turn: Turn | None = game.turn_at(round.table)
    return turn


def own_turn(view: View) -> Turn | None:
    turn = current_turn(view)
    return turn if turn and turn.player == view.you else None


def held_players(view: View) -> frozenset[PlayerId]:
    """Those whose time limit waits for a claim, whatever the table's deadline says."""
    return frozenset(claim.player for claim in view.room.claims if claim.holds_time)


def time_is_held(view: View) -> bool:
    turn = current_turn(view)
    return turn is not None and turn.deadline is not None and turn.player in held_players(view)
