"""The commands open to a seated player, apart from moves."""

from collections.abc import Iterator
from typing import get_args

from gamenight.schemas.base import BotLevel, Command, PlayerId, Timestamp
from gamenight.schemas.room import (
    MAX_SEATS,
    AddBot,
    CallOff,
    ChooseGame,
    Configure,
    GiveSeat,
    HandOver,
    HaveLooked,
    Hide,
    Leave,
    Lock,
    Remove,
    Rename,
    Reorder,
    Say,
    SetChat,
    Start,
    TakeOver,
)
from gamenight.server.core import absence, claims, evenings, hiding, seating
from gamenight.server.core.attendance import Attendance
from gamenight.server.core.room import Room


def controls(
    room: Room, player: PlayerId, attendance: Attendance, now: Timestamp
) -> Iterator[Command]:
    yield from claims.controls(room, player, attendance)
    if room.looking and player in room.looking.players:
        yield HaveLooked()
    if player == room.host:
        yield from [CallOff()] if room.in_play else _between_rounds(room, attendance, now)
        yield Lock(not room.locked)
        yield from (HandOver(other) for other in seating.people(room) if other != player)
        yield from (Remove(other) for other in room.seats if other != player)
        yield from map(Hide, hiding.hideable(room))
        yield SetChat(on=room.chat_is_off)
    elif seating.can_take_over(room, attendance):
        yield TakeOver()
    yield from absence.controls(room, player, attendance)
    if not room.chat_is_off:
        yield Say()
    if not room.in_play and player not in room.hidden:
        yield Rename()
    yield Leave()


def _between_rounds(room: Room, attendance: Attendance, now: Timestamp) -> Iterator[Command]:
    game = room.game
    if len(room.ready_players()) >= room.players_needed:
        yield Start()
    yield Configure(game.views.lobby(room.state).settings)
    yield from game.views.controls(room.state)
    yield from (ChooseGame(other) for other in room.games if other != game.id)
    if game.has_bots and len(room.seats) < MAX_SEATS:
        yield from (AddBot(level) for level in get_args(BotLevel))
    if len(room.seats) > 1:
        yield Reorder(tuple(room.seats))
    for away in (player for player in room.seats if player in attendance.away):
        yield from (GiveSeat(away, heir) for heir in seating.newcomers(room, away, attendance))
    yield from evenings.controls(room, now)
