"""The rules of a room: who may send which command when. Moves are passed on to the game."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import asdict, replace

from gamenight.schemas.base import Command, PlayerId, Settings, Timestamp
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.room import (
    AddBot,
    ApproveClaim,
    CallOff,
    ChooseGame,
    Configure,
    EndEvening,
    GiveSeat,
    HandOver,
    HaveLooked,
    Hide,
    Leave,
    Lock,
    RefuseClaim,
    Remove,
    Rename,
    Reorder,
    RoomCommand,
    Say,
    SetChat,
    SetGoal,
    SetTitle,
    ShareDevice,
    SitOut,
    Skip,
    Start,
    StartWithoutAway,
    TakeOver,
)
from gamenight.server.core import absence, claims, evenings, hiding, seating, talk
from gamenight.server.core.attendance import Attendance
from gamenight.server.core.events import (
    ChatSet,
    DeviceShared,
    Left,
    LockSet,
    Looked,
    LookingBegan,
    LookingEnded,
    RoundStarted,
    SatOut,
)
from gamenight.server.core.game import Context, Event
from gamenight.server.core.room import Room


def decide(
    room: Room,
    actor: PlayerId,
    command: Command,
    step: int,
    attendance: Attendance,
    now: Timestamp,
    random: Random,
) -> Sequence[Event]:
    """The events that a seated player's command causes, or a `Refusal`."""
    # A late tap must not land on the next move, and nothing may land on the next round.
    answers_a_move = room.in_play and not command.any_time
    is_late = step < room.round_step or (answers_a_move and step < room.move_step)
    if is_late and not command.outlasts_round:
        raise Refusal(ErrorCode.STALE)
    if actor in room.hidden and getattr(command, "text", None):
        command = replace(command, text=room.hidden[actor])
    context = Context(actor, actor == room.host, (), now, random)
    if isinstance(command, RoomCommand):
        return _room_command(room, actor, command, attendance, context)
    if not room.in_play:
        _require_game_control(room, command, context)
    elif not (context.is_host or room.is_playing(actor)):
        raise Refusal(ErrorCode.NOT_IN_ROUND)
    elif room.looking:
        raise Refusal(ErrorCode.STILL_LOOKING)
    return room.game.rules.decide(room.state, command, context)


def _room_command(
    room: Room, actor: PlayerId, command: RoomCommand, attendance: Attendance, context: Context
) -> Sequence[Event]:
    match command:
        case Leave():
            return _leave(room, Left(actor), context)
        case TakeOver():
            return [seating.take_over(room, actor, attendance)]
        case Rename(name):
            return [seating.rename(room, actor, name)]
        case SitOut():
            return [absence.sit_out(room, actor, command, attendance)]
        case Say(text):
            return [talk.say(room, actor, text, context.now)]
        case ApproveClaim() | RefuseClaim():
            return claims.answer(room, actor, command, attendance)
        case ShareDevice(shared):
            return [DeviceShared(actor, shared)]
        case HaveLooked():
            return _have_looked(room, actor)
        case _ if context.is_host:
            return _host_command(room, command, attendance, context)
        case _:
            raise Refusal(ErrorCode.NOT_HOST)


def _have_looked(room: Room, player: PlayerId) -> Sequence[Event]:
    if not (room.looking and player in room.looking.players):
        raise Refusal(ErrorCode.STALE)
    is_last = room.looking.players == (player,)
    return [Looked(player), LookingEnded()] if is_last else [Looked(player)]


def _require_game_control(room: Room, command: Command, context: Context) -> None:
    """Between rounds, a game takes only the commands that it offers to the host."""
    if type(command) not in map(type, room.game.views.controls(room.state)):
        raise Refusal(ErrorCode.NO_ROUND)
    if not context.is_host:
        raise Refusal(ErrorCode.NOT_HOST)


def _host_command(
    room: Room, command: RoomCommand, attendance: Attendance, context: Context
) -> Sequence[Event]:
    match command:
        case Lock(locked):
            return [LockSet(locked)]
        case HandOver(player):
            return [seating.hand_over(room, player)]
        case Remove(player):
            return _leave(room, seating.remove(room, player), context)
        case Hide(player):
            return [hiding.hide(room, player)]
        case SetChat(on):
            return [ChatSet(on)]
        case Skip(player) if room.in_play:
            absence.require_skippable(room, player, attendance)
            return _ask_game(room, command, context)
        case CallOff() if room.in_play:
            return _ask_game(room, command, context)
        case CallOff() | Skip():
            raise Refusal(ErrorCode.NO_ROUND)
        case _ if room.in_play:
            raise Refusal(ErrorCode.ROUND_IN_PLAY)
        case _:
            return _between_rounds(room, command, attendance, context)


def _between_rounds(
    room: Room, command: RoomCommand, attendance: Attendance, context: Context
) -> Sequence[Event]:
    match command:
        case Start():
            return _start(room, (), attendance, context)
        case StartWithoutAway():
            return _start(room, absence.away_but_ready(room, attendance), attendance, context)
        case ChooseGame(game):
            return [seating.choose_game(room, game)]
        case Configure():
            return _ask_game(room, Configure(_new_settings(room, command)), context)
        case Reorder(order):
            return [seating.reorder(room, order)]
        case AddBot(level):
            return [seating.seat_bot(room, level)]
        case GiveSeat(player, newcomer):
            return [seating.give_seat(room, player, newcomer, attendance)]
        case SetTitle(text) if room.host:
            return [evenings.set_title(room.host, text)]
        case SetGoal(goal):
            return [evenings.set_goal(room, goal, context.now)]
        case EndEvening():
            return [evenings.close(room, context.now)]
        case _:
            raise Refusal(ErrorCode.NOT_OFFERED)


def _start(
    room: Room, without: Sequence[PlayerId], attendance: Attendance, context: Context
) -> Sequence[Event]:
    players = tuple(player for player in room.ready_players() if player.id not in without)
    if len(players) < room.players_needed:
        raise Refusal(ErrorCode.TOO_FEW_PLAYERS, least=room.players_needed)
    dealt_in = tuple(player.id for player in players)
    sharing = tuple(p for p in dealt_in if p in room.sharing and p not in attendance.away)
    return [
        *(SatOut(player, out=True, until_back=True) for player in without),
        RoundStarted(room.finished_rounds + 1, dealt_in),
        *_ask_game(room, Start(), replace(context, players=players)),
        *([LookingBegan(sharing)] if sharing and room.game.hold else []),
    ]


def _leave(room: Room, left: Left, context: Context) -> Sequence[Event]:
    if not room.is_playing(left.player):
        return [left]
    as_leaver = replace(context, actor=left.player, is_host=False)
    return [left, *_ask_game(room, Leave(), as_leaver)]


def _new_settings(room: Room, command: Configure) -> Settings:
    present = room.game.views.lobby(room.state).settings
    if type(command.settings) is not type(present):
        raise Refusal(ErrorCode.NOT_OFFERED)
    kept = {name: value for name, value in asdict(present).items() if name in command.keep}
    return replace(command.settings, **kept)


def _ask_game(room: Room, command: Command, context: Context) -> Sequence[Event]:
    return room.game.rules.decide(room.state, command, context)
