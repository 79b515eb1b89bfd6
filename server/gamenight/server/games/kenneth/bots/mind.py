"""What one bot makes of the round, from what its seat is shown.

A Kenneth suspects others as an innocent would at the place that it thinks likeliest. So both cards
ask, accuse and vote by the same code, and differ only in what they know.
"""

from functools import cached_property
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
    """It fails to take in one answer in so many."""
    to_accuse: float
    to_agree: float
    to_guess: float


TEMPERS: dict[BotLevel, Temper] = {
    "casual": Temper(misses_every=2, to_accuse=0.75, to_agree=0.55, to_guess=0.4),
    "expert": Temper(misses_every=None, to_accuse=0.75, to_agree=0.55, to_guess=0.85),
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
            heard = tuple(each for n, each in enumerate(heard, 1) if n % every)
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
        return self.evidence.suspicion(self.place[0], others)

    def holds_against(self, player: PlayerId) -> float:
        """Its suspicion, or none at all if that rests on one odd answer."""
        said = self.evidence.testimonies.get(player)
        has_a_case = said and said.misfits(self.place[0]) > 1
        return self.suspicion[player] if has_a_case else 0.0

    def answer(self, random: Random) -> int:
        question = self.setup.cue_cards[self.table.cues[-1].card].question.text
        places = self.evidence.scene.places
        # Kenneth bets on one of the places that it might be, and answers as if it were there.
        bet = None if self.location else random.choices(places, self.evidence.belief(self.you))[0]
        chances = odds(question, bet or places[self.place[0]])
        weights = [chance**DECIDEDNESS for chance in chances]
        return random.choices(range(len(weights)), weights)[0]

    def whom_to_ask(self, askable: list[PlayerId], random: Random) -> PlayerId:
        """Suspects are asked most. People, and those who have waited long, are not left out."""
        asked = [cue.player for cue in reversed(self.table.cues)]

        def weight(player: PlayerId) -> float:
            waited = asked.index(player) if player in asked else len(asked)
            least = LEAST_INTEREST_IN_A_BOT if self._players[player].bot else LEAST_INTEREST
            return (self.suspicion[player] ** 2 + least) * (1 + waited)

        return random.choices(askable, list(map(weight, askable)))[0]
