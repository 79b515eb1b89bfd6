"""What is said at a table in writing: chat, and a game's typed questions and answers."""

from typing import Literal, TypeAlias

from gamenight.schemas.base import PlayerId, Shape, Timestamp

MAX_CHAT = 280
MOST_LINES = 500
"""The most lines that a view holds. A client that adds to them need keep no more either."""

TalkKind: TypeAlias = Literal["chat", "question", "answer"]


class TalkLine(Shape, frozen=True):
    """One thing said. A question is put `to` a player. `round` is the one in play, if any was."""

    seq: int
    at: Timestamp
    player: PlayerId
    name: str
    text: str
    kind: TalkKind = "chat"
    to: PlayerId | None = None
    round: int | None = None
