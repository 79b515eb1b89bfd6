"""A room on the wire: the commands, view and notices that every game shares."""

from typing import Annotated, ClassVar, Literal, TypeAlias

from msgspec import Meta

from gamenight.schemas.base import BotLevel, Command, Notice, PlayerId, Shape, Timestamp
from gamenight.schemas.evening import Evening, Goal
from gamenight.schemas.games import AnyLobby, AnySettings

MAX_SEATS = 20
MAX_NAME = 24
MAX_TITLE = 40
MAX_KEPT = 50

ClaimStage: TypeAlias = Literal["asking", "waiting", "countdown"]

# Commands


class RoomCommand(Command, frozen=True):
    """A command that means the same whatever the game."""

    any_time: ClassVar[bool] = True


class Start(RoomCommand, frozen=True, tag="start"):
    """The host starts a round."""


class StartWithoutAway(RoomCommand, frozen=True, tag="start-without-away"):
    """The host sits out everyone who is away, and starts a round."""


class CallOff(RoomCommand, frozen=True, tag="call-off"):
    """The host ends the round, with no points and stakes returned."""


class ChooseGame(RoomCommand, frozen=True, tag="choose-game"):
    """Between rounds, the host switches game."""

    game: str


class Configure(RoomCommand, frozen=True, tag="configure"):
    """Between rounds, the host replaces the game's settings, apart from those named in `keep`.

    A setting that the first release lacked is also kept if the message leaves it out.
    """

    settings: AnySettings
    keep: Annotated[tuple[str, ...], Meta(max_length=MAX_KEPT)] = ()


class Reorder(RoomCommand, frozen=True, tag="reorder"):
    """Between rounds, the host lists every seated player, clockwise from seat 1."""

    order: Annotated[tuple[PlayerId, ...], Meta(max_length=MAX_SEATS)]


class AddBot(RoomCommand, frozen=True, tag="add-bot"):
    """The host seats a bot."""

    level: BotLevel


class Lock(RoomCommand, frozen=True, tag="lock"):
    """The host closes the room to new players, or opens it."""

    locked: bool


class Remove(RoomCommand, frozen=True, tag="remove"):
    """The host removes a player."""

    player: PlayerId


class HandOver(RoomCommand, frozen=True, tag="hand-over"):
    """The host makes another player the host."""

    player: PlayerId


class GiveSeat(RoomCommand, frozen=True, tag="give-seat"):
    """Between rounds, the host gives an away player's seat and totals to a newcomer."""

    player: PlayerId
    newcomer: PlayerId


class TakeOver(RoomCommand, frozen=True, tag="take-over"):
    """Become the host, when the host has left or has been away for a minute."""


class Leave(RoomCommand, frozen=True, tag="leave"):
    """Give up the seat."""


class Rename(RoomCommand, frozen=True, tag="rename"):
    """Between rounds, change your own name."""

    name: str = ""


class SitOut(RoomCommand, frozen=True, tag="sit-out"):
    """Stay out of the next deals, or come back in. The host can do it for someone who is away."""

    player: PlayerId
    out: bool


class Skip(RoomCommand, frozen=True, tag="skip"):
    """The host ends the wait for a player who is away, as if their time had run out."""

    player: PlayerId


class ApproveClaim(RoomCommand, frozen=True, tag="approve-claim"):
    """Agree that a claimant is the player whom they say they are."""

    claim: int


class RefuseClaim(RoomCommand, frozen=True, tag="refuse-claim"):
    """Turn a claim down, or veto it."""

    claim: int


class Say(RoomCommand, frozen=True, tag="say"):
    """Chat."""

    outlasts_round: ClassVar[bool] = True
    text: str = ""


class SetChat(RoomCommand, frozen=True, tag="set-chat"):
    """The host turns chat on or off."""

    on: bool


class Hide(RoomCommand, frozen=True, tag="hide"):
    """The host has a label replace a player's name and all that they typed, for good."""

    player: PlayerId


class SetTitle(RoomCommand, frozen=True, tag="set-title"):
    """Between rounds, the host names the room. No text takes its title away."""

    text: str = ""


class SetGoal(RoomCommand, frozen=True, tag="set-goal"):
    """Between rounds, the host sets what ends this evening and the next ones, or no goal."""

    goal: Goal | None = None


class EndEvening(RoomCommand, frozen=True, tag="end-evening"):
    """Between rounds, the host closes the evening. The next round begins another."""


