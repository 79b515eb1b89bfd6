"""What a game's view is given and must provide. Each game has a package here, named for its id."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from textual.content import Content
from textual.geometry import Size

from gamenight.clients.terminal.drawing import BLANK, Block
from gamenight.clients.terminal.keys import Key
from gamenight.clients.terminal.page import Page, Stage
from gamenight.clients.terminal.talk import with_latest
from gamenight.clients.turns import Turn
from gamenight.clients.words import Words
from gamenight.schemas.base import Command, Hand, Lobby, Notice, PlayerId, Setup, Table, Timestamp
from gamenight.schemas.games import module_name
from gamenight.schemas.replay import Replay
from gamenight.schemas.room import Player
from gamenight.schemas.talk import TalkLine

if TYPE_CHECKING:
    from gamenight.clients.terminal.visit import Visit

C = TypeVar("C", bound=Command)


@dataclass(frozen=True)
class Scene:
    """One moment of a round, live or replayed, as one viewer sees it."""

    words: Words
    players: tuple[Player, ...]
    setup: Setup
    table: Table
    now: Timestamp
    you: PlayerId | None = None
    hand: Hand | None = None
    revealed: Mapping[PlayerId, Hand] = field(default_factory=dict)
    away: frozenset[PlayerId] = frozenset()
    departed: frozenset[PlayerId] = frozenset()
    lobby: Lobby | None = None
    offered: Sequence[Command] = ()
    talk: Sequence[TalkLine] = ()
    held: frozenset[PlayerId] = frozenset()
    """Those whose own time limit waits for a claim."""
    looking: bool = False
    """Whether the round waits for cards to be passed round."""
    seats: Sequence[PlayerId] = ()
    """Everyone in a live room, in the order of their seats, whether or not they were dealt in."""

    def offers(self, kind: type[C]) -> list[C]:
        return [command for command in self.offered if isinstance(command, kind)]

    def countdown(self, deadline: Timestamp) -> str:
        return minutes_and_seconds(deadline - self.now)

    def time_for(self, turn: Turn) -> str:
        """What is left of the player's own time limit, if there is one."""
        if turn.deadline is None:
            return ""
        is_held = turn.player in self.held
        return self.words("terminal.time-waits") if is_held else self.countdown(turn.deadline)


class Totals(NamedTuple):
    """A game's running totals, best first, and anything else that its lobby should mention."""

    headings: Sequence[str]
    figures: Mapping[PlayerId, Sequence[int]]
    remark: str = ""


class GameView(ABC):
    """Made afresh for each round, so it may keep what the viewer has marked or turned over."""

    def __init__(self, app: Stage) -> None:
        self.app = app

    @abstractmethod
    def draw(self, scene: Scene, size: Size) -> Block: ...

    @abstractmethod
    def keys(self, scene: Scene, visit: "Visit") -> list[Key]:
        """The keys of a round in play."""

    @abstractmethod
    def totals(self, lobby: Lobby, words: Words) -> Totals: ...

    @abstractmethod
    def summons(self, scene: Scene, turn: Turn) -> str:
        """What to tell a viewer whose turn it is, and who is on another page."""

    def draw_with_talk(self, scene: Scene, size: Size) -> Block:
        """The latest talk goes under the table, unless a game has a better place for it."""
        table = partial(self.draw, scene)
        return with_latest(table, self.talk(scene), scene.words, size, len(scene.players))

    def talk(self, scene: Scene) -> Sequence[TalkLine]:
        return scene.talk

    def clock(self, scene: Scene) -> Content:
        """For the banner. The screen is drawn again whenever it changes."""
        return BLANK

    def shows(self, notice: Notice, *, covered: bool = False) -> bool:
        """Whether the status line can leave this out. A `covered` table is under another page."""
        return False

    def follow(self, scene: Scene, visit: "Visit") -> None:  # noqa: B027 - Optional.
        """Called when a live round has moved on."""

    def lobby_keys(self, visit: "Visit") -> list[Key]:
        return []

    def lobby_hint(self, visit: "Visit") -> str:
        """A sentence about one of the `lobby_keys` that a newcomer should not miss."""
        return ""

    def replay_keys(self, scene: Scene) -> list[Key]:
        return []

    def open_deck(self, visit: "Visit", file: Path) -> bool:
        """Offer the host a deck from the command line, if there is a use for one now."""
        return False

    def has_review(self, scene: Scene) -> bool:
        """Whether the round that has just ended is worth fetching for its review."""
        return False

    def review(self, replay: Replay, viewer: PlayerId | None) -> Page | None:
        return None


def view_of(game: str, app: Stage) -> GameView:
    view: GameView = import_module(f"{__name__}.{module_name(game)}").View(app)
    return view


def minutes_and_seconds(milliseconds: int) -> str:
    minutes, seconds = divmod(max(ceil(milliseconds / 1000), 0), 60)
    return f"{minutes}:{seconds:02}"
