"""Reading a deck from a file as people really save it. The content decides the format.

Nothing is dropped or guessed in silence: what was skipped or doubtful comes back as a warning,
and what cannot be settled is refused with its line.
"""

import re
from collections.abc import Sequence
from functools import cache

from gamenight.schemas.decks import DeckError, DeckReading, Location
from gamenight.schemas.errors import Refusal
from gamenight.server.games.kenneth.decks import decoding, layout, limits, lists, tables, trees
from gamenight.server.games.kenneth.decks.builtin import BUILTIN_LOCATIONS
from gamenight.server.games.kenneth.decks.draft import Draft
from gamenight.server.games.kenneth.decks.lines import lines_of

_EXCEL_DELIMITER = re.compile(r' *+"?sep=([^\w\r\n"])"?[,;\t ]*+(?=[\r\n])', re.IGNORECASE)
_BUILTIN = {Location(place.name, place.roles): place for place in BUILTIN_LOCATIONS}
# Signs of a wrong reading. Another would only hide a bad name or one overfull location.
_MISREAD = (DeckError.TOO_MANY, DeckError.JSON_SHAPE, DeckError.AMBIGUOUS, DeckError.BAD_ENCODING)
_MANY_ROLES = 15  # On average.


def read_deck(data: bytes, wanted: Sequence[str] = (), *, is_part: bool = False) -> DeckReading:
    """The deck in a file, in the `wanted` readings or the likeliest, or else a `Refusal`."""
    limits.check_size(len(data))
    file = decoding.opened(data, opening := Draft())

    @cache
    def attempt(*names: str) -> tuple[Draft, DeckReading | Refusal]:
        draft = Draft(names, is_part, warnings=[*opening.warnings])
        return draft, _attempt(file, draft)

    def others(draft: Draft) -> dict[str, DeckReading]:
        decks = {name: attempt(name)[1] for name, taken in draft.readings.items() if not taken}
        return {name: deck for name, deck in decks.items() if isinstance(deck, DeckReading)}

    draft, deck = attempt(*wanted)
    crowded = sum(len(row.roles) for row in draft.rows) > _MANY_ROLES * len(draft.rows)
    if isinstance(deck, Refusal) and not wanted and (deck.code in _MISREAD or crowded):
        draft, deck = attempt(*(wanted := [*others(draft)][:1]))
    if isinstance(deck, Refusal):
        raise deck
    choices = tuple(n for n, other in others(draft).items() if other.locations != deck.locations)
    shown = [*wanted, *(name for name, taken in draft.readings.items() if taken and choices), ""]
    # Built-in locations that were downloaded and brought back are still translated.
    locations = tuple(_BUILTIN.get(location, location) for location in deck.locations)
    return DeckReading(locations, deck.warnings, shown[0], choices)


def _attempt(file: bytes | str, draft: Draft) -> DeckReading | Refusal:
    try:
        text = decoding.text_of(file, draft) if isinstance(file, bytes) else file
        if not trees.read_tree(text, draft):
            _read_lines(text, draft)
        return draft.finished()
    except (Refusal, RecursionError) as error:
        return error if isinstance(error, Refusal) else Refusal(DeckError.JSON_SHAPE, path="$")


def _read_lines(text: str, draft: Draft) -> None:
    declared = _EXCEL_DELIMITER.match(text)
    lines = lines_of(text[declared.end() :] if declared else text)
    if not tables.read_headed_table(lines, draft):
        trees.refuse_code(text)
        mark = None if declared else layout.faint_mark(lines, draft)
        is_list = mark or (not declared and layout.in_blocks(lines, draft))
        if is_list or not (cut := declared[1] if declared else layout.table_delimiter(lines)):
            lists.read_list(lines, mark or layout.COLON, draft)
        else:
            tables.read_bare_table(lines, cut, draft)
