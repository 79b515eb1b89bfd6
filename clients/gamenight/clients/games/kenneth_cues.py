"""A round with cue cards: what has been asked and answered, and what the viewer may pick now."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from gamenight.schemas.base import Command, PlayerId, Table, Term
from gamenight.schemas.kenneth import AskCue, KennethOver, KennethPlaying, KennethSetup


class Testimony(NamedTuple):
    """A cue card that was asked. With no `answer` it `is_open`, or else none was picked."""

    asker: PlayerId
    player: PlayerId
    question: Term
    answers: tuple[Term, ...]
    answer: Term | None
    is_open: bool


def evidence(setup: KennethSetup, table: Table) -> list[Testimony]:
    """Oldest first. A card that the round never had, as in an edited export, is left out."""
    assert isinstance(table, KennethPlaying | KennethOver)
    cards = dict(enumerate(setup.cue_cards))
    is_answering = isinstance(table, KennethPlaying) and table.answering
    return [
        Testimony(
            cue.asker,
            cue.player,
            card.question,
            card.answers,
            None if cue.answer is None else dict(enumerate(card.answers)).get(cue.answer),
            is_open=is_answering and number == len(table.cues),
        )
        for number, cue in enumerate(table.cues, 1)
        if (card := cards.get(cue.card))
    ]


def askable(actions: Sequence[Command]) -> list[PlayerId]:
    return list(dict.fromkeys(each.player for each in actions if isinstance(each, AskCue)))


def whom_to_ask(
    table: KennethPlaying,
    players: Sequence[PlayerId],
    absent: Collection[PlayerId],
    crossed_out: Collection[PlayerId],
) -> PlayerId:
    """The server's first choice, of those who are here and still suspected."""
    return min(
        table.to_ask or players, key=lambda player: (player in absent, player in crossed_out)
    )
