"""What the log holds of Shut the Box. Stored for ever: add to these, and never change them."""

from typing import ClassVar, TypeAlias, get_args

from gamenight.schemas.base import BotLevel, PlayerId
from gamenight.schemas.shut_the_box import BoxEnding, BoxSettings, Dice, Levers, TurnEnding
from gamenight.server.core.game import Ending, Event


class Configured(Event, frozen=True, tag="box.configured"):
    settings: BoxSettings


class Started(Event, frozen=True, tag="box.started"):
    """The stakes went into the pot. It repeats the settings, so that a round stands alone."""

    settings: BoxSettings
    order: tuple[PlayerId, ...]
    bots: dict[PlayerId, BotLevel] = {}


class TurnStarted(Event, frozen=True, tag="box.turn-started"):
    player: PlayerId


class Rolled(Event, frozen=True, tag="box.rolled"):
    dice: Dice


class Closed(Event, frozen=True, tag="box.closed"):
    levers: Levers


class TurnEnded(Event, frozen=True, tag="box.turn-ended"):
    score: int
    ending: TurnEnding


class Left(Event, frozen=True, tag="box.left"):
    """A player left during someone else's turn."""

    aside: ClassVar[bool] = True
    player: PlayerId


class Ended(Ending, frozen=True, tag="box.ended"):
    """`chips` is what each player gained or lost by the whole round, their stake included."""

    ending: BoxEnding
    winners: tuple[PlayerId, ...]
    chips: dict[PlayerId, int]


BoxEvent: TypeAlias = (
    Configured | Started | TurnStarted | Rolled | Closed | TurnEnded | Left | Ended
)

STORED = get_args(BoxEvent)
