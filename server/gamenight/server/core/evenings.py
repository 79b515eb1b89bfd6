"""A room's evenings: when one begins and ends, its goal, and the title that they are held under.

An evening that lapses needs no entry. Whoever looks at it, or starts a round, can see the time.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from gamenight.schemas.base import Command, PlayerId, Timestamp
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.evening import Evening, Goal
from gamenight.schemas.room import MAX_TITLE, EndEvening, EveningEnded, SetGoal, SetTitle
from gamenight.schemas.text import clean_text
from gamenight.server.core.events import EveningClosed, GoalSet, Titled
from gamenight.server.core.room import Room, Tonight
from gamenight.server.core.scoreboard import Outcome, Scoreboard, has_lapsed

# Deciding


def controls(room: Room, now: Timestamp) -> Iterator[Command]:
    """The host's, between rounds."""
    yield SetGoal(room.goal)
    if room.host not in room.hidden:
        yield SetTitle(room.title)
    if under_way(room, now):
        yield EndEvening()


def set_title(player: PlayerId, typed: str) -> Titled:
    return Titled(player, clean_text(typed, MAX_TITLE) if typed.strip() else "")


def set_goal(room: Room, goal: Goal | None, now: Timestamp) -> GoalSet:
    if (tonight := under_way(room, now)) and _is_reached(goal, tonight.board):
        raise Refusal(ErrorCode.GOAL_REACHED)
    return GoalSet(goal)


def close(room: Room, now: Timestamp) -> EveningClosed:
    if not under_way(room, now):
        raise Refusal(ErrorCode.NO_EVENING)
    return EveningClosed()


# Folding


def with_round_begun(room: Room, at: Timestamp) -> Room:
    return replace(room, tonight=under_way(room, at))


def with_round_ended(room: Room, at: Timestamp) -> Room:
    outcome = outcome_of(room, at)
    if outcome is None:
        return room
    tonight = room.tonight
    if tonight is None or has_lapsed(tonight.board.ended_at, outcome.dated):
        room, tonight = replace(room, evenings=room.evenings + 1), Tonight()
    board = tonight.board.with_round(outcome)
    return replace(room, tonight=Tonight(board, is_closed=_is_reached(room.goal, board)))


def with_evening_closed(room: Room) -> Room:
    assert room.tonight
    return replace(room, tonight=replace(room.tonight, is_closed=True))


def outcome_of(room: Room, ended_at: Timestamp) -> Outcome | None:
    """How the round that has just ended counts. None if it was called off."""
    assert room.round
    if (winners := round_winners(room)) is None:
        return None
    players = tuple(room.round.players.values())
    return Outcome(room.round.number, room.round.began_at, ended_at, players, winners)


def round_winners(room: Room) -> tuple[PlayerId, ...] | None:
    """Who won the round that has just ended. None if it was called off."""
    return room.game.winners(room.game.views.table(room.state))


# Showing


def under_way(room: Room, now: Timestamp) -> Tonight | None:
    tonight = _recent(room, now)
    return tonight if tonight and not tonight.is_closed else None


def view(room: Room, now: Timestamp) -> Evening | None:
    tonight = _recent(room, now)
    if tonight is None:
        return None
    return tonight.board.as_evening(room.evenings, room.veterans, is_over=tonight.is_closed)


def closing_notices(room: Room) -> tuple[EveningEnded, ...]:
    """What to add to the news of an event that may have closed the evening."""
    if not (room.tonight and room.tonight.is_closed):
        return ()
    winners = tuple(room.veterans[player].name for player in room.tonight.board.leaders)
    return (EveningEnded(winners, was_won=bool(winners)),)


def _recent(room: Room, now: Timestamp) -> Tonight | None:
    """A round in play keeps the evening going, unless the table went home in the middle of it."""
    tonight = room.tonight
    if tonight is None:
        return None
    since = room.round.began_at if room.in_play and room.round else tonight.board.ended_at
    return None if has_lapsed(since, now) else tonight


def _is_reached(goal: Goal | None, board: Scoreboard) -> bool:
    if goal is None:
        return False
    return (board.rounds if goal.kind == "rounds" else board.most_wins) >= goal.count
