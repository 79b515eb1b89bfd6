"""One room's attendance on this node: who has a socket, and for how long the others have not."""

from collections.abc import Callable

from gamenight.schemas.base import Timestamp
from gamenight.server.core import seating
from gamenight.server.core.attendance import (
    Attendance,
    Attendee,
    attendance_at,
    claimant_of,
    next_change,
)
from gamenight.server.core.room import Room
from gamenight.server.runtime.presence import Presence
from gamenight.server.runtime.timing import Alarm


class RollCall:
    """`again` is called when time alone has changed the attendance."""

    __slots__ = ("_absent_since", "_alarm", "_now", "_presence")

    def __init__(
        self, presence: Presence, now: Callable[[], Timestamp], again: Callable[[], None]
    ) -> None:
        self._presence = presence
        self._now = now
        self._absent_since: dict[Attendee, Timestamp] = {}
        self._alarm = Alarm(now, again)

    def take(self, room: Room, on_this_node: frozenset[Attendee]) -> Attendance:
        now = self._now()
        self._presence.set_here(room.code, on_this_node)
        present = self._presence.present(room.code)
        # An absence that began in the future was timed by a clock that has since been corrected.
        self._absent_since = {
            attendee: min(self._absent_since.get(attendee, now), now)
            for attendee in (*seating.people(room), *map(claimant_of, room.claims))
            if attendee not in present
        }
        self._alarm.set(next_change(now, self._absent_since))
        return attendance_at(now, self._absent_since, present)

    def close(self) -> None:
        self._alarm.close()
