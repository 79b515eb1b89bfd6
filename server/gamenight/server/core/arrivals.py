"""The rules of joining: as someone new, or as a player who has been here before."""

from collections.abc import Sequence

from msgspec import Struct

from gamenight.schemas.base import PlayerId
from gamenight.schemas.codes import is_avoided
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.room import MAX_NAME, Player
from gamenight.schemas.text import clean_text
from gamenight.server.core import names, seating
from gamenight.server.core.events import HostSet, Joined, Returned, Totals
from gamenight.server.core.game import Event
from gamenight.server.core.room import Closure, Room


class Absentee(Struct, frozen=True):
    """A player as they last sat here. `totals` are those that the room's state no longer holds."""

    player: Player
    why: Closure
    totals: Totals = {}


class Recollection(Struct, frozen=True):
    """What the read models know of someone at the door."""

    by_token: Absentee | None = None
    by_name: Sequence[Absentee] = ()
    """Those without a seat who had this name, the latest first."""


STRANGER = Recollection()


def needs_another_code(room: Room, known: Recollection) -> bool:
    """Whether a `create` must pass this code by: another room has it, or it is avoided."""
    return not known.by_token and (bool(room.last_player) or is_avoided(room.code))


def open_room(
    room: Room, game: str, name: str, token_hash: str, known: Recollection = STRANGER
) -> tuple[Event, ...]:
    if known.by_token:
        raise no_seat(room, known.by_token)
    host = join(room, name, token_hash)
    return (seating.choose_game(room, game), host, HostSet(host.player))


def join(
    room: Room,
    name: str,
    token_hash: str,
    known: Recollection = STRANGER,
    *,
    ask_first: bool = False,
) -> Joined | Returned:
    """A refusal that a claim could get past has the name to claim among its details."""
    if known.by_token and known.by_token.why != "left":
        raise no_seat(room, known.by_token)
    try:
        return _join(room, name, token_hash, known, ask_first)
    except Refusal as refusal:
        if claim := _name_to_claim(room, name, known):
            refusal.details["claim"] = claim
        raise


def no_seat(room: Room, absentee: Absentee | None) -> Refusal:
    """Tells a device why its token opens no seat."""
    if absentee is None:
        return Refusal(ErrorCode.NO_SEAT, room=room.code)
    seat = room.seats.get(absentee.player.id, absentee.player)
    name = room.hidden.get(seat.id, seat.name)
    return Refusal(ErrorCode.NO_SEAT, room=room.code, why=absentee.why, claim=name)


def name_on_return(room: Room, player: PlayerId, name: str) -> str:
    """A departed player needs a free seat and a free name. A hidden one keeps their label."""
    seating.require_free_seat(room)
    return names.free_name(room, room.hidden.get(player, name), own=player)


def _join(
    room: Room, name: str, token_hash: str, known: Recollection, ask_first: bool
) -> Joined | Returned:
    if room.locked:
        raise Refusal(ErrorCode.ROOM_LOCKED)
    if known.by_token:
        player, totals = known.by_token.player.id, known.by_token.totals
        name = name_on_return(room, player, name)
        # One who left without playing may have joined by mistake, and now be after their own seat.
        has_played = totals or player in room.veterans
        if ask_first and not has_played and names.spelled_like(room, name):
            raise Refusal(ErrorCode.NAME_WAS_HERE, name=name)
        return Returned(player, name, token_hash, totals)
    seating.require_free_seat(room)
    name = names.free_name(room, name)
    if _was_removed(known):
        raise Refusal(ErrorCode.NAME_REMOVED, name=name)
    if ask_first and (_has_totals(room, known) or names.spelled_like(room, name)):
        raise Refusal(ErrorCode.NAME_WAS_HERE, name=name)
    return Joined(room.last_player + 1, name, token_hash)


def _name_to_claim(room: Room, typed: str, known: Recollection) -> str | None:
    """The very name wins over one spelled like it, unless its bearer left nothing behind."""
    if not (names.seated_as(room, typed) or _has_totals(room, known) or _was_removed(known)):
        if namesake := names.spelled_like(room, typed):
            return namesake.name
        if not known.by_name:
            return None
    return clean_text(typed, MAX_NAME)


def _has_totals(room: Room, known: Recollection) -> bool:
    return any(each.totals or each.player.id in room.veterans for each in known.by_name)


def _was_removed(known: Recollection) -> bool:
    return any(each.why == "removed" for each in known.by_name)
