"""Noticing that a room's log and the node's clock disagree, and what to store about it.

When the clock reads well before the latest entry, either it is slow now or it was fast then, and
there is no telling which. So running timers are set back to go on from now, and that is undone if
the clock then jumps to where it was. Either way, no round loses time to it.
"""

import asyncio
import math

from gamenight.schemas.base import Timestamp
from gamenight.server.core.events import ClockSetBack, ClockSetForward
from gamenight.server.core.room import SetBack
from gamenight.server.runtime.history import History

CLOCK_SKEW_MS = 5_000
"""How far nodes' clocks may differ. An entry further in the future was stamped by a wrong clock."""
PAUSE_MS = 10_000
"""The least time between set-backs, so that nodes that keep disagreeing do not flood the log."""


class ClockWatch:
    __slots__ = ("_seen", "_seen_at")

    def __init__(self) -> None:
        self._seen: SetBack | None = None
        self._seen_at = -math.inf

    def believes(self, history: History, now: Timestamp) -> bool:
        """Whether to go by a clock that is behind the latest entry, rather than by that entry."""
        may_set_back = not history.room.has_timers or self._elapsed_ms(history) >= PAUSE_MS
        return now < history.at - CLOCK_SKEW_MS and may_set_back

    def correction(self, history: History, now: Timestamp) -> ClockSetBack | ClockSetForward | None:
        room = history.room
        if not room.has_timers:
            return None
        if now < history.at and self.believes(history, now):
            return ClockSetBack(was=history.at)
        if set_back := room.set_back:
            has_jumped = now - set_back.at > self._elapsed_ms(history) + CLOCK_SKEW_MS
            if has_jumped and now >= set_back.was - CLOCK_SKEW_MS:
                return ClockSetForward()
        return None

    def _elapsed_ms(self, history: History) -> float:
        """Since this node first saw the latest set-back, by a timer that never jumps."""
        loop_ms = asyncio.get_running_loop().time() * 1000
        if history.room.set_back not in (None, self._seen):
            self._seen, self._seen_at = history.room.set_back, loop_ms
        return loop_ms - self._seen_at
