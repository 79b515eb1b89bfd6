"""A room's state. It is a fold of the log: `fold.py` says what each event does to it."""

from collections.abc import Iterator, Mapping
from typing import Literal, TypeAlias

from msgspec import Struct

from gamenight.schemas.base import PlayerId, Timestamp
from gamenight.schemas.evening import Goal
from gamenight.schemas.protocol import Looking
from gamenight.schemas.room import ClaimStage, Player
from gamenight.schemas.talk import TalkLine
from gamenight.server.core.events import STORED, ClaimEnding, Totals
from gamenight.server.core.game import AnyGame, Work
from gamenight.server.core.scoreboard import Scoreboard

ROOM_EVENTS = frozenset(STORED)
LISTED_DEPARTED = 20

Closure: TypeAlias = Literal["left", "removed", "replaced"]
"""Why a token no longer opens its seat."""


class Round(Struct, frozen=True):
    number: int
    players: dict[PlayerId, Player]
    bots: tuple[PlayerId, ...]
    began_at: Timestamp
    left: tuple[PlayerId, ...] = ()
    waited_for: tuple[PlayerId, ...] = ()
    """Those whose time limit has had its one wait for a claim."""


class SetBack(Struct, frozen=True):
    """The clock went back from `was` to `at`."""

    was: Timestamp
    at: Timestamp


class OpenClaim(Struct, frozen=True):
    """`since` is when its stage began. `totals` are a departed player's retired ones."""

    number: int
    player: Player
    token_hash: str
    totals: Totals
    holds_time: bool
    opened_at: Timestamp
    since: Timestamp
    stage: ClaimStage = "asking"


class Tonight(Struct, frozen=True):
    """The latest evening. Like the totals, it drops those whom the room no longer lists."""

    board: Scoreboard = Scoreboard()
    is_closed: bool = False


class Room(Struct, frozen=True, gc=False):
    code: str
    games: Mapping[str, AnyGame]
    game: AnyGame
    state: object
    """The state of `game`."""
    shelved: Mapping[str, object] = {}
    """The states of the games that were played before it."""
    seats: Mapping[PlayerId, Player] = {}
    """Clockwise from seat 1."""
    tokens: Mapping[str, PlayerId] = {}
    """Which seat each token hash opens."""
    veterans: Mapping[PlayerId, Player] = {}
    """Those who have been dealt in, and so have totals: the seated ones, and the `departed`."""
    departed: tuple[PlayerId, ...] = ()
    """The latest veterans to leave, oldest first. Earlier ones are in the read models."""
    last_player: int = 0
    host: PlayerId | None = None
    locked: bool = False
    round: Round | None = None
    """The round in play, or the one just finished."""
    in_play: bool = False
    finished_rounds: int = 0
    round_step: int = 0
    """The entry that last started or ended a round. A command from before it is stale."""
    move_step: int = 0
    """The entry of the last move. A move from before it is stale."""
    moved_at: Timestamp = 0
    """When the game last changed. A bot's delay counts from then."""
    renewed: tuple[int, PlayerId] | None = None
    """After which move, and for whom, a time limit last started afresh."""
    set_back: SetBack | None = None
    """The latest time that this round's timers were set back, unless that has been undone."""
    sitting_out: Mapping[PlayerId, bool] = {}
    """Those who are not dealt in, and whether that is only until they are back."""
    sharing: frozenset[PlayerId] = frozenset()
    """Those whose device has other seats too."""
    looking: Looking | None = None
    claims: Mapping[int, OpenClaim] = {}
    last_claim: int = 0
    ended_claims: Mapping[str, ClaimEnding] = {}
    """The token hashes of the latest claims that were not granted."""
    talk: tuple[TalkLine, ...] = ()
    chat_is_off: bool = False
    hidden: Mapping[PlayerId, str] = {}
    """The label of each hidden player."""
    hidden_names: Mapping[PlayerId, str] = {}
    """What they were called before. It is never shown, but they can claim their seat by it."""
    title: str = ""
    titled_by: PlayerId | None = None
    goal: Goal | None = None
    evenings: int = 0
    """How many have begun."""
    tonight: Tonight | None = None

    def is_playing(self, player: PlayerId) -> bool:
        round = self.round if self.in_play else None
        return round is not None and player in round.players and player not in round.left

    @property
    def has_timers(self) -> bool:
        return self.in_play or bool(self.claims)

    def claim_by(self, token_hash: str | None) -> OpenClaim | None:
        return next((c for c in self.claims.values() if c.token_hash == token_hash), None)

    def has_secrets(self) -> bool:
        """Whether anyone holds a hand."""
        return any(self.game.views.hand(self.state, p) for p in self.seats if self.is_playing(p))

    @property
    def deals_in_bots(self) -> bool:
        return self.game.has_bots and self.game.deals_in_bots(self.state)

    @property
    def players_needed(self) -> int:
        needed = self.game.players_needed
        return needed(self.state) if needed else self.game.min_players

    def willing_players(self) -> tuple[Player, ...]:
        return tuple(seat for seat in self.seats.values() if seat.id not in self.sitting_out)

    def ready_players(self) -> tuple[Player, ...]:
        """Those whom a new round would deal in."""
        return tuple(seat for seat in self.willing_players() if not seat.bot or self.deals_in_bots)

    def preparation(self) -> Work[None] | None:
        """What the game wants worked out before this state is shown or a bot moves in it."""
        return self.game.prepare(self.state) if self.game.prepare else None

    def played_games(self) -> Iterator[tuple[AnyGame, object]]:
        """Each game whose state has left its initial one, with that state."""
        for game_id, state in {**self.shelved, self.game.id: self.state}.items():
            if state is not self.games[game_id].initial:
                yield self.games[game_id], state


def empty_room(code: str, games: Mapping[str, AnyGame]) -> Room:
    """A room before its first entry, which chooses the real game."""
    game = next(iter(games.values()))
    return Room(code, games, game, game.initial)
