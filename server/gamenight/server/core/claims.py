"""The rules of claims: "that is me", said from a device that does not hold the seat.

A claim goes through up to three stages. The seat's own device is asked. If it is away or silent,
the claim waits for the host. Where a false claim would do most harm, a countdown follows in which
anyone seated can veto. The seat's own device can settle the claim at any stage.
"""

from collections.abc import Iterator, Sequence

from gamenight.schemas.base import Command, PlayerId, Timestamp
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.room import MAX_NAME, ApproveClaim, RefuseClaim
from gamenight.schemas.text import clean_text
from gamenight.server.core import arrivals, names, seating
from gamenight.server.core.attendance import TAKE_OVER_AFTER_MS, Attendance, claimant_of
from gamenight.server.core.events import (
    ClaimBacked,
    ClaimDropped,
    ClaimEnding,
    ClaimOpened,
    ClaimUnanswered,
    Returned,
    SeatClaimed,
    TimeRenewed,
)
from gamenight.server.core.game import Event
from gamenight.server.core.room import OpenClaim, Room

SILENCE_MS = 15_000
COUNTDOWN_MS = 20_000
LIFETIME_MS = 5 * 60_000
MISSED_MS = 5_000
"""A countdown that is found this much overdue ran out in an outage, when nobody could veto."""
MOST_OPEN = 20


def open_claim(
    room: Room, name: str, token_hash: str, known: arrivals.Recollection, attendance: Attendance
) -> Sequence[Event]:
    if known.by_token:  # This claim was granted once, so it is only being repeated.
        raise arrivals.no_seat(room, known.by_token)
    name = clean_text(name, MAX_NAME)
    seat = names.seated_as(room, name)
    if seat:
        player, totals = seat, {}
    elif known.by_name:
        player, totals = known.by_name[0].player, known.by_name[0].totals
        arrivals.name_on_return(room, player.id, player.name)  # Refuses if there is no way.
    else:
        refusal = Refusal(ErrorCode.NOBODY_TO_CLAIM, name=name)
        if namesake := names.spelled_like(room, name):
            refusal.details["claim"] = namesake.name
        raise refusal
    rival = next((claim for claim in room.claims.values() if claim.player.id == player.id), None)
    if rival and claimant_of(rival.number) not in attendance.away:
        raise Refusal(ErrorCode.CLAIM_OPEN, name=name)
    if not rival and len(room.claims) >= MOST_OPEN:
        raise Refusal(ErrorCode.TOO_MANY_CLAIMS)
    events = _drop(room, rival, "lapsed") if rival else []
    number = room.last_claim + 1
    shown_name = room.hidden.get(player.id, player.name)
    events.append(ClaimOpened(number, player.id, shown_name, token_hash, totals))
    if not seat or seat.id in attendance.away:
        events.append(ClaimUnanswered(number))
    return events


def approvers(room: Room, claim: OpenClaim, attendance: Attendance) -> tuple[PlayerId, ...]:
    """Who is asked about a claim that the seat's own device has not answered."""
    others = [p for p in seating.people(room) if p != claim.player.id and p not in attendance.away]
    return (room.host,) if room.host and room.host in others else tuple(others)


def controls(room: Room, player: PlayerId, attendance: Attendance) -> Iterator[Command]:
    for claim in room.claims.values():
        is_asked = claim.stage == "waiting" and player in approvers(room, claim, attendance)
        if player == claim.player.id or is_asked:
            yield ApproveClaim(claim.number)
        if player == claim.player.id or is_asked or claim.stage == "countdown":
            yield RefuseClaim(claim.number)


def answer(
    room: Room, actor: PlayerId, command: ApproveClaim | RefuseClaim, attendance: Attendance
) -> Sequence[Event]:
    claim = room.claims.get(command.claim)
    if claim is None:
        raise Refusal(ErrorCode.NO_SUCH_CLAIM)
    if command not in controls(room, actor, attendance):
        raise Refusal(ErrorCode.NOT_OFFERED)
    if isinstance(command, RefuseClaim):
        return _drop(room, claim, "refused")
    if claimant_of(claim.number) in attendance.away:
        return _drop(room, claim, "lapsed")  # The seat must not move to a device that has gone.
    if actor != claim.player.id and _needs_countdown(room, claim):
        return [ClaimBacked(claim.number, actor)]
    return _grant(room, claim)


def next_step(
    room: Room, claim: OpenClaim, attendance: Attendance, now: Timestamp
) -> Sequence[Event]:
    """What time, or someone's coming or going, does to a claim. Usually nothing."""
    claimant, waited = claimant_of(claim.number), now - claim.since
    if claimant in attendance.gone or now - claim.opened_at > LIFETIME_MS:
        return _drop(room, claim, "lapsed")
    match claim.stage:
        case "asking" if waited >= SILENCE_MS or claim.player.id in attendance.away:
            return [ClaimUnanswered(claim.number)]
        case "countdown" if waited > COUNTDOWN_MS + MISSED_MS:
            return [ClaimBacked(claim.number, None)]
        case "countdown" if waited >= COUNTDOWN_MS and claimant in attendance.here:
            return _grant(room, claim)
        case "waiting" if claimant in attendance.here and _is_unattended(room, claim, attendance):
            if now - claim.opened_at < TAKE_OVER_AFTER_MS:
                return ()
            try:
                return _grant(room, claim)
            except Refusal:  # A departed player has no way back.
                return [ClaimDropped(claim.number, "lapsed")]
        case _:
            return ()


def holds_time_of(room: Room, player: PlayerId | None) -> bool:
    return any(claim.holds_time and claim.player.id == player for claim in room.claims.values())


def refusal(room: Room, token_hash: str) -> Refusal:
    """What a claimant is told whose claim is no longer open, and was not granted."""
    return Refusal(ErrorCode.CLAIM_REFUSED, why=room.ended_claims.get(token_hash, "lapsed"))


def _is_unattended(room: Room, claim: OpenClaim, attendance: Attendance) -> bool:
    """Whether a newcomer could have joined and taken the room over by now anyway."""
    others = (player for player in seating.people(room) if player != claim.player.id)
    return not room.locked and all(player in attendance.long_away for player in others)


def _needs_countdown(room: Room, claim: OpenClaim) -> bool:
    return claim.player.id in room.seats and (claim.player.id == room.host or room.has_secrets())


def _grant(room: Room, claim: OpenClaim) -> Sequence[Event]:
    player = claim.player
    if player.id in room.seats:
        return [SeatClaimed(player.id, claim.token_hash), *_time_goes_on(room, claim)]
    name = arrivals.name_on_return(room, player.id, player.name)
    return [Returned(player.id, name, claim.token_hash, claim.totals)]


def _drop(room: Room, claim: OpenClaim, why: ClaimEnding) -> list[Event]:
    return [ClaimDropped(claim.number, why), *_time_goes_on(room, claim)]


def _time_goes_on(room: Room, claim: OpenClaim) -> list[Event]:
    """A time limit that has waited for the claim starts afresh."""
    due = room.game.rules.deadline(room.state) if claim.holds_time and room.game.renew else None
    return [TimeRenewed(claim.player.id)] if due and due.player == claim.player.id else []
