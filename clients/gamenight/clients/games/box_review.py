"""A turn's review as both terminal clients present it. The server does the judging."""

from math import isclose
from typing import NamedTuple

from babel.numbers import format_compact_decimal

from gamenight.clients.words import Words
from gamenight.schemas.shut_the_box import Decision, Odds, Review, TurnSummary

CHANCE = "0.0%"
_THOUSAND = 1_000
_MILLION = 1_000_000


class Loss(NamedTuple):
    """What a move gave away against the move that is shown beside it as best."""

    points: float
    chance: float


def loss_of(decision: Decision) -> Loss:
    """Not `decision.cost`, which is measured against the move that expects fewest points."""
    points = decision.chosen.odds.expected_score - decision.best.odds.expected_score
    return Loss(max(points, 0), decision.chance_cost or 0)


def is_mistake(decision: Decision) -> bool:
    """An export of release 1.0 excuses any move once the score to beat is beaten either way.

    That is so if the best move is sure to beat it, and is also the one that expects fewest points.
    """
    is_lowest = isclose(loss_of(decision).points, decision.cost, abs_tol=1e-9)
    is_beaten_anyway = decision.best.odds.beat_chance == 1 and is_lowest
    return decision.mistake or (is_beaten_anyway and not decision.chosen.best)


def costliest(review: Review) -> Decision | None:
    """With a score to beat, what counts first is the chance of beating it."""
    mistakes = filter(is_mistake, review.decisions)
    return max(
        mistakes, key=lambda each: (loss_of(each).chance, loss_of(each).points), default=None
    )


def is_cut_short(turn: TurnSummary) -> bool:
    return turn.ending not in ("stuck", "shut")


def shares(turn: TurnSummary) -> dict[str, float]:
    """What took the score from the expected one, by each share's key in the catalogue.

    An export of release 1.0 counts what was left unplayed as luck or skill, and so shows neither.
    """
    review = turn.review
    if cut := review.cut_short:
        return {"box.luck": cut.luck, "box.skill": cut.skill, "box.unplayed": cut.unplayed}
    return {} if is_cut_short(turn) else {"box.luck": review.luck, "box.skill": review.skill}


def course(turn: TurnSummary) -> tuple[Odds, ...]:
    """The odds from the full box to the final score, also where the turn stopped between rolls."""
    review = turn.review
    if not is_cut_short(turn) or (turn.moves and not turn.moves[-1].closed):
        return review.odds
    beaten = None if review.to_beat is None else float(turn.score < review.to_beat)
    return (*review.odds, Odds(0, turn.score, beaten))


def defence(decision: Decision, words: Words) -> str:
    """Why a move that was not the best is no mistake either."""
    return words("box.sound", aim="round" if decision.cost else "lowest")


def points(
    value: float, words: Words, pattern: str = "0.0", *, signed: bool = False, spelt: bool = False
) -> str:
    """An estimate in points. Digit scores run to 15 figures, so large ones are rounded.

    That gives "14.2B", or "14.2 billion" if it is to be `spelt` out.
    """
    size = abs(value)
    if _MILLION <= size < _MILLION**3:
        locale = words.language.replace("-", "_")
        figure = format_compact_decimal(
            size, format_type="long" if spelt else "short", locale=locale, fraction_digits=1
        )
    else:
        figure = words.number(size, "#,##0" if size >= _THOUSAND else pattern)
    if figure == words.number(0, pattern):
        return figure
    return ("-" if value < 0 else "+" if signed else "") + figure
