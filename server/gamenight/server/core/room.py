"""A room's state. It is a fold of the log, and `evolve` is the only thing that changes it."""

from collections.abc import Mapping
from typing import cast, get_args

from msgspec import Struct
from msgspec.structs import replace

from gamenight.schemas.base import PlayerId, Timestamp
from gamenight.schemas.room import Player
from gamenight.server.core.events import (
    BotSeated,
    GameChosen,
    HostSet,
    Joined,
    Left,
    LockSet,
    Reordered,
    RoomEvent,
    RoundStarted,
    SeatGiven,
)
from gamenight.server.core.game import AnyGame, Ending, Event, Work

ROOM_EVENTS = frozenset(get_args(RoomEvent))


class Round(Struct, frozen=True):
    number: int
    players: dict[PlayerId, Player]


class Room(Struct, frozen=True):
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
    """Everyone who was ever dealt in, and so has totals."""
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

    def is_playing(self, player: PlayerId) -> bool:
        return self.in_play and self.round is not None and player in self.round.players

    def ready_players(self) -> tuple[Player, ...]:
        """Those whom a new round would deal in."""
        bots_play = self.game.bot_move is not None
        return tuple(player for player in self.seats.values() if bots_play or not player.bot)

    def preparation(self) -> Work[None] | None:
        """What the game wants worked out before this state is shown or a bot moves in it."""
        return self.game.prepare(self.state) if self.game.prepare else None


def empty_room(code: str, games: Mapping[str, AnyGame]) -> Room:
    """A room before its first entry, which chooses the real game."""
    game = next(iter(games.values()))
    return Room(code, games, game, game.initial)


def evolve(room: Room, event: Event, seq: int, at: Timestamp) -> Room:
    """The room after one event of entry number `seq`."""
    if type(event) in ROOM_EVENTS:
        return _evolve_room(room, cast("RoomEvent", event), seq)
    state = room.game.evolve(room.state, event, at)
    if isinstance(event, Ending):
        finished = room.finished_rounds + 1
        return replace(room, state=state, in_play=False, finished_rounds=finished, round_step=seq)
    return replace(room, state=state, move_step=room.move_step if event.aside else seq)


def _evolve_room(room: Room, event: RoomEvent, seq: int) -> Room:
    match event:
        case Joined(player, name, token_hash):
            seated = _seat(room, Player(player, name))
            return replace(seated, tokens={**room.tokens, token_hash: player})
        case BotSeated(player, name, level):
            return _seat(room, Player(player, name, level))
        case Left(player):
            return _unseat(room, player)
        case SeatGiven(player, newcomer, keeps_name):
            return _give_seat(
                room, player, newcomer, room.seats[player if keeps_name else newcomer].name
            )
        case Reordered(order):
            return replace(room, seats={player: room.seats[player] for player in order})
        case HostSet(player):
            return replace(room, host=player)
        case LockSet(locked):
            return replace(room, locked=locked)
        case GameChosen(game_id):
            game = room.games[game_id]
            shelved = {**room.shelved, room.game.id: room.state}
            state = shelved.pop(game_id, game.initial)
            return replace(room, game=game, state=state, shelved=shelved, round=None)
        case RoundStarted(number, player_ids):
            players = {player: room.seats[player] for player in player_ids}
            veterans = {**room.veterans, **players}
            round = Round(number, players)
            return replace(room, round=round, in_play=True, veterans=veterans, round_step=seq)


def _seat(room: Room, player: Player) -> Room:
    return replace(room, seats={**room.seats, player.id: player}, last_player=player.id)


def _unseat(room: Room, leaver: PlayerId) -> Room:
    return replace(
        room,
        seats={player: seat for player, seat in room.seats.items() if player != leaver},
        tokens={token: player for token, player in room.tokens.items() if player != leaver},
        host=None if room.host == leaver else room.host,
    )


def _give_seat(room: Room, player: PlayerId, newcomer: PlayerId, name: str) -> Room:
    heir = Player(player, name)
    heirs_token = next(token for token, owner in room.tokens.items() if owner == newcomer)
    without_newcomer = _unseat(room, newcomer)
    others = {token: owner for token, owner in without_newcomer.tokens.items() if owner != player}
    return replace(
        room,
        seats={**without_newcomer.seats, player: heir},
        tokens={**others, heirs_token: player},
        veterans={**room.veterans, player: heir} if player in room.veterans else room.veterans,
        host=player if room.host == newcomer else room.host,
    )
