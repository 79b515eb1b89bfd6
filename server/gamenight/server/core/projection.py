"""The one door: everything that a viewer sees is built here, from what the game's views list.

A viewer is a player's number, or None for a spectator.
"""

from gamenight.schemas import room as wire
from gamenight.schemas.base import Command, Hand, Notice, PlayerId, Timestamp
from gamenight.schemas.protocol import Claiming, RoundView
from gamenight.server.core import claims, evenings
from gamenight.server.core.attendance import Attendance
from gamenight.server.core.room import OpenClaim, Room


def room_view(room: Room, attendance: Attendance, now: Timestamp) -> wire.RoomView:
    ready, advise = len(room.ready_players()), room.game.advise
    return wire.RoomView(
        code=room.code,
        game=room.game.id,
        host=room.host,
        seats=tuple(
            wire.SeatView(
                seat.id,
                seat.name,
                seat.bot,
                away=seat.id in attendance.away,
                sitting_out=not room.deals_in_bots if seat.bot else seat.id in room.sitting_out,
                shared=seat.id in room.sharing,
            )
            for seat in room.seats.values()
        ),
        lobby=room.game.views.lobby(room.state),
        finished_rounds=room.finished_rounds,
        departed=tuple(player for player in room.veterans.values() if player.id not in room.seats),
        locked=room.locked,
        needs=max(0, room.players_needed - ready),
        crowded=ready > room.game.advised_players,
        claims=tuple(claim_view(room, claim, attendance) for claim in room.claims.values()),
        chat_off=room.chat_is_off,
        title=room.title,
        goal=room.goal,
        evening=evenings.view(room, now),
        advice=()
        if room.in_play or not advise
        else tuple(advise(room.state, room.willing_players())),
    )


def claim_view(room: Room, claim: OpenClaim, attendance: Attendance) -> wire.ClaimView:
    lasts = {"asking": claims.SILENCE_MS, "countdown": claims.COUNTDOWN_MS}.get(claim.stage)
    return wire.ClaimView(
        number=claim.number,
        player=claim.player.id,
        name=room.seats.get(claim.player.id, claim.player).name,
        stage=claim.stage,
        until=lasts and claim.since + lasts,
        approvers=claims.approvers(room, claim, attendance) if claim.stage == "waiting" else (),
        holds_time=claim.holds_time and _has_time_limit(room, claim.player.id),
    )


def _has_time_limit(room: Room, player: PlayerId) -> bool:
    due = room.game.rules.deadline(room.state)
    return due is not None and due.player == player


def claiming(room: Room, claim: OpenClaim, attendance: Attendance, now: Timestamp) -> Claiming:
    """All that a claimant sees until the claim is granted."""
    view = claim_view(room, claim, attendance)
    return Claiming(now, view, tuple(room.seats[p].name for p in view.approvers), room.locked)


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
        left=room.round.left,
        looking=room.looking,
    )


def private(room: Room, viewer: PlayerId | None) -> tuple[Hand | None, tuple[Command, ...]]:
    """The viewer's hand and actions. A host who is only watching can still have actions."""
    if viewer is None or room.round is None or not room.in_play:
        return None, ()
    views = room.game.views
    is_playing = viewer in room.round.players and viewer not in room.round.left
    hand = views.hand(room.state, viewer) if is_playing else None
    return hand, () if room.looking else views.actions(room.state, viewer, viewer == room.host)


def presence_notices(room: Room, before: Attendance, after: Attendance) -> tuple[Notice, ...]:
    changed = before.away ^ after.away
    return tuple(
        wire.PresenceChanged(seat.name, away=seat.id in after.away)
        for seat in room.seats.values()
        if seat.id in changed
    )
