"""One socket in a room, as the runtime sees it."""

from typing import Protocol

import msgspec

from gamenight.schemas.base import PlayerId
from gamenight.schemas.protocol import Welcome

encode = msgspec.json.Encoder().encode


class Socket(Protocol):
    """The way to a client. No method waits, so a slow client delays nobody."""

    @property
    def is_open(self) -> bool: ...

    def send(self, message: bytes) -> None: ...

    def hang_up(self) -> None:
        """Close, after an error that has told the client why."""

    def ask_to_redial(self) -> None:
        """Close as a node that restarts does, so that the client comes back, perhaps to another."""


class Viewer:
    """A spectator has no token, and a claimant's opens no seat yet.

    A player's number can change, when they are given a seat.
    """

    __slots__ = ("player", "socket", "token_hash", "welcome")

    def __init__(self, socket: Socket, token_hash: str | None, welcome: Welcome) -> None:
        self.welcome = welcome
        self.socket = socket
        self.token_hash = token_hash
        self.player: PlayerId | None = None
