"""One viewer's side of the protocol, with no I/O: messages go in, and the current view comes out.

A command stays in `unsettled`, unchanged, until the server has stored it or finally refused it.
"""

import math
import secrets
import time
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from gamenight.clients.links import invite_link
from gamenight.schemas.base import Command, PlayerId, Timestamp
from gamenight.schemas.errors import Error, ErrorCode
from gamenight.schemas.protocol import (
    PROTOCOL_VERSION,
    Ack,
    Act,
    Claiming,
    Entrance,
    Notices,
    Pong,
    Resume,
    ServerMessage,
    Update,
    View,
    Watch,
    Welcome,
)
from gamenight.schemas.talk import MOST_LINES, TalkLine

# The server could not read the message, so it cannot say which command it was.
_UNREAD = (ErrorCode.MALFORMED, ErrorCode.TOO_BIG, ErrorCode.TOO_DEEP)


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Settled(NamedTuple):
    """A command's fate: stored, unless there is an error."""

    act: Act
    error: Error | None


class Session:
    def __init__(self, entrance: Entrance, clock: Callable[[], float] = time.monotonic) -> None:
        self.entrance = entrance
        self.welcome: Welcome | None = None
        self.view: View | None = None
        self.claiming: Claiming | None = None
        """How the claim stands, while the entrance is one that has not been granted."""
        self.entered = False
        """Whether the present socket has been welcomed."""
        self.unsettled: dict[str, Act] = {}
        self.names: dict[PlayerId, str] = {}
        """Everyone seen so far, since a notice may speak of a player who has gone."""
        self._told_to_wait: set[str] = set()
        self._clock = clock
        self._server_ahead_ms = 0.0

    def act(self, command: Command, step: int | None = None) -> Act:
        """The message for a command that answers `step`, by default the current view's."""
        if step is None:
            step = self.view.seq if self.view else 0
        act = Act(secrets.token_urlsafe(9), step, command)
        self.unsettled[act.id] = act
        return act

    def outstanding(self) -> list[Entrance | Act]:
        """What the server has yet to answer. All of it is safe to send again."""
        return list(self.unsettled.values()) if self.entered else [self.entrance]

    def disconnected(self) -> None:
        self.entered = False

    def receive(self, message: ServerMessage) -> Settled | None:
        """Take in a message, and say which command it settles, if any."""
        match message:
            case Welcome():
                self._enter(message)
            case Claiming():
                self.claiming = message
                self._set_clock(message.now)
            case View():
                self._show(message)
                return self._settle(message.ack)
            case Update():
                self._move(message)
                return self._settle(message.ack)
            case Notices(seq, notices, said) if self.view:
                talk = _with_lines(self.view, said)
                self.view = replace(self.view, seq=seq, notices=notices, ack=None, talk=talk)
            case Ack():
                return self._settle(message.id)
            case Pong():
                self._set_clock(message.now)
            case Error(retry_ms=None, id=None) if self.entered and message.code in _UNREAD:
                # The server answers in order, so it means the oldest that it has not answered.
                unanswered = (each for each in self.unsettled if each not in self._told_to_wait)
                return self._settle(next(unanswered, None), message)
            case Error(retry_ms=None):
                return self._settle(message.id, message)
            case Error(id=str(command_id)) if command_id in self.unsettled:
                self._told_to_wait.add(command_id)
            case _:
                pass
        return None

    def invite_link(self, url: str) -> str:
        """The link to share: at the server's public address if it has one, or else at `url`."""
        assert self.welcome is not None
        return invite_link(self.welcome.public_url or url, self.welcome.room)

    def now(self) -> Timestamp:
        """The server's time. The device's own date plays no part."""
        return round(self._clock() * 1000 + self._server_ahead_ms)

    def seconds_until(self, deadline: Timestamp) -> int:
        return max(0, math.ceil((deadline - self.now()) / 1000))

    def _enter(self, welcome: Welcome) -> None:
        self.welcome, self.entered, self.claiming = welcome, True, None
        self._told_to_wait.clear()
        if not isinstance(self.entrance, Watch):
            self.entrance = Resume(PROTOCOL_VERSION, self.entrance.token, welcome.room)

    def _show(self, view: View) -> None:
        self.view = view
        self._set_clock(view.now)
        self.names.update((line.player, line.name) for line in view.talk)
        dealt_in = view.round.players if view.round else ()
        for player in (*dealt_in, *view.room.departed, *view.room.seats):
            self.names[player.id] = player.name

    def _move(self, update: Update) -> None:
        if self.view and self.view.round:
            moved = replace(
                self.view.round, table=update.table, hand=update.hand, actions=update.actions
            )
            self.view = replace(
                self.view,
                seq=update.seq,
                round=moved,
                notices=update.notices,
                ack=update.ack,
                talk=_with_lines(self.view, update.talk),
            )

    def _set_clock(self, now: Timestamp) -> None:
        self._server_ahead_ms = now - self._clock() * 1000

    def _settle(self, command_id: str | None, error: Error | None = None) -> Settled | None:
        act = self.unsettled.pop(command_id, None) if command_id else None
        self._told_to_wait.discard(command_id or "")
        return Settled(act, error) if act else None


def _with_lines(view: View, said: tuple[TalkLine, ...]) -> tuple[TalkLine, ...]:
    return (*view.talk, *said)[-MOST_LINES:]
