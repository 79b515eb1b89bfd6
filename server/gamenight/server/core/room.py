"""A room's state. It is a fold of the log, and `evolve` is the only thing that changes it."""

from collections.abc import Iterator, Mapping
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from gamenight.schemas.base import PlayerId, Timestamp
from gamenight.schemas.room import Player
from gamenight.server.core.events import (
    STORED,
    BotSeated,
    ClockSetBack,
    GameChosen,
    HostSet,
    Joined,
    Left,
    LockSet,
    Reordered,
    RoomEvent,
    RoundStarted,
    SeatGiven,
    TimeRenewed,
)
from gamenight.server.core.game import AnyGame, Ending, Event, Work

ROOM_EVENTS = frozenset(STORED)
LISTED_DEPARTED = 20


class Round(Struct, frozen=True):
    number: int
    players: dict[PlayerId, Player]
    bots: tuple[PlayerId, ...]
    began_at: Timestamp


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

    def is_playing(self, player: PlayerId) -> bool:
        return self.in_play and self.round is not None and player in self.round.players

    def ready_players(self) -> tuple[Player, ...]:
        """Those whom a new round would deal in."""
        bots_play = self.game.has_bots
        return tuple(player for player in self.seats.values() if bots_play or not player.bot)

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


def evolve(room: Room, event: Event, seq: int, at: Timestamp) -> Room:
    """The room after one event of entry number `seq`."""
    if type(event) in ROOM_EVENTS:
        return _evolve_room(room, cast("RoomEvent", event), seq, at)
    state = room.game.evolve(room.state, event, at)
    if isinstance(event, Ending):
        finished = room.finished_rounds + 1
        return replace(room, state=state, in_play=False, finished_rounds=finished, round_step=seq)
    if event.notice_only:
        return replace(room, state=state)
    return replace(room, state=state, moved_at=at, move_step=room.move_step if event.aside else seq)


def _evolve_room(room: Room, event: RoomEvent, seq: int, at: Timestamp) -> Room:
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
            shelved = {played.id: state for played, state in room.played_games()}
            state = shelved.pop(game_id, game.initial)
            return replace(room, game=game, state=state, shelved=shelved, round=None)
        case RoundStarted(number, players):
            return _start_round(room, number, players, seq, at)
        case TimeRenewed(player):
            assert room.game.renew
            state = room.game.renew(room.state, at)
            return replace(room, state=state, renewed=(room.move_step, player))
        case ClockSetBack(was):
            return _set_clock_back(room, was, at)


def _start_round(
    room: Room, number: int, dealt_in: tuple[PlayerId, ...], seq: int, at: Timestamp
) -> Room:
    players = {player: room.seats[player] for player in dealt_in}
    bots = tuple(player.id for player in players.values() if player.bot)
    return replace(
        room,
        round=Round(number, players, bots, began_at=at),
        in_play=True,
        veterans={**room.veterans, **players},
        round_step=seq,
    )


def _set_clock_back(room: Room, was: Timestamp, now: Timestamp) -> Room:
    """Times that lie in the future were read off the wrong clock. The others stay as they are."""

    def retime(time: Timestamp) -> Timestamp:
        return time - (was - now) if time > now else time

    assert room.round is not None
    return replace(
        room,
        state=room.game.retime(room.state, retime) if room.game.retime else room.state,
        round=replace(room.round, began_at=retime(room.round.began_at)),
        moved_at=retime(room.moved_at),
    )


def _seat(room: Room, player: Player) -> Room:
    return replace(room, seats={**room.seats, player.id: player}, last_player=player.id)


def _unseat(room: Room, leaver: PlayerId) -> Room:
    if leaver in room.veterans:
        room = _list_as_departed(room, leaver)
    return replace(
        room,
        seats={player: seat for player, seat in room.seats.items() if player != leaver},
        tokens={token: player for token, player in room.tokens.items() if player != leaver},
        host=None if room.host == leaver else room.host,
    )


def _list_as_departed(room: Room, leaver: PlayerId) -> Room:
    """A full list drops its oldest player, whose totals then leave every game's state."""
    departed, played = (*room.departed, leaver), list(room.played_games())
    if len(departed) <= LISTED_DEPARTED or not all(game.retire for game, _ in played):
        return replace(room, departed=departed)
    oldest = departed[0]
    veterans = {player: veteran for player, veteran in room.veterans.items() if player != oldest}
    states = {game.id: game.retire(state, oldest)[0] for game, state in played if game.retire}
    state = states.pop(room.game.id, room.state)
    return replace(room, veterans=veterans, departed=departed[1:], state=state, shelved=states)


def _give_seat(room: Room, player: PlayerId, newcomer: PlayerId, name: str) -> Room:
    heir = Player(player, name)
    heirs_token = next(token for token, owner in room.tokens.items() if owner == newcomer)
    without_newcomer = _unseat(room, newcomer)
    veterans = without_newcomer.veterans
    others = {token: owner for token, owner in without_newcomer.tokens.items() if owner != player}
    return replace(
        without_newcomer,
        seats={**without_newcomer.seats, player: heir},
        tokens={**others, heirs_token: player},
        veterans={**veterans, player: heir} if player in veterans else veterans,
        host=player if room.host == newcomer else room.host,
    )
