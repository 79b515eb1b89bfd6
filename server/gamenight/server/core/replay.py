"""Finished rounds, told again through the same projection that showed them live."""

from collections.abc import Sequence

from msgspec import Struct

from gamenight.schemas.base import Hand, PlayerId, Timestamp
from gamenight.schemas.replay import EXPORT_VERSION, Frame, Replay, RoundListing
from gamenight.server.core import projection
from gamenight.server.core.change import change_by
from gamenight.server.core.entry import Entry
from gamenight.server.core.game import Event, Work
from gamenight.server.core.room import ROOM_EVENTS, Room


class FinishedRound(Struct, frozen=True):
    """A bookmark in the log, so that replaying one round costs nothing for those before it."""

    before: Room
    first_seq: int
    after: Room
    ending: Event
    ended_at: Timestamp


def listing(finished: FinishedRound) -> RoundListing:
    room = finished.after
    assert room.round is not None
    return RoundListing(
        number=room.round.number,
        game=room.game.id,
        players=tuple(room.round.players.values()),
        ended_at=finished.ended_at,
        result=room.game.views.notices(room.state, finished.ending)[-1],
    )


def replay(finished: FinishedRound, entries: Sequence[Entry[Event]]) -> Work[Replay]:
    """The replay of a round, from its own entries."""
    room, game = finished.after, finished.after.game
    assert room.round is not None
    players = room.round.players
    frames = yield from _frames(finished, entries)
    events = [e for entry in entries for e in entry.events if type(e) not in ROOM_EVENTS]
    names = {player.id: player.name for player in players.values()}
    return Replay(
        version=EXPORT_VERSION,
        room=room.code,
        number=room.round.number,
        game=game.id,
        players=tuple(players.values()),
        setup=game.views.setup(room.state),
        frames=frames,
        summary=(yield from game.summarise(room.state, events, names)),
    )


def _frames(finished: FinishedRound, entries: Sequence[Entry[Event]]) -> Work[tuple[Frame, ...]]:
    room = finished.before
    frames = []
    held: dict[PlayerId, Hand] = {}
    for seq, entry in enumerate(entries, finished.first_seq):
        change = change_by(room, entry, seq)
        room = change.room
        if all(type(event) in ROOM_EVENTS for event in entry.events):
            continue
        yield from room.preparation() or [None]
        changed = {p: hand for p, hand in _hands(room).items() if hand != held.get(p)}
        held |= changed
        frames.append(Frame(entry.at, room.game.views.table(room.state), change.notices, changed))
    return tuple(frames)


def _hands(room: Room) -> dict[PlayerId, Hand]:
    return {player: hand for player in room.seats if (hand := projection.private(room, player)[0])}
