"""A cue-card round, answer by answer, as the expert bots would have weighed it."""

from collections.abc import Mapping, Sequence

from gamenight.schemas.base import PlayerId, Term
from gamenight.schemas.kenneth import Belief, CueCard, KennethReview, ReviewedAnswer
from gamenight.server.core.game import Work
from gamenight.server.games.kenneth.bots.deduction import Evidence, Scene, heard_in
from gamenight.server.games.kenneth.bots.knowledge import is_known, odds
from gamenight.server.games.kenneth.state import Revealed

LEAST_TO_NAME = 0.1
"""An answer that raised a chance by less than this gave nothing away."""


def has_review(round: Revealed) -> bool:
    is_answered = any(cue.answer is not None for cue in round.cues)
    return is_answered and all(is_known(place.text) for place in round.locations)


def review(
    round: Revealed, cards: Sequence[CueCard], names: Mapping[PlayerId, str]
) -> Work[KennethReview | None]:
    if not has_review(round):
        return None
    deal, places = round.deal, tuple(place.text for place in round.locations)
    cues = [cue for cue in round.cues if cue.answer is not None]
    place = places.index(deal.location.text)
    stayed = [player for player in deal.players if player not in round.left]
    cleared = dict.fromkeys(deal.players, 0.0)

    def belief_from(evidence: Evidence) -> Belief:
        chances = evidence.belief(round.kenneth)
        suspicion = cleared | evidence.suspicion(place, stayed, len(deal.kenneths))
        rank = 1 + sum(chance > chances[place] for chance in chances)
        return Belief(chances[place], rank, {names[p]: chance for p, chance in suspicion.items()})

    evidence = Evidence(Scene(places, deal.players, len(deal.kenneths)), {})
    start = before = belief_from(evidence)
    answers, leaks, tells = [], {}, {}
    for number, (cue, heard) in enumerate(zip(cues, heard_in(cues, cards), strict=True)):
        evidence = evidence.after(heard)
        after, card, name = belief_from(evidence), cards[cue.card], names[cue.player]
        is_odd = evidence.testimonies[cue.player].ends_oddly(place)
        expected = _likeliest_answer(card, deal.location.text) if is_odd else None
        said = card.answers[heard.answer]
        answers.append(ReviewedAnswer(names[cue.asker], name, card.question, said, after, expected))
        if cue.player in deal.kenneths:
            tells[number] = after.suspicion[name] - before.suspicion[name]
        else:
            leaks[number] = after.location_chance - before.location_chance
        before = after
        yield
    return KennethReview(start, tuple(answers), _greatest(leaks), _greatest(tells))


def _likeliest_answer(card: CueCard, place: str) -> Term:
    chances = odds(card.question.text, place)
    return card.answers[chances.index(max(chances))]


def _greatest(rises: Mapping[int, float]) -> int | None:
    notable = (number for number, rise in rises.items() if rise >= LEAST_TO_NAME)
    return max(notable, key=rises.__getitem__, default=None)
