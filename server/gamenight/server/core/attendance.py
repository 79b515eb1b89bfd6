"""Who is away. It follows from open sockets, so it is the one thing that the log does not hold."""

from collections.abc import Mapping
from typing import TypeAlias

from msgspec import Struct

from gamenight.schemas.base import Timestamp

AWAY_AFTER_MS = 2_000
"""Long enough that reloading a page tells nobody."""
GONE_AFTER_MS = 10_000
TAKE_OVER_AFTER_MS = 60_000

Attendee: TypeAlias = int
"""A player's number, or what `claimant_of` gives for someone who is waiting on a claim."""


class Attendance(Struct, frozen=True):
    """Someone who has only just lost their socket is neither `here` nor `away`."""

    away: frozenset[Attendee] = frozenset()
    long_away: frozenset[Attendee] = frozenset()
    """Away for so long that, were they the host, anyone could take over."""
    gone: frozenset[Attendee] = frozenset()
    """Away for so long that, were they a claimant, their claim would lapse."""
    here: frozenset[Attendee] = frozenset()


def claimant_of(claim: int) -> Attendee:
    return -claim


def attendance_at(
    now: Timestamp, absent_since: Mapping[Attendee, Timestamp], here: frozenset[Attendee]
) -> Attendance:
    if not absent_since:
        return Attendance(here=here)

    def absent_for(duration: int) -> frozenset[Attendee]:
        return frozenset(p for p, since in absent_since.items() if now - since >= duration)

    away, gone = absent_for(AWAY_AFTER_MS), absent_for(GONE_AFTER_MS)
    return Attendance(away, absent_for(TAKE_OVER_AFTER_MS), gone, here)


def next_change(now: Timestamp, absent_since: Mapping[Attendee, Timestamp]) -> Timestamp | None:
    """When the attendance changes if nobody comes or goes."""
    waits = (AWAY_AFTER_MS, GONE_AFTER_MS, TAKE_OVER_AFTER_MS)
    changes = (since + wait for since in absent_since.values() for wait in waits)
    return min((at for at in changes if at > now), default=None)
