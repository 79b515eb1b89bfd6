"""One socket in a room, as the runtime sees it."""

from typing import Protocol

import msgspec

from gamenight.schemas.base import PlayerId

encode = msgspec.json.Encoder().encode


class Line(Protocol):
    """The way to a client. Neither method waits, so a slow client delays nobody."""

    def send(self, message: bytes) -> None: ...

    def hang_up(self) -> None: ...


class Viewer:
    """A spectator has no token. A player's number can change, when they are given a seat."""

    __slots__ = ("line", "player", "token_hash")

    def __init__(self, line: Line, token_hash: str | None) -> None:
        self.line = line
        self.token_hash = token_hash
        self.player: PlayerId | None = None
