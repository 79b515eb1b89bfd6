"""What both terminal clients make of a cue-card round's review."""

from typing import NamedTuple

from gamenight.clients.words import Words
from gamenight.schemas.base import Table
from gamenight.schemas.kenneth import Belief, KennethOver, KennethReview


class Verdict(NamedTuple):
    """`answer` is a place in the review's answers, or None where no answer did much."""

    answer: int | None
    sentence: str


def has_review(table: Table) -> bool:
    return isinstance(table, KennethOver) and table.has_review


def percent(chance: float, words: Words) -> str:
    return words.number(chance, "0%")


def beliefs(review: KennethReview) -> list[Belief]:
    """At the start, and then after each answer."""
    return [review.start, *(answer.after for answer in review.answers)]


def verdicts(review: KennethReview, words: Words) -> tuple[Verdict, Verdict]:
    """The answer that gave the place away, and the one that gave Kenneth away."""

    def verdict(key: str, at: int | None, *, of_place: bool) -> Verdict:
        if at is None or at not in range(len(review.answers)):
            return Verdict(None, words(key, found=False))
        said = review.answers[at]
        before, after = (
            percent(each.location_chance if of_place else each.suspicion.get(said.player, 0), words)
            for each in beliefs(review)[at : at + 2]
        )
        told = {"number": at + 1, "name": said.player, "answer": said.answer}
        return Verdict(at, words(key, found=True, before=before, after=after, **told))

    return (
        verdict("client.review.gave-place-away", review.gave_place_away, of_place=True),
        verdict("client.review.gave-kenneth-away", review.gave_kenneth_away, of_place=False),
    )
