"""What can happen to a room, whatever the game. These are stored: never change one's meaning."""

from typing import Any, ClassVar, Literal, TypeAlias, get_args

from gamenight.schemas.base import BotLevel, PlayerId, Timestamp
from gamenight.schemas.evening import Goal
from gamenight.server.core.game import Event

Totals: TypeAlias = dict[str, dict[str, Any]]
"""One player's totals by game, each as the JSON of what the game's `retire` returned."""
ClaimEnding: TypeAlias = Literal["refused", "lapsed"]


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
    """The seat takes the newcomer's token. Its player number stays, and so its totals.

    Only log version 1 has `keeps_name`, which it set for a newcomer with a similar name.
    """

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
    """The player's time limit starts afresh, after an outage or a claim to their seat."""

    player: PlayerId


class ClockSetBack(Event, frozen=True, tag="clock-set-back"):
    """The server's clock now reads earlier than the entry before this one, whose time is `was`."""

    was: Timestamp


class ClockSetForward(Event, frozen=True, tag="clock-set-forward"):
    """Undoes the latest `ClockSetBack`: it was the earlier reading that was wrong."""


class Returned(Event, frozen=True, tag="returned"):
    """A departed player sits down again. `totals` are those that had been retired, by game."""

    player: PlayerId
    name: str
    token_hash: str
    totals: Totals = {}


class Renamed(Event, frozen=True, tag="renamed"):
    player: PlayerId
    name: str


class SatOut(Event, frozen=True, tag="sat-out"):
    player: PlayerId
    out: bool
    until_back: bool = False


class DeviceShared(Event, frozen=True, tag="device-shared"):
    player: PlayerId
    shared: bool


class ClaimOpened(Event, frozen=True, tag="claim-opened"):
    claim: int
    player: PlayerId
    name: str
    token_hash: str
    totals: Totals = {}


class ClaimUnanswered(Event, frozen=True, tag="claim-unanswered"):
    """The seat's own device is away or silent, so others are asked."""

    claim: int


class ClaimBacked(Event, frozen=True, tag="claim-backed"):
    """The countdown starts. `by` is None when it starts again after an outage."""

    claim: int
    by: PlayerId | None


class ClaimDropped(Event, frozen=True, tag="claim-dropped"):
    claim: int
    why: ClaimEnding


class SeatClaimed(Event, frozen=True, tag="seat-claimed"):
    """The seat opens to the claimant's token, and no longer to its old one."""

    player: PlayerId
    token_hash: str


class Said(Event, frozen=True, tag="said"):
    notice_only: ClassVar[bool] = True
    player: PlayerId
    text: str


class ChatSet(Event, frozen=True, tag="chat-set"):
    on: bool


class Hidden(Event, frozen=True, tag="hidden"):
    player: PlayerId
    label: str


class LookingBegan(Event, frozen=True, tag="looking-began"):
    """The round waits for these players, who share devices, to look at their hands."""

    players: tuple[PlayerId, ...]


class Looked(Event, frozen=True, tag="looked"):
    player: PlayerId


class LookingEnded(Event, frozen=True, tag="looking-ended"):
    pass


class Titled(Event, frozen=True, tag="titled"):
    """It names who typed the title, so that hiding them can take it away."""

    player: PlayerId
    text: str


class GoalSet(Event, frozen=True, tag="goal-set"):
    goal: Goal | None


class EveningClosed(Event, frozen=True, tag="evening-closed"):
    """By the host. One that reaches its goal or lapses needs no event."""


SeatEvent: TypeAlias = (
    Joined
    | BotSeated
    | Returned
    | SeatClaimed
    | Left
    | SeatGiven
    | Renamed
    | Reordered
    | SatOut
    | DeviceShared
)
ClaimEvent: TypeAlias = ClaimOpened | ClaimUnanswered | ClaimBacked | ClaimDropped
RoundEvent: TypeAlias = RoundStarted | TimeRenewed | LookingBegan | Looked | LookingEnded
EveningEvent: TypeAlias = Titled | GoalSet | EveningClosed
RoomEvent: TypeAlias = (
    SeatEvent
    | ClaimEvent
    | RoundEvent
    | EveningEvent
    | HostSet
    | LockSet
    | GameChosen
    | Said
    | ChatSet
    | Hidden
    | ClockSetBack
    | ClockSetForward
)

STORED = get_args(RoomEvent)
