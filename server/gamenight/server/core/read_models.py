"""Read models: what a room's log says about its past, in rows that need no fold to read.

A room's state holds only the present, so that it stays small however old the room is. What drops
out of it goes into these rows.
"""

from collections.abc import Iterator
from typing import TypeAlias

import msgspec
from msgspec import Struct

from gamenight.schemas.base import PlayerId, Timestamp
from gamenight.schemas.room import Player
from gamenight.server.core import evenings, replay
from gamenight.server.core.entry import Entry
from gamenight.server.core.events import Left, Totals
from gamenight.server.core.game import Event
from gamenight.server.core.room import Closure, Room


class RoundResult(Struct, frozen=True, tag="round"):
    """A finished round, in terms that suit any game. A round that was called off does not count.

    Like every row, it has the names of that time: mask those of hidden players before showing it.
    """

    number: int
    game: str
    began_at: Timestamp
    ended_at: Timestamp
    players: tuple[Player, ...]
    winners: tuple[PlayerId, ...]
    called_off: bool
    first_seq: int
    listing: bytes
    """Its `RoundListing` as JSON, which holds a notice of the game's own."""


class ClosedToken(Struct, frozen=True, tag="token"):
    """A token that has stopped opening a seat. It has another row if it does so again."""

    token_hash: str
    player: Player
    why: Closure


class FormerPlayer(Struct, frozen=True, tag="former"):
    """A departed player whom the room no longer lists, with their totals in each game."""

    player: Player
    totals: Totals


Fact: TypeAlias = RoundResult | ClosedToken | FormerPlayer
"""A row that never changes once the log has come so far. Each kind is numbered from 1."""


class RoomSummary(Struct, frozen=True):
    """A room as of its latest entry. `log_bytes` is the size of all its entries."""

    code: str
    game: str
    players: tuple[Player, ...]
    rounds: int
    last_active: Timestamp
    log_bytes: int
    title: str


def facts_of(before: Room, entry: Entry[Event], seq: int, after: Room) -> Iterator[Fact]:
    """The rows that entry number `seq` adds."""
    if after.finished_rounds > before.finished_rounds:
        yield _result(after, entry, first_seq=before.round_step if before.in_play else seq)
    for token_hash, player in before.tokens.items():
        if token_hash not in after.tokens:
            yield ClosedToken(token_hash, before.seats[player], _closure(entry, player))
    for player in before.departed:
        if player not in after.veterans:
            yield FormerPlayer(before.veterans[player], _totals(before, player))


def summary_of(room: Room, last_active: Timestamp, log_bytes: int) -> RoomSummary:
    players = tuple(room.seats.values())
    return RoomSummary(
        room.code, room.game.id, players, room.finished_rounds, last_active, log_bytes, room.title
    )


def _result(room: Room, entry: Entry[Event], first_seq: int) -> RoundResult:
    assert room.round is not None
    listing = replay.listing(room, entry)
    winners = evenings.round_winners(room)
    return RoundResult(
        number=listing.number,
        game=listing.game,
        began_at=room.round.began_at,
        ended_at=listing.ended_at,
        players=listing.players,
        winners=winners or (),
        called_off=winners is None,
        first_seq=first_seq,
        listing=msgspec.json.encode(listing),
    )


def _closure(entry: Entry[Event], player: PlayerId) -> Closure:
    for event in entry.events:
        if isinstance(event, Left) and event.player == player:
            return "removed" if event.removed else "left"
    return "replaced"


def _totals(room: Room, player: PlayerId) -> Totals:
    totals = {}
    for game, state in room.played_games():
        if game.retire and (total := game.retire(state, player)[1]):
            totals[game.id] = msgspec.to_builtins(total)
    return totals
