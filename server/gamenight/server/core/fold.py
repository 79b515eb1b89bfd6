"""How each event changes a room. `evolve` is the only thing that does."""

from typing import cast

from msgspec.structs import replace

from gamenight.schemas.base import PlayerId, Timestamp
from gamenight.schemas.protocol import Looking
from gamenight.server.core import evenings, hiding, talk
from gamenight.server.core.events import (
    ChatSet,
    ClaimEvent,
    ClockSetBack,
    ClockSetForward,
    EveningClosed,
    EveningEvent,
    GameChosen,
    GoalSet,
    Hidden,
    HostSet,
    LockSet,
    Looked,
    LookingBegan,
    LookingEnded,
    RoomEvent,
    RoundEvent,
    RoundStarted,
    Said,
    SeatEvent,
    TimeRenewed,
    Titled,
)
from gamenight.server.core.fold_seats import evolve_claims, evolve_seats
from gamenight.server.core.game import Ending, Event, Retime, Speech
from gamenight.server.core.room import ROOM_EVENTS, Room, Round, SetBack

LOOK_MS = 15_000
"""The longest that a round waits for each card on a shared device."""


def evolve(room: Room, event: Event, seq: int, at: Timestamp) -> Room:
    """The room after one event of entry number `seq`."""
    if type(event) in ROOM_EVENTS:
        return _evolve_room(room, cast("RoomEvent", event), seq, at)
    state = room.game.evolve(room.state, event, at)
    if isinstance(event, Ending):
        return evenings.with_round_ended(_end_round(replace(room, state=state), seq), at)
    if room.game.speech and (speech := room.game.speech(event)):
        room = replace(room, talk=talk.with_line(room, speech, seq, at))
    if event.notice_only:
        return replace(room, state=state)
    return replace(room, state=state, moved_at=at, move_step=room.move_step if event.aside else seq)


def _evolve_room(room: Room, event: RoomEvent, seq: int, at: Timestamp) -> Room:
    if isinstance(event, SeatEvent):
        return evolve_seats(room, event)
    if isinstance(event, ClaimEvent):
        return evolve_claims(room, event, at)
    if isinstance(event, EveningEvent):
        return _evolve_evening(room, event)
    match event:
        case HostSet(player):
            return replace(room, host=player)
        case LockSet(locked):
            return replace(room, locked=locked)
        case GameChosen(game_id):
            game = room.games[game_id]
            shelved = {played.id: state for played, state in room.played_games()}
            state, lines = shelved.pop(game_id, game.initial), talk.in_view(room.talk, None)
            return replace(room, game=game, state=state, shelved=shelved, round=None, talk=lines)
        case Said(player, text):
            return replace(room, talk=talk.with_line(room, Speech(player, text), seq, at))
        case ChatSet(on):
            return replace(room, chat_is_off=not on)
        case Hidden(player, label):
            return hiding.with_hidden(room, player, label)
        case ClockSetBack(was):
            return _set_clock_back(room, was, at)
        case ClockSetForward():
            return _set_clock_forward(room, at)
        case _:
            return _evolve_round(room, event, seq, at)


def _evolve_evening(room: Room, event: EveningEvent) -> Room:
    match event:
        case Titled(player, text):
            return replace(room, title=text, titled_by=player)
        case GoalSet(goal):
            return replace(room, goal=goal)
        case EveningClosed():
            return evenings.with_evening_closed(room)


def _evolve_round(room: Room, event: RoundEvent, seq: int, at: Timestamp) -> Room:
    match event:
        case RoundStarted(number, players):
            return _start_round(evenings.with_round_begun(room, at), number, players, seq, at)
        case TimeRenewed(player):
            assert room.game.renew
            state = room.game.renew(room.state, at)
            return replace(room, state=state, renewed=(room.move_step, player))
        case LookingBegan(players):
            assert room.game.hold
            looking = Looking(players, until=at + LOOK_MS * len(players))
            return replace(room, state=room.game.hold(room.state, True, at), looking=looking)
        case Looked(player):
            assert room.looking
            players = tuple(other for other in room.looking.players if other != player)
            until = min(room.looking.until, at + LOOK_MS * len(players))
            return replace(room, looking=Looking(players, until))
        case LookingEnded():
            assert room.game.hold
            state = room.game.hold(room.state, False, at)
            return replace(room, state=state, looking=None, moved_at=at)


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
        talk=talk.in_view(room.talk, number),
    )


def _end_round(room: Room, seq: int) -> Room:
    return replace(
        room,
        in_play=False,
        finished_rounds=room.finished_rounds + 1,
        round_step=seq,
        looking=None,
        set_back=None,
        claims={n: replace(claim, holds_time=False) for n, claim in room.claims.items()},
    )


def _set_clock_back(room: Room, was: Timestamp, now: Timestamp) -> Room:
    """Times that lie in the future were read off the wrong clock. The others stay as they are."""
    retimed = _retime(room, lambda time: time - (was - now) if time > now else time, now)
    return replace(retimed, set_back=SetBack(was, now))


def _set_clock_forward(room: Room, now: Timestamp) -> Room:
    assert room.set_back
    shift = room.set_back.was - room.set_back.at
    return replace(_retime(room, lambda time: min(time + shift, now), now), set_back=None)


def _retime(room: Room, retime: Retime, now: Timestamp) -> Room:
    claims = {
        number: replace(claim, opened_at=retime(claim.opened_at), since=retime(claim.since))
        for number, claim in room.claims.items()
    }
    if not (room.in_play and room.round):
        return replace(room, claims=claims)
    if looking := room.looking:
        looking = replace(looking, until=now + LOOK_MS * len(looking.players))
    return replace(
        room,
        state=room.game.retime(room.state, retime) if room.game.retime else room.state,
        round=replace(room.round, began_at=retime(room.round.began_at)),
        moved_at=retime(room.moved_at),
        claims=claims,
        looking=looking,
    )
