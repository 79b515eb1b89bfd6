"""Finished rounds, told again through the same projection that showed them live."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from gamenight.schemas.base import Hand, PlayerId
from gamenight.schemas.replay import EXPORT_VERSION, Frame, Replay, RoundListing
from gamenight.server.core import evenings, projection
from gamenight.server.core.change import change_by
from gamenight.server.core.entry import Entry
from gamenight.server.core.game import AnyGame, Event, Work
from gamenight.server.core.hiding import masked_event, masked_room
from gamenight.server.core.room import ROOM_EVENTS, Room


def listing(room: Room, ending: Entry[Event]) -> RoundListing:
    """The round that an entry has just ended, in brief."""
    assert room.round is not None
    return RoundListing(
        number=room.round.number,
        game=room.game.id,
        players=tuple(room.round.players.values()),
        ended_at=ending.at,
        result=room.game.views.notices(room.state, ending.events[-1])[-1],
    )


def replay(
    room: Room, first_seq: int, entries: Sequence[Entry[Event]], hidden: Mapping[PlayerId, str]
) -> Work[Replay]:
    """The replay of a round, from the room as it stood before the round and from its entries.

    `hidden` has the labels of all who have been hidden, even long after the round.
    """
    if hidden:
        room = masked_room(room, hidden)
        entries = [_masked(entry, room.game, hidden) for entry in entries]
    frames, talk = [], []
    held: dict[PlayerId, Hand] = {}
    for seq, entry in enumerate(entries, first_seq):
        change = change_by(room, entry, seq)
        room, game = change.room, change.room.game
        if room.talk and room.talk[-1].seq == seq:
            talk.append(room.talk[-1])
        yield
        if all(type(event) in ROOM_EVENTS for event in entry.events):
            continue
        yield from room.preparation() or ()
        changed = {p: hand for p, hand in _hands(room).items() if hand != held.get(p)}
        held |= changed
        frames.append(Frame(entry.at, game.views.table(room.state), change.notices, changed))
    assert room.round is not None
    assert not room.in_play, "a round in play is still secret"
    players = room.round.players
    events = [e for entry in entries for e in entry.events if type(e) not in ROOM_EVENTS]
    names = {player.id: player.name for player in players.values()}
    return Replay(
        version=EXPORT_VERSION,
        room=room.code,
        number=room.round.number,
        game=game.id,
        players=tuple(players.values()),
        setup=game.views.setup(room.state),
        frames=tuple(frames),
        summary=(yield from game.summarise(room.state, events, names)),
        talk=tuple(talk),
        evening=None if evenings.round_winners(room) is None else room.evenings,
    )


def _masked(entry: Entry[Event], game: AnyGame, hidden: Mapping[PlayerId, str]) -> Entry[Event]:
    return replace(entry, events=tuple(masked_event(event, game, hidden) for event in entry.events))


def _hands(room: Room) -> dict[PlayerId, Hand]:
    return {player: hand for player in room.seats if (hand := projection.private(room, player)[0])}
