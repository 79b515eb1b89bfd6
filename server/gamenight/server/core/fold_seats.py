"""The part of the fold that follows people: who sits where, with which token, and their claims."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from gamenight.schemas.base import PlayerId, Timestamp
from gamenight.schemas.room import Player
from gamenight.server.core.events import (
    BotSeated,
    ClaimBacked,
    ClaimDropped,
    ClaimEnding,
    ClaimEvent,
    ClaimOpened,
    ClaimUnanswered,
    DeviceShared,
    Joined,
    Left,
    Renamed,
    Reordered,
    Returned,
    SatOut,
    SeatClaimed,
    SeatEvent,
    SeatGiven,
    Totals,
)
from gamenight.server.core.room import LISTED_DEPARTED, OpenClaim, Room

ENDED_CLAIMS = 20
LEADERS_KEPT = 3

K = TypeVar("K")
V = TypeVar("V")


def evolve_seats(room: Room, event: SeatEvent) -> Room:
    match event:
        case Joined(player, name, token_hash):
            seated = replace(room, seats={**room.seats, player: Player(player, name)})
            return replace(seated, tokens={**room.tokens, token_hash: player}, last_player=player)
        case BotSeated(player, name, level):
            seats = {**room.seats, player: Player(player, name, level)}
            return replace(room, seats=seats, last_player=player)
        case Returned(player, name, token_hash, totals):
            return _give_token(_take_back(room, Player(player, name), totals), player, token_hash)
        case SeatClaimed(player, token_hash):
            return _give_token(room, player, token_hash)
        case Left(player):
            return _unseat(room, player)
        case SeatGiven(player, newcomer, keeps_name):
            return _give_seat(room, player, newcomer, keeps_name)
        case Renamed(player, name):
            return _rename(room, player, name)
        case Reordered(order):
            return replace(room, seats={player: room.seats[player] for player in order})
        case SatOut(player, out, until_back):
            others = _without(room.sitting_out, player)
            return replace(room, sitting_out={**others, player: until_back} if out else others)
        case DeviceShared(player, shared):
            sharing = room.sharing | {player} if shared else room.sharing - {player}
            return replace(room, sharing=sharing)


def evolve_claims(room: Room, event: ClaimEvent, at: Timestamp) -> Room:
    match event:
        case ClaimOpened(number, player, name, token_hash, totals):
            round = room.round
            holds_time = bool(round and room.is_playing(player) and player not in round.waited_for)
            if round and holds_time:
                room = replace(room, round=replace(round, waited_for=(*round.waited_for, player)))
            claim = OpenClaim(number, Player(player, name), token_hash, totals, holds_time, at, at)
            room = replace(room, last_claim=number)
        case ClaimUnanswered(number):
            claim = replace(room.claims[number], stage="waiting", since=at)
        case ClaimBacked(number):
            claim = replace(room.claims[number], stage="countdown", since=at)
        case ClaimDropped(number, why):
            return _end_claims(room, room.claims[number].player.id, why)
    return replace(room, claims={**room.claims, number: claim})


def _end_claims(room: Room, player: PlayerId, why: ClaimEnding) -> Room:
    """End any claim to a seat, and remember why for a claimant who asks again."""
    ended = {claim.token_hash: why for claim in room.claims.values() if claim.player.id == player}
    if not ended:
        return room
    return replace(
        room,
        claims={n: claim for n, claim in room.claims.items() if claim.player.id != player},
        ended_claims=dict([*room.ended_claims.items(), *ended.items()][-ENDED_CLAIMS:]),
    )


def _give_token(room: Room, player: PlayerId, token_hash: str) -> Room:
    """The seat opens to this token alone, whose device is its own until it says otherwise."""
    room = _end_claims(room, player, "lapsed")
    others = {token: owner for token, owner in room.tokens.items() if owner != player}
    return replace(
        room,
        tokens={**others, token_hash: player},
        sharing=room.sharing - {player},
        ended_claims=_without(room.ended_claims, token_hash),
    )


def _rename(room: Room, player: PlayerId, name: str) -> Room:
    renamed = Player(player, name)
    return replace(
        room,
        seats={**room.seats, player: renamed},
        veterans={**room.veterans, player: renamed} if player in room.veterans else room.veterans,
    )


def _give_seat(room: Room, player: PlayerId, newcomer: PlayerId, keeps_name: bool) -> Room:
    name = room.seats[player if keeps_name else newcomer].name
    token_hash = next(token for token, owner in room.tokens.items() if owner == newcomer)
    given = _rename(_give_token(_unseat(room, newcomer), player, token_hash), player, name)
    host = player if room.host == newcomer else room.host
    titled_by = player if room.titled_by == newcomer else room.titled_by
    return replace(
        given, host=host, titled_by=titled_by, sitting_out=_without(given.sitting_out, player)
    )


def _unseat(room: Room, leaver: PlayerId) -> Room:
    room = _end_claims(room, leaver, "lapsed")
    if room.round and room.is_playing(leaver):
        room = replace(room, round=replace(room.round, left=(*room.round.left, leaver)))
    if room.looking:
        lookers = tuple(player for player in room.looking.players if player != leaver)
        room = replace(room, looking=replace(room.looking, players=lookers))
    if leaver in room.veterans:
        room = _retire_the_oldest(replace(room, departed=(*room.departed, leaver)))
    return replace(
        room,
        seats=_without(room.seats, leaver),
        tokens={token: player for token, player in room.tokens.items() if player != leaver},
        host=None if room.host == leaver else room.host,
        sitting_out=_without(room.sitting_out, leaver),
        sharing=room.sharing - {leaver},
    )


def _retire_the_oldest(room: Room) -> Room:
    """Those who left longest ago drop off a full list, and their totals leave every game's state.

    Anyone whom the round on the table, an open claim or tonight's podium needs stays listed.
    """
    if not all(game.retire for game, _ in room.played_games()):
        return room
    needed = {*(room.round.players if room.round else ())}
    needed |= {claim.player.id for claim in room.claims.values()}
    needed |= {*(room.tonight.board.leaders[:LEADERS_KEPT] if room.tonight else ())}
    excess = max(0, len(room.departed) - LISTED_DEPARTED)
    for oldest in [player for player in room.departed if player not in needed][:excess]:
        played = room.played_games()
        states = {game.id: game.retire(state, oldest)[0] for game, state in played if game.retire}
        departed = tuple(player for player in room.departed if player != oldest)
        room = replace(room, veterans=_without(room.veterans, oldest), departed=departed)
        room = _with_states(room, states)
        if tonight := room.tonight:
            board = tonight.board.only_of(room.veterans)
            room = replace(room, tonight=replace(tonight, board=board))
    return room


def _take_back(room: Room, player: Player, totals: Totals) -> Room:
    if totals:
        states = {game.id: state for game, state in room.played_games()}
        for game_id, total in totals.items():
            reinstate = room.games[game_id].reinstate
            assert reinstate
            states[game_id] = reinstate(states[game_id], total)
        room = _with_states(replace(room, veterans={**room.veterans, player.id: player}), states)
    departed = tuple(other for other in room.departed if other != player.id)
    return _rename(replace(room, departed=departed), player.id, player.name)


def _with_states(room: Room, states: dict[str, object]) -> Room:
    shelved = _without(states, room.game.id)
    return replace(room, state=states.get(room.game.id, room.state), shelved=shelved)


def _without(mapping: Mapping[K, V], key: K) -> dict[K, V]:
    return {other: value for other, value in mapping.items() if other != key}
