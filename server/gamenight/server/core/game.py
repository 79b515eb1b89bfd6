"""What a game must provide. Every function is pure: time and chance come in as arguments."""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from types import ModuleType
from typing import Any, ClassVar, Generic, Protocol, TypeAlias, TypeVar

from msgspec import Struct

from gamenight.schemas.base import (
    Command,
    Hand,
    Lobby,
    Notice,
    PlayerId,
    Setup,
    Summary,
    Table,
    Tagged,
    Timestamp,
)
from gamenight.schemas.room import Player

T = TypeVar("T")
State = TypeVar("State")
GameEvent = TypeVar("GameEvent", bound="Event")
State_contra = TypeVar("State_contra", contravariant=True)
Event_co = TypeVar("Event_co", bound="Event", covariant=True)
Event_contra = TypeVar("Event_contra", bound="Event", contravariant=True)

Work: TypeAlias = Generator[None, None, T]
"""A long computation. It yields every millisecond or so, which lets other rooms move."""


class Event(Tagged, frozen=True):
    """A stored fact. It records outcomes, so that replay never decides again."""

    aside: ClassVar[bool] = False
    """Whether it leaves the awaited move as it was, so that a tap on its way still counts."""


class Ending(Event, frozen=True):
    """The event that ends a round. It comes last in its entry, and its notice is the result."""


class TimeUp(Command, frozen=True):
    """The game's deadline has come. No client can send this."""


class Context(Struct, frozen=True):
    """The circumstances of a command. `actor` is None for the clock."""

    actor: PlayerId | None
    is_host: bool
    players: tuple[Player, ...]
    """With `Start`, those to deal in, clockwise from seat 1."""
    now: Timestamp
    random: Random


class Deadline(Struct, frozen=True):
    """When the round moves by itself: by the move of `bot`, or else by `TimeUp`."""

    at: Timestamp
    bot: PlayerId | None = None


class Rules(Protocol[State_contra, Event_co]):
    """A game's `rules` module."""

    def decide(self, state: State_contra, command: Command, context: Context) -> Sequence[Event_co]:
        """The events that a command causes, or a `Refusal`.

        Besides the game's own commands it gets `Configure` and `Start` between rounds, and
        `CallOff`, `Leave` and `TimeUp` during one. The room has checked who may send those.
        A move comes from a player in the round, or from the host, who may only be watching it.
        """

    def deadline(self, state: State_contra) -> Deadline | None: ...


class Views(Protocol[State_contra, Event_contra]):
    """A game's `views` module: the one door by which anything leaves. It lists what to include.

    `setup`, `table`, `hand` and `actions` are called only once a round has started.
    """

    def lobby(self, state: State_contra) -> Lobby: ...

    def controls(self, state: State_contra) -> tuple[Command, ...]:
        """The game's own commands for the host between rounds."""

    def setup(self, state: State_contra) -> Setup: ...

    def table(self, state: State_contra) -> Table: ...

    def hand(self, state: State_contra, player: PlayerId) -> Hand | None: ...

    def actions(
        self, state: State_contra, player: PlayerId, is_host: bool
    ) -> tuple[Command, ...]: ...

    def notices(self, state: State_contra, event: Event_contra) -> tuple[Notice, ...]:
        """What to tell everyone about an event, given the state just after it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Game(Generic[State, GameEvent]):
    """A game's parts. Its folder exports one of these as `GAME`."""

    id: str
    min_players: int
    advised_players: int
    events: ModuleType
    initial: State
    evolve: Callable[[State, GameEvent, Timestamp], State]
    rules: Rules[State, GameEvent]
    views: Views[State, GameEvent]
    summarise: Callable[[State, Sequence[GameEvent], Mapping[PlayerId, str]], Work[Summary]]
    """Sum up a finished round from its last state, its events and the players' names."""
    bot_move: Callable[[State, Random], Command] | None = None
    """The move of the bot that the deadline names. Without it, seated bots sit the game out."""
    prepare: Callable[[State], Work[None] | None] | None = None
    """Work that must be done for `views` and `bot_move` to be quick on this state."""


AnyGame: TypeAlias = Game[Any, Any]
"""A game as the room sees it: the room keeps its state and its events, and looks into neither."""
