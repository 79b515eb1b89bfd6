"""The pile from which cue cards are offered. It is shuffled at the deal, and owes nothing to it."""

from collections.abc import Sequence
from random import Random

OFFERED = 4


def shuffled(size: int, past: Sequence[int], random: Random) -> tuple[int, ...]:
    """The half of the cards that the room asked last goes to the bottom, so rounds differ."""
    cards, recent = random.sample(range(size), size), set(past[-(size // 2) :])
    return tuple(sorted(cards, key=recent.__contains__))


def offer(pile: tuple[int, ...]) -> tuple[int, ...]:
    """No card comes back until all have been asked, so the last offers are smaller."""
    return pile[:OFFERED]


def after_asking(pile: tuple[int, ...], card: int, whole: tuple[int, ...]) -> tuple[int, ...]:
    """The cards that were passed over go to the bottom. An empty pile is made `whole` again."""
    passed_over = tuple(other for other in offer(pile) if other != card)
    return (*pile[OFFERED:], *passed_over) or whole
