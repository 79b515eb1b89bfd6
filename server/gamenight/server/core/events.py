"""What can happen to a room, whatever the game. These are stored: never change one's meaning."""

from typing import TypeAlias, get_args

from gamenight.schemas.base import BotLevel, PlayerId, Timestamp
from gamenight.server.core.game import Event


class Joined(Event, frozen=True, tag="joined"):
    player: PlayerId
    name: str
    token_hash: str


class BotSeated(Event, frozen=True, tag="bot-seated"):
    player: PlayerId
    name: str
    level: BotLevel


class Left(Event, frozen=True, tag="left"):
    player: PlayerId
    removed: bool = False


class SeatGiven(Event, frozen=True, tag="seat-given"):
    """The seat takes the newcomer's token. Its player number stays, and so its totals."""

    player: PlayerId
    newcomer: PlayerId
    keeps_name: bool = False


class Reordered(Event, frozen=True, tag="reordered"):
    order: tuple[PlayerId, ...]


class HostSet(Event, frozen=True, tag="host-set"):
    player: PlayerId


class LockSet(Event, frozen=True, tag="lock-set"):
    locked: bool


class GameChosen(Event, frozen=True, tag="game-chosen"):
    game: str


class RoundStarted(Event, frozen=True, tag="round-started"):
    number: int
    players: tuple[PlayerId, ...]


class TimeRenewed(Event, frozen=True, tag="time-renewed"):
    """The player's time limit starts afresh, since it ran out while nobody could play."""

    player: PlayerId


class ClockSetBack(Event, frozen=True, tag="clock-set-back"):
    """The server's clock now reads earlier than the entry before this one, whose time is `was`."""

    was: Timestamp


RoomEvent: TypeAlias = (
    Joined
    | BotSeated
    | Left
    | SeatGiven
    | Reordered
    | HostSet
    | LockSet
    | GameChosen
    | RoundStarted
    | TimeRenewed
    | ClockSetBack
)

STORED = get_args(RoomEvent)
