"""The cue cards that come with the game, from `cue-cards.txt`."""

import re
from importlib.resources import files

from gamenight.schemas.base import Term
from gamenight.schemas.kenneth import CueCard

_CARD = re.compile(r"^(\w+): (.+)\n- (.+)\n- (.+)\n- (.+)$", re.MULTILINE)


def read_cards(text: str) -> dict[str, CueCard]:
    return {name: _card(*lines) for name, *lines in _CARD.findall(text)}


def _card(*lines: str) -> CueCard:
    question, first, second, third = (Term(line, builtin=True) for line in lines)
    return CueCard(question, (first, second, third))


CARDS_BY_NAME = read_cards((files(__package__) / "cue-cards.txt").read_text("utf-8"))
CUE_CARDS = tuple(CARDS_BY_NAME.values())
