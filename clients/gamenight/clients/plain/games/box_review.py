"""The review of a round of Shut the Box, in sentences."""

from gamenight.clients.games.shut_the_box import costliest
from gamenight.clients.words import Words
from gamenight.schemas.shut_the_box import BoxSummary, Decision, Odds, TurnSummary

_CHANCE = "0.0%"
_POINTS = "0.00"
_SIGNED = "+0.00;-0.00"


def odds_in_words(odds: Odds, to_beat: int | None, words: Words) -> list[str]:
    figures = [
        (words("box.expected-score"), words.number(odds.expected_score, _POINTS)),
        (words("box.shut-chance"), words.number(odds.shut_chance, _CHANCE)),
    ]
    if odds.beat_chance is not None:
        label = words("box.beat-chance", score=to_beat)
        figures.append((label, words.number(odds.beat_chance, _CHANCE)))
    return [f"{label}: {figure}" for label, figure in figures]


def review_of(summary: BoxSummary, words: Words) -> list[str]:
    lines = [line for turn in summary.turns for line in _turn(turn, words)]
    return [words("client.box.forced"), *lines] if lines else []


def _turn(turn: TurnSummary, words: Words) -> list[str]:
    review = turn.review
    lines = [
        words(
            "plain.box.review",
            name=turn.player,
            score=turn.score,
            expected=words.number(review.expected_score, _POINTS),
            luck=words.number(review.luck, _SIGNED),
            skill=words.number(review.skill, _SIGNED),
        )
    ]
    expected = [words.number(odds.expected_score) for odds in review.odds]
    details = [words("plain.box.odds-by-move", scores="; ".join(expected))]
    details += [_decision(decision, words) for decision in review.decisions]
    if worst := costliest(review):
        details.append(f"{words('box.costliest')}: {_decision(worst, words)}")
    else:
        details.append(words("box.no-mistakes"))
    return lines + [f"  {line}" for line in details]


def _decision(decision: Decision, words: Words) -> str:
    key = "plain.box.after-roll" if decision.dice else "plain.box.before-roll"
    played = words.command(decision.chosen.move)
    parts = [words(key, move=decision.move, open=decision.open, dice=decision.dice, played=played)]
    if not decision.mistake:
        return f"{parts[0]} {words('plain.box.sound')}"
    best, cost = words.command(decision.best.move), words.number(decision.cost, _POINTS)
    parts.append(words("plain.box.mistake", best=best, cost=cost))
    if decision.chance_cost:
        chance = words.number(decision.chance_cost, _CHANCE)
        parts.append(words("plain.box.chance-cost", chance=chance))
    return " ".join(parts)
