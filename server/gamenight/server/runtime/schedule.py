"""An open room's timers: the alarm for the next one, and the entry that an overdue one makes.

A fault in a game's bot or deadline is logged and goes no further, so that the room still takes
commands, and the host can always call the round off.
"""

import logging
from collections.abc import Callable, Iterator
from operator import attrgetter

from gamenight.schemas.base import PlayerId, Timestamp
from gamenight.server.core import chores, claims, projection, timers
from gamenight.server.core.attendance import Attendance
from gamenight.server.core.change import change_by
from gamenight.server.core.entry import LOG_VERSION, Entry
from gamenight.server.core.game import Event
from gamenight.server.core.room import Room
from gamenight.server.core.timers import BotMove, Timer
from gamenight.server.runtime.clock_watch import ClockWatch
from gamenight.server.runtime.history import History
from gamenight.server.runtime.services import Services
from gamenight.server.runtime.timing import Alarm

STAND_IN_DELAY_MS = 2_000

log = logging.getLogger(__name__)


class Schedule:
    __slots__ = ("_alarm", "_round_logged", "_services", "_timers", "clock")

    def __init__(self, services: Services, ring: Callable[[], None]) -> None:
        self._services = services
        self._alarm = Alarm(services.now, ring)
        self._timers: list[Timer] = []
        self._round_logged = -1
        self.clock = ClockWatch()

    def update(self, history: History) -> None:
        """Work out the timers of a new state, soonest first."""
        room, had_timers = history.room, bool(self._timers)
        self._timers = []
        if room.in_play and room.round and not room.looking:
            try:
                deadline = room.game.rules.deadline(room.state)
            except Exception:
                self._log_fault(room, "deadline")
                deadline = None
            if room.claims and deadline and claims.holds_time_of(room, deadline.player):
                deadline = None
            if deadline and (deadline.bot is None or room.game.bot_move):
                self._timers.append(deadline)
            if room.round.bots and room.game.bot and not room.game.bot_move:
                self._timers += self._plans(history, room.round.bots)
                self._timers.sort(key=attrgetter("at"))
        if self._timers or had_timers:
            self.set_alarm()

    def set_alarm(self) -> None:
        self._alarm.set(self._timers[0].at if self._timers else None)

    def overdue(
        self, history: History, attendance: Attendance, now: Timestamp
    ) -> Entry[Event] | None:
        """The entry that must be stored before anything else can happen at `now`."""
        room = history.room
        if (room.set_back or now < history.at) and (event := self.clock.correction(history, now)):
            return Entry(LOG_VERSION, now, None, None, (event,))
        has_chores = room.claims or room.looking or room.sitting_out
        if has_chores and (events := chores.due(room, attendance, now)):
            return Entry(LOG_VERSION, now, None, None, tuple(events))
        while self._timers and (timer := self._timers[0]).at <= now:
            if renewed := timers.renewal(room, timer, now):
                return Entry(LOG_VERSION, now, None, None, (renewed,))
            for attempt in (timer, *_stand_ins(room, timer.bot, timer.at)):
                if entry := self._fire(history, attempt):
                    return entry
            del self._timers[0]
            self.set_alarm()
        return None

    def needs_attention(self, history: History, attendance: Attendance) -> bool:
        """Whether `overdue` has something that no alarm will ring for.

        Chores have no alarms. And alarms count elapsed time, so they miss a jump of the clock.
        """
        room, now = history.room, self._services.now()
        if self.clock.correction(history, now):
            return True
        is_overdue = bool(self._timers) and self._timers[0].at <= now
        return is_overdue or bool(chores.due(room, attendance, now))

    def clear(self) -> None:
        self._timers = []
        self.set_alarm()

    def close(self) -> None:
        self._alarm.close()

    def _plans(self, history: History, bots: tuple[PlayerId, ...]) -> Iterator[BotMove]:
        room = history.room
        for bot in filter(room.seats.__contains__, bots):
            try:
                if planned := timers.plan(
                    room, bot, history.told, history.at, self._services.random
                ):
                    yield planned
            except Exception:
                self._log_fault(room, "bot")
                yield from _stand_ins(room, bot, room.moved_at + STAND_IN_DELAY_MS)[:1]

    def _fire(self, history: History, timer: Timer) -> Entry[Event] | None:
        room = history.room
        try:
            events = tuple(timers.fire(room, timer, self._services.random))
            if not events:
                raise ValueError("It caused no event, so it would fire for ever.")
            entry = Entry(LOG_VERSION, max(timer.at, history.at), timer.bot, None, events)
            change_by(room, entry, history.head.seq + 1)
        except Exception:
            self._log_fault(room, "bot" if timer.bot else "deadline")
            return None
        return entry

    def _log_fault(self, room: Room, culprit: str) -> None:
        """Once a round, since a faulty bot fails at each of its moves."""
        if self._round_logged != room.finished_rounds:
            self._round_logged = room.finished_rounds
            log.exception("A %s of %s failed or made an illegal move.", culprit, room.game.id)


def _stand_ins(room: Room, bot: PlayerId | None, at: Timestamp) -> list[BotMove]:
    """What a faulty bot can be made to do instead: the moves that the table is waiting for."""
    _, offered = projection.private(room, bot)
    return [BotMove(at, bot, command) for command in offered if bot and not command.any_time]
