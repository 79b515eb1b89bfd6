"""Who is away. It follows from open sockets, so it is the one thing that the log does not hold."""

from collections.abc import Mapping

from msgspec import Struct

from gamenight.schemas.base import PlayerId, Timestamp

AWAY_AFTER_MS = 2_000
"""Long enough that reloading a page tells nobody."""
TAKE_OVER_AFTER_MS = 60_000


class Attendance(Struct, frozen=True):
    away: frozenset[PlayerId] = frozenset()
    long_away: frozenset[PlayerId] = frozenset()
    """Away for so long that, were they the host, anyone could take over."""


def attendance_at(now: Timestamp, absent_since: Mapping[PlayerId, Timestamp]) -> Attendance:
    def absent_for(duration: int) -> frozenset[PlayerId]:
        return frozenset(p for p, since in absent_since.items() if now - since >= duration)

    return Attendance(absent_for(AWAY_AFTER_MS), absent_for(TAKE_OVER_AFTER_MS))


def next_change(now: Timestamp, absent_since: Mapping[PlayerId, Timestamp]) -> Timestamp | None:
    """When the attendance changes if nobody comes or goes."""
    waits = (AWAY_AFTER_MS, TAKE_OVER_AFTER_MS)
    changes = (since + wait for since in absent_since.values() for wait in waits)
    return min((at for at in changes if at > now), default=None)
