"""The rules of Shut the Box, in the order that a round meets them."""

from random import Random

from gamenight.schemas.base import Command, PlayerId
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.room import CallOff, Configure, Leave, Player, Skip, Start
from gamenight.schemas.shut_the_box import BoxError, BoxSettings, Close, Levers, Roll, TurnEnding
from gamenight.server.core.circle import clockwise_from
from gamenight.server.core.game import Context, Deadline, TimeUp
from gamenight.server.games.shut_the_box.events import (
    BoxEvent,
    Closed,
    Configured,
    Ended,
    Left,
    Rolled,
    Started,
    TurnEnded,
    TurnStarted,
)
from gamenight.server.games.shut_the_box.levers import THROWS, closes, score
from gamenight.server.games.shut_the_box.state import Box, Closing, Over, Rolling, Round, Turn

BOT_PAUSE_MS = 1200
"""How long a seated bot waits before each move, so that people can follow it."""


def decide(state: Box, command: Command, context: Context) -> list[BoxEvent]:
    phase = state.phase
    if isinstance(phase, Turn):
        return _during_turn(phase, state.ledger.pot, command, context)
    match command:
        case Configure(BoxSettings() as settings):
            return [Configured(settings)]
        case Start():
            return _start(state, context.players)
        case _:
            raise Refusal(ErrorCode.NOT_OFFERED)


def _start(state: Box, players: tuple[Player, ...]) -> list[BoxEvent]:
    seats = [player.id for player in players]
    starter = _next_starter(state.phase.round, seats) if isinstance(state.phase, Over) else seats[0]
    bots = {player.id: player.bot for player in players if player.bot}
    return [Started(state.settings, clockwise_from(starter, seats), bots), TurnStarted(starter)]


def _next_starter(last_round: Round, seats: list[PlayerId]) -> PlayerId:
    """One seat clockwise from the last starter, or if they left, the next player still seated."""
    last_starter = last_round.order[0]
    if last_starter in seats:
        return seats[(seats.index(last_starter) + 1) % len(seats)]
    return next((player for player in last_round.order if player in seats), seats[0])


def _during_turn(turn: Turn, pot: int, command: Command, context: Context) -> list[BoxEvent]:
    actor = context.actor
    match command:
        case Roll() | Close() if actor != turn.player:
            raise Refusal(ErrorCode.NOT_YOUR_TURN)
        case Roll():
            return _roll(turn, pot, command, context.random)
        case Close():
            return _close(turn, pot, tuple(sorted(command.levers)))
        case TimeUp() | Skip():
            return _end_turn(turn, pot, turn.open, "timed-out")
        case Leave() if actor == turn.player:
            return _end_turn(turn, pot, turn.open, "left")
        case Leave() if actor is not None:
            return [Left(actor)]
        case CallOff():
            return [Ended("called-off", (), dict.fromkeys(turn.round.order, 0))]
        case _:
            raise Refusal(ErrorCode.NOT_OFFERED)


def _roll(turn: Turn, pot: int, roll: Roll, random: Random) -> list[BoxEvent]:
    """A roll that can be played must be played. One that cannot ends the turn."""
    if not isinstance(turn, Rolling):
        raise Refusal(BoxError.CLOSE_FIRST)
    if roll not in turn.moves:
        raise Refusal(BoxError.TWO_DICE)
    dice = random.choice(THROWS[roll.dice])
    if closes(turn.open, sum(dice)):
        return [Rolled(dice)]
    return [Rolled(dice), *_end_turn(turn, pot, turn.open, "stuck")]


def _close(turn: Turn, pot: int, levers: Levers) -> list[BoxEvent]:
    """Any set of open levers that adds up to the roll. Closing the last one shuts the box."""
    if not isinstance(turn, Closing):
        raise Refusal(BoxError.ROLL_FIRST)
    if len(set(levers).intersection(turn.open)) != len(levers):
        raise Refusal(BoxError.NOT_OPEN)
    if sum(levers) != sum(turn.dice):
        raise Refusal(BoxError.WRONG_SUM, sum=sum(levers), total=sum(turn.dice))
    if levers == turn.open:
        return [Closed(levers), *_end_turn(turn, pot, (), "shut")]
    return [Closed(levers)]


def _end_turn(turn: Turn, pot: int, open_levers: Levers, ending: TurnEnding) -> list[BoxEvent]:
    """Score the open levers. Shutting the box wins at once; otherwise everyone gets a turn."""
    ended = TurnEnded(score(open_levers, turn.round.settings.scoring), ending)
    round = turn.round.after_turn(turn.player, ended.score, ending)
    if ending == "shut":
        return [ended, _box_shut(round, pot, turn.player)]
    waiting = [player for player in round.staying if player not in round.scores]
    return [ended, TurnStarted(waiting[0]) if waiting else _lowest_wins(round, pot)]


def _box_shut(round: Round, pot: int, winner: PlayerId) -> Ended:
    """The winner takes the pot, and a second stake from each other player who stayed."""
    stake = round.settings.stake
    chips = dict.fromkeys(round.order, -stake)
    for player in round.staying:
        chips[player] -= stake
        chips[winner] += stake
    chips[winner] += pot
    return Ended("shut", (winner,), chips)


def _lowest_wins(round: Round, pot: int) -> Ended:
    """Equal lowest scores split the pot. Chips that do not divide stay in it."""
    winners = tuple(player for player in round.staying if round.scores[player] == round.to_beat)
    chips = dict.fromkeys(round.order, -round.settings.stake)
    for winner in winners:
        chips[winner] += pot // len(winners)
    return Ended("lowest" if winners else "deserted", winners, chips)


def awaited(state: Box) -> PlayerId | None:
    return state.phase.player if isinstance(state.phase, Turn) else None


def deadline(state: Box) -> Deadline | None:
    """A bot moves after its pause. A person has `move_seconds` for each move, if that is set."""
    turn = state.phase
    if not isinstance(turn, Turn):
        return None
    if turn.player in turn.round.bots:
        return Deadline(turn.since + BOT_PAUSE_MS, bot=turn.player)
    seconds = turn.round.settings.move_seconds
    return Deadline(turn.since + seconds * 1000, player=turn.player) if seconds else None
