"""What everyone sees of Shut the Box. The game has no secrets, so nobody has a hand."""

from gamenight.schemas.base import Command, Notice, PlayerId
from gamenight.schemas.shut_the_box import (
    BoxLobby,
    BoxOver,
    BoxPlaying,
    BoxResult,
    BoxSetup,
    DiceRolled,
    LeversClosed,
    TurnBegan,
    TurnOver,
)
from gamenight.server.games.shut_the_box import advice, rules
from gamenight.server.games.shut_the_box.events import (
    BoxEvent,
    Closed,
    Ended,
    Rolled,
    TurnEnded,
    TurnStarted,
)
from gamenight.server.games.shut_the_box.state import (
    BetweenTurns,
    Box,
    Closing,
    Over,
    Rolling,
    Turn,
    Unplayed,
)


def lobby(state: Box) -> BoxLobby:
    ledger = state.ledger
    return BoxLobby(
        state.settings, tuple(ledger.totals.values()), ledger.pot, ledger.unlisted_chips
    )


def controls(state: Box) -> tuple[Command, ...]:
    return ()


def setup(state: Box) -> BoxSetup:
    assert not isinstance(state.phase, Unplayed)
    return BoxSetup(state.phase.round.settings, state.phase.round.order)


def table(state: Box) -> BoxPlaying | BoxOver:
    phase = state.phase
    if isinstance(phase, Turn):
        return _playing(state, phase)
    assert isinstance(phase, Over)
    return BoxOver(
        ending=phase.result.ending,
        winners=phase.result.winners,
        scores=phase.round.scores,
        chips=phase.result.chips,
        last=phase.last,
        left=phase.round.left,
    )


def _playing(state: Box, turn: Turn) -> BoxPlaying:
    round, due = turn.round, rules.deadline(state)
    return BoxPlaying(
        player=turn.player,
        open=turn.open,
        dice=turn.dice if isinstance(turn, Closing) else (),
        scores=round.scores,
        to_beat=round.to_beat,
        last=turn.last if isinstance(turn, Rolling) else None,
        left=round.left,
        deadline=due.at if due and due.bot is None else None,  # A bot's pause is no countdown.
        hints=advice.hints(turn) if round.settings.hints else (),
    )


def hand(state: Box, player: PlayerId) -> None:
    return None


def actions(state: Box, player: PlayerId, is_host: bool) -> tuple[Command, ...]:
    turn = state.phase
    return turn.moves if isinstance(turn, Turn) and turn.player == player else ()


def notices(state: Box, event: BoxEvent) -> tuple[Notice, ...]:
    match event, state.phase:
        case Rolled(), Closing() as turn:
            return (DiceRolled(turn.player, event.dice),)
        case Closed(), Rolling() as turn:
            return (LeversClosed(turn.player, event.levers),)
        case TurnEnded(), BetweenTurns(last=last) if last:
            return (TurnOver(last.player, event.score, event.ending),)
        case TurnStarted(), _:
            return (TurnBegan(event.player),)
        case Ended(), _:
            return (BoxResult(event.ending, event.winners),)
        case _:  # The room itself tells of settings, new rounds and those who leave.
            return ()