class ShareDevice(RoomCommand, frozen=True, tag="share-device"):
    """Say whether other seats use this seat's device. A client sends it unasked."""

    outlasts_round: ClassVar[bool] = True
    shared: bool


class HaveLooked(RoomCommand, frozen=True, tag="looked"):
    """On a shared device, say that this seat has seen its secret."""


# Views


class Player(Shape, frozen=True):
    id: PlayerId
    name: str
    bot: BotLevel | None = None


class SeatView(Player, frozen=True):
    """A bot is `sitting_out` while the game, as it is set, has no part for bots."""

    away: bool = False
    sitting_out: bool = False
    shared: bool = False


class ClaimView(Shape, frozen=True):
    """Someone on another device says that they are `player`.

    While `asking`, the seat's own device is asked. While `waiting`, the `approvers` are, and with
    none it is granted after a minute unless the room is locked. In the `countdown`, anyone seated
    can veto. The first and the last stage end at `until`. With `holds_time`, the player's own time
    limit is waiting.
    """

    number: int
    player: PlayerId
    name: str
    stage: ClaimStage
    until: Timestamp | None = None
    approvers: tuple[PlayerId, ...] = ()
    holds_time: bool = False


class Advice(Shape, frozen=True):
    """What the game has to say of the next round, worded by `advice.TOPIC` in the catalogue.

    With `settings`, the host is offered to configure them, as `advice.TOPIC.accept`.
    """

    topic: str
    count: int = 0
    settings: AnySettings | None = None


class RoomView(Shape, frozen=True):
    """`seats` run clockwise from seat 1. `departed` names the latest 20 who left with totals.

    `needs` counts the players still missing for a round. `crowded` says that there are more than
    the game advises. `evening` is tonight's. One that is over stays until the next round starts.
    """

    code: str
    game: str
    host: PlayerId | None
    seats: tuple[SeatView, ...]
    lobby: AnyLobby
    finished_rounds: int
    departed: tuple[Player, ...] = ()
    locked: bool = False
    needs: int = 0
    crowded: bool = False
    claims: tuple[ClaimView, ...] = ()
    chat_off: bool = False
    title: str = ""
    goal: Goal | None = None
    evening: Evening | None = None
    advice: tuple[Advice, ...] = ()


# Notices. They carry names, since the player may have no seat by the time they are read.


class PlayerJoined(Notice, frozen=True, tag="joined"):
    name: str


class PlayerLeft(Notice, frozen=True, tag="left"):
    name: str
    removed: bool


class PresenceChanged(Notice, frozen=True, tag="presence"):
    name: str
    away: bool


class HostChanged(Notice, frozen=True, tag="host-changed"):
    name: str


class SeatChangedHands(Notice, frozen=True, tag="seat-given"):
    name: str
    newcomer: str


class SeatsChanged(Notice, frozen=True, tag="reordered"):
    order: tuple[PlayerId, ...]


class LockChanged(Notice, frozen=True, tag="locked"):
    locked: bool


class GameChanged(Notice, frozen=True, tag="game-chosen"):
    game: str


class SettingsChanged(Notice, frozen=True, tag="configured"):
    pass


class RoundBegan(Notice, frozen=True, tag="round-began"):
    number: int
    game: str


class TimeGivenAfresh(Notice, frozen=True, tag="time-renewed"):
    name: str


class PlayerRenamed(Notice, frozen=True, tag="renamed"):
    was: str
    name: str


class PlayerSatOut(Notice, frozen=True, tag="sat-out"):
    name: str
    out: bool


class PlayerHidden(Notice, frozen=True, tag="hidden"):
    """`name` is the label. A client drops whatever it has kept of earlier notices."""

    name: str


class ClaimChanged(Notice, frozen=True, tag="claim"):
    name: str
    outcome: Literal["opened", "backed", "granted", "refused", "lapsed"]


class ChatSaid(Notice, frozen=True, tag="said"):
    player: PlayerId
    name: str
    text: str


class ChatChanged(Notice, frozen=True, tag="chat-set"):
    on: bool


class AllHaveLooked(Notice, frozen=True, tag="all-looked"):
    pass


class TitleChanged(Notice, frozen=True, tag="title-set"):
    title: str
    has_title: bool


class GoalChanged(Notice, frozen=True, tag="goal-set"):
    kind: Literal["rounds", "wins", "none"]
    count: int = 0


class EveningEnded(Notice, frozen=True, tag="evening-ended"):
    winners: tuple[str, ...]
    was_won: bool
