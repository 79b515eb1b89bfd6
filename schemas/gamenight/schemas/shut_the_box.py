"""Shut the Box on the wire. The game has no secrets, so it has no hand."""

from enum import StrEnum
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from gamenight.schemas.base import (
    Command,
    Lobby,
    Notice,
    PlayerId,
    Settings,
    Setup,
    Shape,
    Summary,
    Table,
    Timestamp,
)

Levers: TypeAlias = Annotated[tuple[int, ...], Meta(max_length=12)]
Dice: TypeAlias = Annotated[tuple[Annotated[int, Meta(ge=1, le=6)], ...], Meta(max_length=2)]
Scoring: TypeAlias = Literal["sum", "digits"]
TurnEnding: TypeAlias = Literal["stuck", "shut", "timed-out", "left"]
BoxEnding: TypeAlias = Literal["lowest", "shut", "deserted", "called-off"]


class BoxError(StrEnum):
    ROLL_FIRST = "box.roll-first"
    CLOSE_FIRST = "box.close-first"
    TWO_DICE = "box.two-dice"
    NOT_OPEN = "box.not-open"
    WRONG_SUM = "box.wrong-sum"


class BoxSettings(Settings, frozen=True, tag="box.settings"):
    levers: Literal[9, 10, 12] = 9
    stake: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    move_seconds: Annotated[int, Meta(ge=0, le=3600)] = 0
    scoring: Scoring = "sum"
    hints: bool = False


# Commands


class Roll(Command, frozen=True, tag="box.roll"):
    """Roll one die or two."""

    dice: Literal[1, 2]


class Close(Command, frozen=True, tag="box.close"):
    """Close open levers that add up to the roll."""

    levers: Levers


# Views


class BoxTotal(Shape, frozen=True):
    player: PlayerId
    won: int
    shut: int
    chips: int


class BoxLobby(Lobby, frozen=True, tag="box.lobby"):
    """`unlisted_chips` belong to those who left too long ago to be in `totals`."""

    settings: BoxSettings
    totals: tuple[BoxTotal, ...]
    pot: int
    unlisted_chips: int = 0


class BoxSetup(Setup, frozen=True, tag="box.setup"):
    settings: BoxSettings
    order: tuple[PlayerId, ...]


class LastTurn(Shape, frozen=True):
    """How the latest turn ended. It stays on the table until the next player rolls."""

    player: PlayerId
    open: Levers
    dice: Dice
    ending: TurnEnding


class Odds(Shape, frozen=True, omit_defaults=False):
    """What a position is worth. Each figure assumes best play for that aim."""

    shut_chance: float
    expected_score: float
    beat_chance: float | None = None


class Option(Shape, frozen=True):
    """A move, and the odds once it is made."""

    move: Roll | Close
    odds: Odds
    best: bool


class BoxPlaying(Table, frozen=True, gc=False, tag="box.playing"):
    """A turn in progress. `dice` is empty until the player rolls. `hints` come best first."""

    player: PlayerId
    open: Levers
    dice: Dice = ()
    scores: dict[PlayerId, int] = {}
    to_beat: int | None = None
    last: LastTurn | None = None
    left: tuple[PlayerId, ...] = ()
    deadline: Timestamp | None = None
    hints: tuple[Option, ...] = ()


class BoxOver(Table, frozen=True, tag="box.over"):
    """The round's result. `chips` is what each player gained or lost by it."""

    ending: BoxEnding
    winners: tuple[PlayerId, ...]
    scores: dict[PlayerId, int]
    chips: dict[PlayerId, int]
    last: LastTurn | None = None
    left: tuple[PlayerId, ...] = ()


# Notices


class TurnBegan(Notice, frozen=True, tag="box.turn-began"):
    player: PlayerId


class DiceRolled(Notice, frozen=True, tag="box.rolled"):
    player: PlayerId
    dice: Dice


class LeversClosed(Notice, frozen=True, tag="box.closed"):
    player: PlayerId
    levers: Levers


class TurnOver(Notice, frozen=True, tag="box.turn-over"):
    player: PlayerId
    score: int
    ending: TurnEnding


class BoxResult(Notice, frozen=True, tag="box.result"):
    ending: BoxEnding
    winners: tuple[PlayerId, ...]


# The summary of a finished round


class Decision(Shape, frozen=True, omit_defaults=False):
    """A choice between two or more moves, beside the best one.

    `cost` is the expected points that it gave away against the move that expects fewest, which
    need not be `best`. `chance_cost` is the chance to beat the score on the table that it gave
    away. `move` counts the turn's rolls from 1; `dice` is empty for a choice of dice.
    """

    move: int
    open: Levers
    dice: Dice
    chosen: Option
    best: Option
    cost: float
    chance_cost: float | None
    mistake: bool


class CutShort(Shape, frozen=True, omit_defaults=False):
    """A turn that was not played out: `luck + skill + unplayed` is its distance from the expected.

    `luck` and `skill` cover only the throws and choices made. `unplayed` is what stopping cost.
    """

    luck: float
    skill: float
    unplayed: float


class Review(Shape, frozen=True, omit_defaults=False):
    """One turn against perfect play: `luck + skill == expected_score - score`.

    `odds` holds the start of the turn and then the position after each of its moves.
    `cut_short` is there if the player ran out of time or left, or the round was called off.
    """

    expected_score: float
    luck: float
    skill: float
    to_beat: int | None
    decisions: tuple[Decision, ...]
    odds: tuple[Odds, ...]
    cut_short: CutShort | None = None


class MoveSummary(Shape, frozen=True):
    dice: Dice
    closed: Levers


class TurnSummary(Shape, frozen=True):
    player: str
    score: int
    ending: Literal[TurnEnding, "called-off"]
    moves: tuple[MoveSummary, ...]
    review: Review


class BoxSummary(Summary, frozen=True, tag="box.summary"):
    levers: int
    scoring: Scoring
    ending: BoxEnding
    winners: tuple[str, ...]
    chips: dict[str, int]
    turns: tuple[TurnSummary, ...]
