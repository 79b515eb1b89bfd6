"""All that the bots know of the world: how likely each answer is at each built-in location."""

import re
from collections.abc import Mapping
from importlib.resources import files
from typing import TypeAlias

from gamenight.server.games.kenneth.cues.cards import CARDS_BY_NAME
from gamenight.server.games.kenneth.decks.builtin import BUILTIN_DECKS

Odds: TypeAlias = tuple[float, ...]
"""The chance of each of a card's answers."""
Knowledge: TypeAlias = Mapping[str, Mapping[str, Odds]]
"""By a card's question, and then by a location's name in lower case."""

_PLACES = frozenset(place.name.lower() for deck in BUILTIN_DECKS for place in deck.locations)
_ODDS = re.compile(r"([1-9]\d*) +([1-9]\d*) +([1-9]\d*) *: *(.+)")


def read_knowledge(text: str) -> Knowledge:
    """People correct the file, so whatever is wrong with it is named."""
    cards: dict[str, dict[str, Odds]] = {name: {} for name in CARDS_BY_NAME}
    card = None
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if not line or line.startswith("#"):
            continue
        if line.strip("[]") in cards:
            card = cards[line.strip("[]")]
        elif card is not None and (row := _ODDS.fullmatch(line)):
            weights = [int(weight) for weight in row.groups()[:3]]
            for place in filter(None, map(str.strip, row[4].split(","))):
                if place.lower() not in _PLACES or place.lower() in card:
                    raise ValueError(f"Line {number}: {place} is not built in, or is there twice.")
                card[place.lower()] = tuple(weight / sum(weights) for weight in weights)
        else:
            raise ValueError(f"Line {number} is neither a card's [name] nor `8 1 1: Locations`.")
    for name, card in cards.items():
        if missing := sorted(_PLACES - card.keys()):
            raise ValueError(f"The card [{name}] lacks: {', '.join(missing)}.")
    return {CARDS_BY_NAME[name].question.text: card for name, card in cards.items()}


KNOWLEDGE = read_knowledge((files(__package__) / "likely-answers.txt").read_text("utf-8-sig"))
_ANY_ANSWER = (1 / 3,) * 3


def is_known(place: str) -> bool:
    return place.lower() in _PLACES


def odds(question: str, place: str) -> Odds:
    """A round that began before an upgrade may hold a card that this release no longer has."""
    return KNOWLEDGE.get(question, {}).get(place.lower(), _ANY_ANSWER)
