"""The rules for playing on without someone: sitting out, and skipping."""

from collections.abc import Iterator

from gamenight.schemas.base import Command, PlayerId
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.room import SitOut, Skip, StartWithoutAway
from gamenight.server.core import claims, seating
from gamenight.server.core.attendance import Attendance
from gamenight.server.core.events import SatOut
from gamenight.server.core.room import Room


def controls(room: Room, player: PlayerId, attendance: Attendance) -> Iterator[Command]:
    yield SitOut(player, out=player not in room.sitting_out)
    if player != room.host:
        return
    for other in seating.people(room):
        if other != player and other in attendance.away and room.sitting_out.get(other, True):
            yield SitOut(other, out=other not in room.sitting_out)
    if skipped := skippable(room, attendance):
        yield Skip(skipped)
    missing = len(away_but_ready(room, attendance))
    if missing and not room.in_play and len(room.ready_players()) - missing >= room.players_needed:
        yield StartWithoutAway()


def sit_out(room: Room, actor: PlayerId, command: SitOut, attendance: Attendance) -> SatOut:
    """Anyone decides for themselves. The host decides for those who are away, until they return."""
    player = command.player
    seating.require_seated(room, player)
    if player == actor:
        return SatOut(player, command.out)
    if actor != room.host:
        raise Refusal(ErrorCode.NOT_HOST)
    if player not in attendance.away:
        raise Refusal(ErrorCode.IS_HERE)
    if command not in controls(room, actor, attendance):
        raise Refusal(ErrorCode.NOT_OFFERED)
    return SatOut(player, command.out, until_back=command.out)


def away_but_ready(room: Room, attendance: Attendance) -> list[PlayerId]:
    """Those whom a plain start would deal in though they are not there."""
    return [player.id for player in room.ready_players() if player.id in attendance.away]


def back_in(room: Room, attendance: Attendance) -> list[SatOut]:
    returned = (p for p, until_back in room.sitting_out.items() if until_back)
    return [SatOut(player, out=False) for player in returned if player in attendance.here]


def skippable(room: Room, attendance: Attendance) -> PlayerId | None:
    """The player whom the round is waiting for, if they are absent and not on their way back."""
    if not room.in_play or room.looking or room.game.awaited is None:
        return None
    awaited = room.game.awaited(room.state)
    is_absent = awaited is not None and _is_absent(room, awaited, attendance)
    return awaited if is_absent and not claims.holds_time_of(room, awaited) else None


def require_skippable(room: Room, player: PlayerId, attendance: Attendance) -> None:
    seating.require_seated(room, player)
    if not _is_absent(room, player, attendance):
        raise Refusal(ErrorCode.IS_HERE)
    if claims.holds_time_of(room, player):
        raise Refusal(ErrorCode.CLAIM_OPEN, name=room.seats[player].name)
    if player != skippable(room, attendance):
        raise Refusal(ErrorCode.STALE)


def _is_absent(room: Room, player: PlayerId, attendance: Attendance) -> bool:
    """Someone who sits out in mid-round may have walked off and left their device connected."""
    return player in attendance.away or player in room.sitting_out
