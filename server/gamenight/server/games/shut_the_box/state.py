"""The state of Shut the Box, as a fold of its events. Nothing here decides anything."""

from typing import Any, TypeAlias

from msgspec import Struct, convert
from msgspec.structs import replace

from gamenight.schemas.base import BotLevel, PlayerId, Timestamp
from gamenight.schemas.shut_the_box import (
    BoxSettings,
    BoxTotal,
    Close,
    Dice,
    LastTurn,
    Levers,
    Roll,
    TurnEnding,
)
from gamenight.server.core.game import Retime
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
from gamenight.server.games.shut_the_box.levers import closes, full_box, rolls, without


class Round(Struct, frozen=True):
    """What outlasts a turn. `to_beat` is the lowest score of those who can still win."""

    settings: BoxSettings
    order: tuple[PlayerId, ...]
    bots: dict[PlayerId, BotLevel]
    scores: dict[PlayerId, int] = {}
    left: tuple[PlayerId, ...] = ()
    to_beat: int | None = None

    @property
    def staying(self) -> list[PlayerId]:
        return [player for player in self.order if player not in self.left]

    def after_turn(self, player: PlayerId, score: int, ending: TurnEnding) -> "Round":
        scored = replace(self, scores={**self.scores, player: score})
        return scored.after_leaving(player) if ending == "left" else scored._ranked()

    def after_leaving(self, player: PlayerId) -> "Round":
        return replace(self, left=(*self.left, player))._ranked()

    def _ranked(self) -> "Round":
        standing = [score for player, score in self.scores.items() if player not in self.left]
        return replace(self, to_beat=min(standing, default=None))


class Unplayed(Struct, frozen=True, tag=True):
    """No round has started yet."""


class BetweenTurns(Struct, frozen=True, tag=True):
    """Nobody has the dice. This never outlasts an entry."""

    round: Round
    last: LastTurn | None


class Rolling(Struct, frozen=True, gc=False, tag=True):
    """The player is to roll, and has been since `since`."""

    round: Round
    player: PlayerId
    open: Levers
    since: Timestamp
    last: LastTurn | None = None

    @property
    def moves(self) -> tuple[Roll, ...]:
        return rolls(self.open)


class Closing(Struct, frozen=True, gc=False, tag=True):
    """The player is to close levers that add up to `dice`."""

    round: Round
    player: PlayerId
    open: Levers
    since: Timestamp
    dice: Dice

    @property
    def moves(self) -> tuple[Close, ...]:
        return closes(self.open, sum(self.dice))


class Over(Struct, frozen=True, tag=True):
    round: Round
    result: Ended
    last: LastTurn | None


Turn: TypeAlias = Rolling | Closing
Phase: TypeAlias = Unplayed | BetweenTurns | Rolling | Closing | Over


class Ledger(Struct, frozen=True):
    """The running totals. Everyone's chips and the pot add up to 0."""

    totals: dict[PlayerId, BoxTotal] = {}
    pot: int = 0
    unlisted_chips: int = 0
    """The chips of retired players."""


class Box(Struct, frozen=True, gc=False):
    """One room's game. `settings` are those of the next round."""

    settings: BoxSettings = BoxSettings()
    ledger: Ledger = Ledger()
    phase: Phase = Unplayed()


def evolve(state: Box, event: BoxEvent, at: Timestamp) -> Box:
    """The state after an event. One that cannot follow this state means a damaged log."""
    settings, ledger, phase = state.settings, state.ledger, state.phase
    match event, phase:
        case Rolled(), Rolling():
            phase = Closing(phase.round, phase.player, phase.open, at, event.dice)
        case Closed(), Closing():
            phase = Rolling(phase.round, phase.player, without(phase.open, event.levers), at)
        case TurnEnded(), Rolling() | Closing():
            phase = _end_turn(phase, event)
        case TurnStarted(), BetweenTurns():
            levers = full_box(phase.round.settings.levers)
            phase = Rolling(phase.round, event.player, levers, at, phase.last)
        case Started(), Unplayed() | Over():
            ledger = _take_stakes(ledger, event)
            phase = BetweenTurns(Round(event.settings, event.order, event.bots), None)
        case Ended(), BetweenTurns() | Rolling() | Closing():
            ledger = _pay_out(ledger, event, phase.round.settings.stake)
            phase = Over(phase.round, event, None if isinstance(phase, Closing) else phase.last)
        case Left(), Rolling() | Closing():
            phase = replace(phase, round=phase.round.after_leaving(event.player))
        case Configured(), Unplayed() | Over():
            settings = event.settings
        case _:
            raise ValueError(f"{event} cannot follow {phase}")
    return Box(settings, ledger, phase)


def renew(state: Box, at: Timestamp) -> Box:
    return retime(state, lambda since: at)


def retime(state: Box, correct: Retime) -> Box:
    assert isinstance(state.phase, Turn)
    return replace(state, phase=replace(state.phase, since=correct(state.phase.since)))


def retire(state: Box, player: PlayerId) -> tuple[Box, BoxTotal | None]:
    totals = dict(state.ledger.totals)
    total = totals.pop(player, None)
    unlisted = state.ledger.unlisted_chips + (total.chips if total else 0)
    return replace(state, ledger=Ledger(totals, state.ledger.pot, unlisted)), total


def reinstate(state: Box, retired: dict[str, Any]) -> Box:
    total, ledger = convert(retired, BoxTotal), state.ledger
    totals = {**ledger.totals, total.player: total}
    return replace(state, ledger=Ledger(totals, ledger.pot, ledger.unlisted_chips - total.chips))


def _end_turn(turn: Turn, event: TurnEnded) -> BetweenTurns:
    dice = turn.dice if isinstance(turn, Closing) else ()
    return BetweenTurns(
        turn.round.after_turn(turn.player, event.score, event.ending),
        LastTurn(turn.player, turn.open, dice, event.ending),
    )


def _take_stakes(ledger: Ledger, event: Started) -> Ledger:
    totals, stake = dict(ledger.totals), event.settings.stake
    for player in event.order:
        total = totals.get(player) or BoxTotal(player, won=0, shut=0, chips=0)
        totals[player] = replace(total, chips=total.chips - stake)
    return replace(ledger, totals=totals, pot=ledger.pot + stake * len(event.order))


def _pay_out(ledger: Ledger, event: Ended, stake: int) -> Ledger:
    totals, pot = dict(ledger.totals), ledger.pot
    for player, gain in event.chips.items():
        total, won = totals[player], player in event.winners
        from_pot = gain + stake  # The gain counts the stake, which is already paid.
        totals[player] = BoxTotal(
            player,
            won=total.won + won,
            shut=total.shut + (won and event.ending == "shut"),
            chips=total.chips + from_pot,
        )
        pot -= from_pot
    return replace(ledger, totals=totals, pot=pot)
