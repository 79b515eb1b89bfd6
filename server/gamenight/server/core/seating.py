"""The rules of seats: who gets one, who loses one, and who hosts."""

from itertools import count

from gamenight.schemas.base import BotLevel, PlayerId
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.room import MAX_NAME, MAX_SEATS
from gamenight.schemas.text import clean_text, text_key
from gamenight.server.core.attendance import Attendance
from gamenight.server.core.events import (
    BotSeated,
    GameChosen,
    HostSet,
    Joined,
    Left,
    Reordered,
    SeatGiven,
)
from gamenight.server.core.game import Event
from gamenight.server.core.room import Room

BOT_NAMES = ("Cog", "Bolt", "Widget", "Sprocket", "Rivet", "Gizmo")


def open_room(room: Room, game: str, name: str, token_hash: str) -> tuple[Event, ...]:
    host = join(room, name, token_hash)
    return (choose_game(room, game), host, HostSet(host.player))


def choose_game(room: Room, game: str) -> GameChosen:
    if game not in room.games:
        raise Refusal(ErrorCode.NO_SUCH_GAME, games=", ".join(room.games))
    return GameChosen(game)


def join(room: Room, name: str, token_hash: str) -> Joined:
    if room.locked:
        raise Refusal(ErrorCode.ROOM_LOCKED)
    _require_free_seat(room)
    name = clean_text(name, MAX_NAME)
    if _is_taken(room, name):
        raise Refusal(ErrorCode.NAME_TAKEN, name=name)
    return Joined(room.last_player + 1, name, token_hash)


def seat_bot(room: Room, level: BotLevel) -> BotSeated:
    if not room.game.has_bots:
        raise Refusal(ErrorCode.NOT_OFFERED)
    _require_free_seat(room)
    names = (name if lap == 1 else f"{name} {lap}" for lap in count(1) for name in BOT_NAMES)
    name = next(name for name in names if not _is_taken(room, name))
    return BotSeated(room.last_player + 1, name, level)


def reorder(room: Room, order: tuple[PlayerId, ...]) -> Reordered:
    if sorted(order) != sorted(room.seats):
        raise Refusal(ErrorCode.BAD_ORDER)
    return Reordered(order)


def give_seat(
    room: Room, player: PlayerId, newcomer: PlayerId, attendance: Attendance
) -> SeatGiven:
    _require_seated(room, player)
    _require_seated(room, newcomer)
    if player not in attendance.away:
        raise Refusal(ErrorCode.NOT_AWAY)
    if newcomer not in newcomers(room, player, attendance):
        raise Refusal(ErrorCode.NOT_NEWCOMER)
    return SeatGiven(player, newcomer, keeps_name=_is_namesake(room, newcomer, player))


def newcomers(room: Room, player: PlayerId, attendance: Attendance) -> list[PlayerId]:
    """Who may get a player's seat: those here who have not played yet, or are that player again."""
    here = [other for other in people(room) if other not in attendance.away]
    return [p for p in here if p not in room.veterans or _is_namesake(room, p, player)]


def remove(room: Room, player: PlayerId) -> Left:
    _require_seated(room, player)
    if player == room.host:
        raise Refusal(ErrorCode.NOT_OFFERED)
    return Left(player, removed=True)


def hand_over(room: Room, player: PlayerId) -> HostSet:
    _require_seated(room, player)
    if player == room.host or room.seats[player].bot:
        raise Refusal(ErrorCode.NOT_OFFERED)
    return HostSet(player)


def take_over(room: Room, player: PlayerId, attendance: Attendance) -> HostSet:
    if not can_take_over(room, attendance):
        raise Refusal(ErrorCode.HOST_IS_HERE)
    return HostSet(player)


def can_take_over(room: Room, attendance: Attendance) -> bool:
    return room.host is None or room.host in attendance.long_away


def people(room: Room) -> list[PlayerId]:
    """The seated players who are not bots."""
    return [player.id for player in room.seats.values() if not player.bot]


def _require_seated(room: Room, player: PlayerId) -> None:
    if player not in room.seats:
        raise Refusal(ErrorCode.NO_SUCH_PLAYER)


def _require_free_seat(room: Room) -> None:
    if len(room.seats) >= MAX_SEATS:
        raise Refusal(ErrorCode.ROOM_FULL, limit=MAX_SEATS)


def _is_taken(room: Room, name: str) -> bool:
    return text_key(name) in {text_key(player.name) for player in room.seats.values()}


def _is_namesake(room: Room, newcomer: PlayerId, player: PlayerId) -> bool:
    """Ann, back on another phone, finds her name taken and joins as "Ann 2" or "Ann again"."""
    new, old = text_key(room.seats[newcomer].name), text_key(room.seats[player].name)
    return new.startswith(old) and not new.removeprefix(old)[:1].isalpha()
