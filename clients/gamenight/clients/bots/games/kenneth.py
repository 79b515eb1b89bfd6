"""Kenneth bots know nothing, but they ask, accuse, vote and guess until the round is over."""

from random import Random
from typing import TypeVar

from gamenight.clients.bots.games import Move
from gamenight.clients.words import Words
from gamenight.schemas.base import Command
from gamenight.schemas.kenneth import (
    Accuse,
    Answer,
    AnswerCue,
    Ask,
    AskCue,
    Guess,
    KennethPlaying,
    KennethSetup,
    Pass,
    Vote,
)
from gamenight.schemas.protocol import RoundView

C = TypeVar("C", bound=Command)

CHANCE_TO_ACCUSE = 0.25
CHANCE_TO_GUESS = 0.3


def choose(round: RoundView, random: Random) -> Move | None:
    setup, table = round.setup, round.table
    assert isinstance(setup, KennethSetup)
    assert isinstance(table, KennethPlaying)

    def offered(kind: type[C]) -> list[C]:
        return [action for action in round.actions if isinstance(action, kind)]

    accusations = offered(Accuse)
    guesses = [Guess(random.randrange(len(setup.locations))) for _ in offered(Guess)]
    if offered(Vote):
        # One vote in two carries, however large the table.
        return Move(Vote(agree=random.random() < 0.5 ** (1 / max(1, len(round.players) - 2))))
    if answers := offered(AnswerCue):
        return Move(random.choice(answers))
    if offered(Answer):
        return Move(Answer(Words()("bots.kenneth.answer")))
    if offered(Pass):
        return Move(random.choice([*accusations, Pass()]))
    if questions := offered(Ask):
        if guesses and random.random() < CHANCE_TO_GUESS:
            return Move(guesses[0])
        if accusations and random.random() < CHANCE_TO_ACCUSE:
            return Move(random.choice(accusations))
        if cues := offered(AskCue):
            return Move(random.choice(cues))
        text = Words()("bots.kenneth.question") if setup.settings.questions == "typed" else ""
        return Move(Ask(random.choice(questions).player, text))
    endings: list[Command] = [*accusations, *guesses]
    if endings and not table.ballot and not table.clock.paused:
        return Move(random.choice(endings), out_of_turn=True)
    return None
