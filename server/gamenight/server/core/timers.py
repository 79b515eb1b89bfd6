"""What moves a round when nobody does: the game's deadline, and the bots.

Timers are not stored. They follow from the state, so any node with the room open can fire one, and
the append's expected version lets only one node succeed.
"""

from collections.abc import Sequence
from random import Random
from typing import TypeAlias

from msgspec import Struct

from gamenight.schemas.base import Command, Notice, PlayerId, Timestamp
from gamenight.server.core import projection, rules
from gamenight.server.core.attendance import Attendance
from gamenight.server.core.events import TimeRenewed
from gamenight.server.core.game import BotView, Context, Deadline, Event, TimeUp
from gamenight.server.core.room import Room

RENEW_AFTER_MS = 5_000
"""A player's time limit that is found this much overdue ran out while nobody could play."""
SHORTEST_BOT_DELAY_MS = 100
"""Keeps a bot that always has something to say from filling the log."""


class BotMove(Struct, frozen=True):
    """The command that a bot will give, unless the round moves first."""

    at: Timestamp
    bot: PlayerId
    command: Command


Timer: TypeAlias = Deadline | BotMove


def plan(
    room: Room, bot: PlayerId, told: Sequence[Notice], last_entry_at: Timestamp, random: Random
) -> BotMove | None:
    """Ask a bot what it means to do. It is shown what a person in its seat would be shown."""
    level, round_view = room.seats[bot].bot, projection.round_view(room, bot)
    assert level is not None
    assert round_view is not None
    assert room.game.bot is not None
    # A generator of its own, so that how much one bot draws says nothing about the next.
    own_random = Random(random.getrandbits(64))
    planned = room.game.bot(BotView(bot, level, round_view, tuple(told), room.moved_at), own_random)
    if planned is None:
        return None
    at = max(room.moved_at + planned.delay_ms, last_entry_at + SHORTEST_BOT_DELAY_MS)
    return BotMove(at, bot, planned.command)


def renewal(room: Room, timer: Timer, now: Timestamp) -> TimeRenewed | None:
    """A player whose time ran out during an outage gets it afresh, once for each move."""
    if not isinstance(timer, Deadline) or timer.player is None or room.game.renew is None:
        return None
    if now - timer.at <= RENEW_AFTER_MS or room.renewed == (room.move_step, timer.player):
        return None
    return TimeRenewed(timer.player)


def fire(room: Room, timer: Timer, random: Random) -> Sequence[Event]:
    """What a timer causes. It happens at its own time, however late a node gets to it."""
    if timer.bot is None:
        context = Context(None, False, (), timer.at, random)
        return room.game.rules.decide(room.state, TimeUp(), context)
    if isinstance(timer, BotMove):
        command = timer.command
    else:
        assert room.game.bot_move
        command = room.game.bot_move(room.state, random)
    step = max(room.round_step, room.move_step)
    return rules.decide(room, timer.bot, command, step, Attendance(), timer.at, random)
