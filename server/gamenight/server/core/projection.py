"""The one door: everything that a viewer sees is built here, from what the game's views list.

A viewer is a player's number, or None for a spectator.
"""

from typing import cast

from gamenight.schemas import room as wire
from gamenight.schemas.base import Command, Hand, Notice, PlayerId
from gamenight.schemas.protocol import RoundView
from gamenight.server.core import events
from gamenight.server.core.attendance import Attendance
from gamenight.server.core.game import Event
from gamenight.server.core.room import Room


def room_view(room: Room, attendance: Attendance) -> wire.RoomView:
    ready = len(room.ready_players())
    return wire.RoomView(
        code=room.code,
        game=room.game.id,
        host=room.host,
        seats=tuple(
            wire.SeatView(seat.id, seat.name, seat.bot, away=seat.id in attendance.away)
            for seat in room.seats.values()
        ),
        lobby=room.game.views.lobby(room.state),
        finished_rounds=room.finished_rounds,
        departed=tuple(player for player in room.veterans.values() if player.id not in room.seats),
        locked=room.locked,
        needs=max(0, room.game.min_players - ready),
        crowded=ready > room.game.advised_players,
    )


def round_view(room: Room, viewer: PlayerId | None) -> RoundView | None:
    if room.round is None:
        return None
    hand, actions = private(room, viewer)
    return RoundView(
        number=room.round.number,
        players=tuple(room.round.players.values()),
        setup=room.game.views.setup(room.state),
        table=room.game.views.table(room.state),
        over=not room.in_play,
        hand=hand,
        actions=actions,
    )


def private(room: Room, viewer: PlayerId | None) -> tuple[Hand | None, tuple[Command, ...]]:
    """The viewer's hand and actions. A host who is only watching can still have actions."""
    if viewer is None or room.round is None or not room.in_play:
        return None, ()
    views = room.game.views
    hand = views.hand(room.state, viewer) if viewer in room.round.players else None
    return hand, views.actions(room.state, viewer, viewer == room.host)


def room_notices(before: Room, event: Event) -> tuple[Notice, ...]:
    """What everyone is told about one of the room's own events."""
    notice = _room_notice(before, cast("events.RoomEvent", event))
    return (notice,) if notice else ()


def presence_notices(room: Room, before: Attendance, after: Attendance) -> tuple[Notice, ...]:
    changed = before.away ^ after.away
    return tuple(
        wire.PresenceChanged(seat.name, away=seat.id in after.away)
        for seat in room.seats.values()
        if seat.id in changed
    )


def _room_notice(before: Room, event: events.RoomEvent) -> Notice | None:
    match event:
        case events.Joined(name=name) | events.BotSeated(name=name):
            return wire.PlayerJoined(name)
        case events.Left(player, removed):
            return wire.PlayerLeft(before.seats[player].name, removed)
        case events.SeatGiven(player, newcomer):
            return wire.SeatChangedHands(before.seats[player].name, before.seats[newcomer].name)
        case events.Reordered(order):
            return wire.SeatsChanged(order)
        case events.HostSet(player):
            return wire.HostChanged(before.seats[player].name)
        case events.LockSet(locked):
            return wire.LockChanged(locked)
        case events.GameChosen(game):
            return wire.GameChanged(game)
        case events.RoundStarted(number):
            return wire.RoundBegan(number, before.game.id)
        case events.TimeRenewed(player):
            return wire.TimeGivenAfresh(before.seats[player].name)
        case events.ClockSetBack():
            return None
