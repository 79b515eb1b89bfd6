"""What a game must provide. Every function is pure: time and chance come in as arguments."""

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from types import ModuleType
from typing import Any, ClassVar, Generic, Protocol, TypeAlias, TypeVar

from msgspec import Struct

from gamenight.schemas.base import (
    BotLevel,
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
from gamenight.schemas.history import Stat
from gamenight.schemas.protocol import RoundView
from gamenight.schemas.room import Advice, Player
from gamenight.schemas.talk import TalkKind
from gamenight.server.core.routes import Route

T = TypeVar("T")
State = TypeVar("State")
GameEvent = TypeVar("GameEvent", bound="Event")
State_contra = TypeVar("State_contra", contravariant=True)
Event_co = TypeVar("Event_co", bound="Event", covariant=True)
Event_contra = TypeVar("Event_contra", bound="Event", contravariant=True)

Work: TypeAlias = Generator[None, None, T]
"""A long computation. It yields every millisecond or so, which lets other rooms move."""

Upcast: TypeAlias = Callable[[dict[str, Any]], Sequence[dict[str, Any]]]
"""Turns a stored event, as JSON, into what the next version of the log has in its place."""

Retime: TypeAlias = Callable[[Timestamp], Timestamp]
"""Gives the right time for one that may have been read off a wrong clock."""


Counts: TypeAlias = Mapping[str, float]
"""Figures about one player that add up from round to round. One that is missing reads as 0."""


class Event(Tagged, frozen=True):
    """A stored fact. It records outcomes, so that replay never decides again."""

    aside: ClassVar[bool] = False
    """Whether it leaves the awaited move as it was, so that a tap on its way still counts."""
    notice_only: ClassVar[bool] = False
    """Whether it changes nothing in any view, so that viewers need only its notices."""


class Ending(Event, frozen=True):
    """The event that ends a round. It comes last in its entry, and its notice is the result."""


class TimeUp(Command, frozen=True):
    """The game's deadline has come. No client can send this."""


class Context(Struct, frozen=True, gc=False):
    """The circumstances of a command. `actor` is None for the clock."""

    actor: PlayerId | None
    is_host: bool
    players: tuple[Player, ...]
    """With `Start`, those to deal in, clockwise from seat 1."""
    now: Timestamp
    random: Random


class Deadline(Struct, frozen=True):
    """When the round moves by itself: by `TimeUp`, or by `bot_move` if it names a bot."""

    at: Timestamp
    bot: PlayerId | None = None
    player: PlayerId | None = None
    """Whose own time limit this is. None means the round's clock."""


class BotView(Struct, frozen=True):
    """All that a seated bot knows: its seat's view, and the round's notices so far."""

    you: PlayerId
    level: BotLevel
    round: RoundView
    told: tuple[Notice, ...]
    at: Timestamp = 0
    """When the game last changed."""


class Plan(Struct, frozen=True):
    """A bot's next command, and how long after the game's latest change to give it."""

    command: Command
    delay_ms: int


class Speech(Struct, frozen=True):
    """What a player has typed for all to read."""

    player: PlayerId
    text: str
    kind: TalkKind = "chat"
    to: PlayerId | None = None


class Merit(Struct, frozen=True):
    """It makes a player a contender for an award. The highest `rank` gets it."""

    award: str
    rank: tuple[float, ...]
    value: float
    of: int | None = None


class Rules(Protocol[State_contra, Event_co]):
    """A game's `rules` module."""

    def decide(self, state: State_contra, command: Command, context: Context) -> Sequence[Event_co]:
        """The events that a command causes, or a `Refusal`.

        Besides the game's own commands it gets `Configure` and `Start` between rounds, and
        `CallOff`, `Leave` and `TimeUp` during one, as well as `Skip` if it has `awaited`. The room
        has checked who may send those.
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


class Records(Protocol):
    """A game's `records` module. It reads only what a replay holds, so it can read an export."""

    def count(
        self, setup: Setup, table: Table, notices: Sequence[Notice]
    ) -> Work[Mapping[PlayerId, Counts]]:
        """What a round adds, given its last table and all its notices. It was not called off."""

    def stats(self, counts: Counts) -> Iterable[Stat]:
        """A player's figures in the standings."""

    def merits(self, counts: Counts) -> Iterable[Merit]:
        """What a player has earned in one evening."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Game(Generic[State, GameEvent]):
    """A game's parts. Its folder exports one of these as `GAME`."""

    id: str
    min_players: int
    advised_players: int
    events: ModuleType
    """Lists its event types in `STORED`, and in `UPCASTS` any `Upcast`s, by version and by tag."""
    initial: State
    evolve: Callable[[State, GameEvent, Timestamp], State]
    rules: Rules[State, GameEvent]
    views: Views[State, GameEvent]
    summarise: Callable[[State, Sequence[GameEvent], Mapping[PlayerId, str]], Work[Summary]]
    """Sum up a finished round from its last state, its events and the players' names."""
    bot: Callable[[BotView, Random], Plan | None] | None = None
    """What a seated bot means to do, if anything. Each is asked again after every event."""
    bot_move: Callable[[State, Random], Command] | None = None
    """Replaces `bot` with the move of the one bot that the deadline names. It sees the whole
    state, so it suits only a game with no secrets. With neither, seated bots sit the game out."""
    deals_in_bots: Callable[[State], bool] = lambda state: True
    """Whether its bots can play the next round, as it is set."""
    players_needed: Callable[[State], int] | None = None
    """For settings that need more than `min_players`."""
    advise: Callable[[State, Sequence[Player]], Iterable[Advice]] | None = None
    """What the lobby should say of the next round, given all who have not chosen to sit out."""
    prepare: Callable[[State], Work[None] | None] | None = None
    """Work that must be done for the views and the bots to be quick on this state."""
    vet: Callable[[Command], Work[Command] | None] = lambda command: None
    """For a command that is slow to check: work that refuses it, or gives one that needs no more
    vetting and that `decide` is quick on. It sees neither the state nor who sent the command."""
    winners: Callable[[Table], tuple[PlayerId, ...] | None] = lambda table: ()
    """Who won a round, by its last table, or None if it was called off."""
    records: Records | None = None
    """Without it, a room's history has only each player's rounds and wins."""
    renew: Callable[[State, Timestamp], State] | None = None
    """Start the time limit of the deadline's `player` afresh, at the given time."""
    retime: Callable[[State, Retime], State] | None = None
    """Correct the time at which each running clock of the round was started."""
    retire: Callable[[State, PlayerId], tuple[State, Struct | None]] | None = None
    """Take a departed player's totals out of the state, and return both. Without it, the room
    lists everyone who has ever left."""
    reinstate: Callable[[State, dict[str, Any]], State] | None = None
    """Put back the totals that `retire` returned, given as JSON. A game has both or neither."""
    awaited: Callable[[State], PlayerId | None] | None = None
    """Whom the round is waiting for. The host can then `Skip` them if they are absent."""
    hold: Callable[[State, bool, Timestamp], State] | None = None
    """Stop the clock of a round just dealt, or start it again, so that players who share a device
    can look at their hands."""
    speech: Callable[[GameEvent], Speech | None] | None = None
    """What an event adds to the table's talk. It and its command have the words in `text`."""
    hide: Callable[[State, Mapping[PlayerId, str]], State] | None = None
    """Replace whatever the state holds of these players' words with their labels."""
    snapshot_version: int | None = None
    """Set it if msgspec can encode the state and decode it as the type of `initial`. Raise it when
    the same events fold to other values, or when `records` counts otherwise. Without it, a room
    always opens from its first entry."""
    routes: Sequence[Route] = ()
    """What the game adds to the HTTP API."""

    @property
    def has_bots(self) -> bool:
        return bool(self.bot or self.bot_move)


AnyGame: TypeAlias = Game[Any, Any]
"""A game as the room sees it: the room keeps its state and its events, and looks into neither."""


def finish(work: Work[T]) -> T:
    """Do all of the work now, where nothing else is waiting for a turn."""
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result
