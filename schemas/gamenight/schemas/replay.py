"""Finished rounds, as the HTTP routes serve them and as an export holds them, one to a line."""

from typing import Annotated

from msgspec import Meta

from gamenight.schemas.base import PlayerId, Shape, Timestamp
from gamenight.schemas.games import AnyHand, AnySetup, AnySummary, AnyTable
from gamenight.schemas.protocol import AnyNotice
from gamenight.schemas.room import Player
from gamenight.schemas.talk import TalkLine

EXPORT_VERSION = 1


class Frame(Shape, frozen=True):
    """The round after one move. `hands` holds those that changed, so the first frame has all."""

    at: Timestamp
    table: AnyTable
    notices: tuple[AnyNotice, ...] = ()
    hands: dict[PlayerId, AnyHand] = {}


class Replay(Shape, frozen=True):
    """One finished round, complete in itself. `evening` numbers the evening that it counts for.

    A called-off round has none, and nor has an export from before there were evenings.
    """

    version: int
    room: str
    number: int
    game: str
    players: tuple[Player, ...]
    setup: AnySetup
    frames: Annotated[tuple[Frame, ...], Meta(min_length=1)]
    summary: AnySummary
    talk: tuple[TalkLine, ...] = ()
    evening: int | None = None


class RoundListing(Shape, frozen=True):
    """A finished round in brief. `result` is the notice that ended it."""

    number: int
    game: str
    players: tuple[Player, ...]
    ended_at: Timestamp
    result: AnyNotice


class RoundList(Shape, frozen=True):
    """Rounds in the order of play. Where there are several `pages`, the first has the newest."""

    room: str
    rounds: tuple[RoundListing, ...]
    page: int = 1
    pages: int = 1
