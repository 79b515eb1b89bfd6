"""The review of a round of Shut the Box, in sentences."""

from functools import partial

from gamenight.clients.games.box_review import (
    CHANCE,
    costliest,
    course,
    defence,
    is_cut_short,
    is_mistake,
    loss_of,
    points,
    shares,
)
from gamenight.clients.words import Words
from gamenight.schemas.shut_the_box import BoxSummary, Decision, Odds, TurnSummary

_points = partial(points, pattern="0.00", spelt=True)


def odds_in_words(odds: Odds, to_beat: int | None, words: Words) -> list[str]:
    figures = [
        (words("box.expected-score"), _points(odds.expected_score, words)),
        (words("box.shut-chance"), words.number(odds.shut_chance, CHANCE)),
    ]
    if odds.beat_chance is not None:
        label = words("box.beat-chance", score=to_beat)
        figures.append((label, words.number(odds.beat_chance, CHANCE)))
    return [f"{label}: {figure}" for label, figure in figures]


def review_of(summary: BoxSummary, words: Words) -> list[str]:
    lines = [line for turn in summary.turns for line in _turn(turn, words)]
    return [words("client.box.forced"), words("box.luck-and-skill"), *lines] if lines else []


def _turn(turn: TurnSummary, words: Words) -> list[str]:
    review = turn.review
    opening, *details = _outcome(turn, words)
    expected = [points(odds.expected_score, words, spelt=True) for odds in course(turn)]
    details.append(words("plain.box.odds-by-move", scores="; ".join(expected)))
    details += [_decision(decision, words) for decision in review.decisions]
    if worst := costliest(review):
        details.append(f"{words('box.costliest')}: {_decision(worst, words)}")
    elif not is_cut_short(turn):
        details.append(words("box.no-mistakes"))
    return [opening, *(f"  {line}" for line in details)]


def _outcome(turn: TurnSummary, words: Words) -> list[str]:
    """The score beside the expected one, and what made the difference."""
    about = {"name": turn.player, "expected": _points(turn.review.expected_score, words)}
    parts = {key: _points(share, words, signed=True) for key, share in shares(turn).items()}
    if not is_cut_short(turn):
        luck, skill = parts["box.luck"], parts["box.skill"]
        return [words("plain.box.review", **about, score=turn.score, luck=luck, skill=skill)]
    figures = [f"{words(key)}: {figure}." for key, figure in parts.items()]
    ending = words("box.cut-short", ending=turn.ending, score=turn.score)
    return [words("plain.box.cut-review", **about), " ".join([ending, *figures])]


def _decision(decision: Decision, words: Words) -> str:
    key = "plain.box.after-roll" if decision.dice else "plain.box.before-roll"
    played = words.command(decision.chosen.move)
    parts = [words(key, move=decision.move, open=decision.open, dice=decision.dice, played=played)]
    if decision.chosen.best:
        return f"{parts[0]} {words('plain.box.sound')}"
    if not is_mistake(decision):
        return f"{parts[0]} {defence(decision, words)}."
    loss, best = loss_of(decision), words.command(decision.best.move)
    verdict = "plain.box.mistake" if loss.points else "plain.box.mistake-in-chance"
    parts.append(words(verdict, best=best, cost=_points(loss.points, words)))
    if loss.chance:
        parts.append(words("plain.box.chance-cost", chance=words.number(loss.chance, CHANCE)))
    return " ".join(parts)
