"""What a round's answers say about where it is, and about who does not know.

It is Bayes' rule over two stories about each player. An innocent answers as suits the location,
though now and then oddly. A Kenneth either bluffs, with what would suit the places that the others'
answers point to, or answers at random. Only what everyone has heard goes in, so `Evidence` holds no
secret. Whoever knows the location asks it about that one.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import fsum, prod
from operator import mul
from typing import NamedTuple

from msgspec import Struct

from gamenight.schemas.base import PlayerId
from gamenight.schemas.kenneth import Cue, CueCard
from gamenight.server.games.kenneth.bots.knowledge import odds

ODDNESS = 0.25
"""The share of an innocent's answers that come from seeing a place in their own way."""
RANDOM_KENNETHS = 0.3
"""The share of Kenneths who make no attempt to fit in."""
BY_CHANCE = 1 / 3
MISFIT = 0.25
"""An answer less likely than this is an odd one. A fair second choice is not."""


class Scene(NamedTuple):
    places: tuple[str, ...]
    players: tuple[PlayerId, ...]
    kenneths: int


class Heard(NamedTuple):
    player: PlayerId
    question: str
    answer: int


class Testimony(Struct, frozen=True):
    """How likely one player's answers were, under each story."""

    fits: tuple[Sequence[float], ...]
    """For each answer, its chance from an innocent at each place."""
    bluffs: tuple[float, ...]
    """For each answer, its chance from a Kenneth who bluffs."""
    if_innocent: Sequence[float]
    """The chance of them all from an innocent at each place."""
    if_kenneth: float

    def against(self, place: int) -> float:
        """How many times likelier these answers are from Kenneth than from an innocent."""
        return self.if_kenneth / self.if_innocent[place]

    def misfits(self, place: int) -> int:
        return sum(fit[place] < MISFIT for fit in self.fits)

    def ends_oddly(self, place: int) -> bool:
        return self.fits[-1][place] < MISFIT


class Evidence:
    """It never changes, so all the bots at a table share one."""

    def __init__(self, scene: Scene, testimonies: Mapping[PlayerId, Testimony]) -> None:
        self.scene = scene
        self.testimonies = testimonies
        self._beliefs: dict[PlayerId, list[float]] = {}

    def after(self, heard: Heard) -> "Evidence":
        player, question, answer = heard
        fit = _chances(self.scene.places, question)[answer]
        before = self.testimonies.get(player) or Testimony((), (), [1.0] * len(fit), 1.0)
        bluffs = (*before.bluffs, self.bluff(player, question, answer))
        if_innocent = list(map(mul, before.if_innocent, fit))
        testimony = Testimony((*before.fits, fit), bluffs, if_innocent, _if_kenneth(bluffs))
        return Evidence(self.scene, {**self.testimonies, player: testimony})

    def belief(self, kenneth: PlayerId) -> list[float]:
        """The chance of each place, to this player if they are Kenneth."""
        if kenneth not in self._beliefs:
            scene, weights = self.scene, [1.0] * len(self.scene.places)
            doubt = (scene.kenneths - 1) / (len(scene.players) - 1)
            for player, said in self.testimonies.items():
                if player != kenneth:
                    fit, noise = said.if_innocent, said.if_kenneth * doubt / (1 - doubt)
                    weights = list(
                        map(mul, weights, [each + noise for each in fit] if noise else fit)
                    )
            self._beliefs[kenneth] = shares(weights)
        return self._beliefs[kenneth]

    def bluff(self, kenneth: PlayerId, question: str, answer: int) -> float:
        """The chance of this answer from a Kenneth who bets on a place by their belief."""
        return fsum(map(mul, self.belief(kenneth), _chances(self.scene.places, question)[answer]))

    def suspicion(
        self, place: int, suspects: Sequence[PlayerId], sought: int
    ) -> dict[PlayerId, float]:
        """Each suspect's chance of being a Kenneth, given the place and how many of them are."""
        said = self.testimonies
        weights = [said[player].against(place) if player in said else 1.0 for player in suspects]
        if sought == 2:  # A player's weight is then that of all their pairs.
            weights = [own * sum(weights[:n] + weights[n + 1 :]) for n, own in enumerate(weights)]
        chances = (share * sought for share in shares(weights))
        return dict(zip(suspects, chances, strict=True))


def heard_in(cues: Iterable[Cue], cards: Sequence[CueCard]) -> tuple[Heard, ...]:
    answered = ((cue, cue.answer) for cue in cues if cue.answer is not None)
    return tuple(Heard(cue.player, cards[cue.card].question.text, n) for cue, n in answered)


@lru_cache(maxsize=1024)
def weigh(scene: Scene, heard: tuple[Heard, ...]) -> Evidence:
    """Bots keep no memory, so the cache is what spares them the earlier answers."""
    return weigh(scene, heard[:-1]).after(heard[-1]) if heard else Evidence(scene, {})


def shares(weights: Sequence[float]) -> list[float]:
    total = sum(weights)
    return [weight / total for weight in weights]


@lru_cache(maxsize=512)
def _chances(places: tuple[str, ...], question: str) -> tuple[tuple[float, ...], ...]:
    """For each answer, its chance from an innocent at each place."""
    by_answer = zip(*(odds(question, place) for place in places), strict=True)
    return tuple(
        tuple((1 - ODDNESS) * chance + ODDNESS * BY_CHANCE for chance in by_place)
        for by_place in by_answer
    )


def _if_kenneth(bluffs: Sequence[float]) -> float:
    return (1 - RANDOM_KENNETHS) * prod(bluffs) + RANDOM_KENNETHS * BY_CHANCE ** len(bluffs)
