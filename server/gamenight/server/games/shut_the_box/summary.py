"""A finished round, turn by turn, with players by name and a review of each turn."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from gamenight.schemas.base import PlayerId
from gamenight.schemas.shut_the_box import BoxSummary, TurnSummary
from gamenight.server.core.game import Work
from gamenight.server.games.shut_the_box.events import (
    BoxEvent,
    Closed,
    Ended,
    Rolled,
    TurnEnded,
    TurnStarted,
)
from gamenight.server.games.shut_the_box.levers import score
from gamenight.server.games.shut_the_box.review import Move, PlayedTurn, review
from gamenight.server.games.shut_the_box.state import Box, Closing, Over, Rolling, evolve


def summarise(
    state: Box, events: Sequence[BoxEvent], names: Mapping[PlayerId, str]
) -> Work[BoxSummary]:
    assert isinstance(state.phase, Over)
    settings, result = state.phase.round.settings, state.phase.result
    turns = []
    for turn in played_turns(events):
        reviewed = yield from review(turn)
        turns.append(
            TurnSummary(names[turn.start.player], turn.score, turn.ending, turn.in_brief, reviewed)
        )
    return BoxSummary(
        levers=settings.levers,
        scoring=settings.scoring,
        ending=result.ending,
        winners=tuple(names[player] for player in result.winners),
        chips={names[player]: gain for player, gain in result.chips.items()},
        turns=tuple(turns),
    )


def played_turns(events: Sequence[BoxEvent]) -> Iterator[PlayedTurn]:
    """Play a round's events again, and note how each turn stood before each of its moves."""
    state = Box()
    moves: list[Move] = []
    for event in events:
        before, state = state.phase, evolve(state, event, at=0)
        match event, before:
            case TurnStarted(), _:
                assert isinstance(state.phase, Rolling)
                start, moves = state.phase, []
            case Rolled(), Rolling():
                moves.append(Move(before, event.dice))
            case Closed(), Closing():
                moves[-1] = replace(moves[-1], closing=before, closed=event.levers)
            case TurnEnded(), _:
                yield PlayedTurn(start, moves, event.score, event.ending)
            case Ended(), Rolling() | Closing():
                standing = score(before.open, before.round.settings.scoring)
                yield PlayedTurn(start, moves, standing, "called-off")
            case _:
                pass
