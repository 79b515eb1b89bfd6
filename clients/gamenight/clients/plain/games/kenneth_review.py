"""A cue-card round's review, in sentences."""

from gamenight.clients.games.kenneth_review import percent, verdicts
from gamenight.clients.words import Words
from gamenight.schemas.kenneth import Belief, KennethReview


def tell_review(review: KennethReview, kenneth: str, words: Words) -> list[str]:
    lines = [
        words("plain.kenneth.review", method=words("client.review.method")),
        words("client.review.two-odd"),
        words("client.review.start"),
        *_figures(review.start, kenneth, words),
    ]
    for number, said in enumerate(review.answers, 1):
        told = {"name": said.player, "question": said.question, "answer": said.answer}
        lines.append(words("plain.kenneth.reviewed-answer", number=number, **told))
        if said.expected:
            lines.append(f"  {words('client.review.odd', answer=said.expected)}")
        lines += _figures(said.after, kenneth, words)
    return [*lines, *(verdict.sentence for verdict in verdicts(review, words))]


def _figures(belief: Belief, kenneth: str, words: Words) -> list[str]:
    chance = percent(belief.location_chance, words)
    ranked = sorted(belief.suspicion.items(), key=lambda pair: -pair[1])
    suspicion = ", ".join(f"{words.show(name)} {percent(share, words)}" for name, share in ranked)
    likelier = belief.location_rank - 1
    near = words("plain.kenneth.nearness", name=kenneth, chance=chance, count=likelier)
    return [f"  {near}", f"  {words('client.review.looked')}: {suspicion}."]
