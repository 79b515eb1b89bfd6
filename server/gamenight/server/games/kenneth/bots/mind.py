"""What one bot makes of the round, from what its seat is shown.

A Kenneth suspects others as an innocent would at the place that it thinks likeliest. So both cards
ask, accuse and vote by the same code.
"""

from functools import cached_property
from itertools import count
from math import sqrt
from random import Random

from msgspec import Struct

from gamenight.schemas.base import BotLevel, PlayerId
from gamenight.schemas.kenneth import Card, KennethPlaying, KennethSetup
from gamenight.server.core.game import BotView
from gamenight.server.games.kenneth.bots.deduction import Evidence, Scene, heard_in, weigh
from gamenight.server.games.kenneth.bots.knowledge import odds


class Temper(Struct, frozen=True):
    """The last three are how sure it must be."""

    misses_every: int | None
    """It fails to take in one in so many of each player's answers."""
    to_accuse: float
    to_agree: float
    to_guess: float


TEMPERS: dict[BotLevel, Temper] = {
    "casual": Temper(misses_every=2, to_accuse=0.8, to_agree=0.6, to_guess=0.7),
    "expert": Temper(misses_every=None, to_accuse=0.8, to_agree=0.6, to_guess=0.9),
}
DECIDEDNESS = 3
"""The power to which an answer's chance is raised. People seldom pick one that hardly suits."""
LEAST_INTEREST = 0.1
LEAST_INTEREST_IN_A_BOT = 0.02


class Mind:
    def __init__(self, view: BotView) -> None:
        round = view.round
        assert isinstance(round.setup, KennethSetup)
        assert isinstance(round.table, KennethPlaying)
        assert isinstance(round.hand, Card)
        self.you, self.temper = view.you, TEMPERS[view.level]
        self.setup, self.table, self.location = round.setup, round.table, round.hand.location
        self._players = {player.id: player for player in round.players}

    @cached_property
    def evidence(self) -> Evidence:
        places = tuple(place.text for place in self.setup.locations)
        heard = heard_in(self.table.cues, self.setup.cue_cards)
        if every := self.temper.misses_every:
            counts = {player: count(1) for player in self._players}
            heard = tuple(each for each in heard if next(counts[each.player]) % every)
        return weigh(Scene(places, tuple(self._players), self.setup.settings.kenneths), heard)

    @cached_property
    def place(self) -> tuple[int, float]:
        """Where it thinks that it is, by the round's list, and how sure it is."""
        if self.location:
            return self.evidence.scene.places.index(self.location.text), 1.0
        belief = self.evidence.belief(self.you)
        return belief.index(sureness := max(belief)), sureness

    @cached_property
    def suspicion(self) -> dict[PlayerId, float]:
        """Whoever has left was not Kenneth, or the round would be over."""
        others = [p for p in self._players if p != self.you and p not in self.table.left]
        sought = self.setup.settings.kenneths if self.location else 1
        return self.evidence.suspicion(self.place[0], others, sought)

    def odd_answers_of(self, player: PlayerId) -> int:
        said = self.evidence.testimonies.get(player)
        return said.misfits(self.place[0]) if said else 0

    def holds_against(self, player: PlayerId) -> float:
        """Its suspicion, or none at all if that rests on one odd answer."""
        return self.suspicion[player] if self.odd_answers_of(player) > 1 else 0.0

    def answer(self, random: Random) -> int:
        question = self.setup.cue_cards[self.table.cues[-1].card].question.text
        place = self.location.text if self.location else self._bet(random)
        chances = odds(question, place)
        weights = [chance**DECIDEDNESS for chance in chances]
        return random.choices(range(len(weights)), weights)[0]

    def _bet(self, random: Random) -> str:
        """A place for Kenneth to answer as if it were at.

        The root spreads its bets wider than its belief. Without that, few would ever catch it.
        """
        weights = list(map(sqrt, self.evidence.belief(self.you)))
        return random.choices(self.evidence.scene.places, weights)[0]

    def whom_to_ask(self, askable: list[PlayerId], random: Random) -> PlayerId:
        """Suspects are asked most. People, and those who have waited long, are not left out.

        Someone who left their last card unanswered is probably away, and would hold the table up.
        """
        has_answered = {cue.player: cue.answer is not None for cue in self.table.cues}
        asked = [cue.player for cue in reversed(self.table.cues)]

        def weight(player: PlayerId) -> float:
            waited = asked.index(player) if player in asked else len(asked)
            if not has_answered.get(player, True):
                return LEAST_INTEREST_IN_A_BOT
            least = LEAST_INTEREST_IN_A_BOT if self._players[player].bot else LEAST_INTEREST
            return (self.suspicion[player] ** 2 + least) * (1 + waited)

        return random.choices(askable, list(map(weight, askable)))[0]
