"""Reading a deck from a file as people really save it. The content decides the format.

Nothing is dropped or guessed in silence: what was skipped or doubtful comes back as a warning,
and what cannot be settled is refused with its line.
"""

import re
from collections.abc import Sequence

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
    deck = _attempt(data, draft := Draft(wanted, is_part))
    untaken = [name for name, taken in draft.readings.items() if not taken]
    others = {name: _attempt(data, Draft([name], is_part)) for name in untaken}
    decks = {name: each.locations for name, each in others.items() if not isinstance(each, Refusal)}
    if isinstance(deck, Refusal):
        crowded = sum(len(row.roles) for row in draft.rows) > _MANY_ROLES * len(draft.rows)
        if wanted or not decks or not (deck.code in _MISREAD or crowded):
            raise deck
        return read_deck(data, [*decks][:1], is_part=is_part)
    choices = tuple(name for name in decks if decks[name] != deck.locations)
    shown = [*wanted, *(name for name, taken in draft.readings.items() if taken and choices), ""]
    # Built-in locations that were downloaded and brought back are still translated.
    locations = tuple(_BUILTIN.get(location, location) for location in deck.locations)
    return DeckReading(locations, deck.warnings, shown[0], choices)


def _attempt(data: bytes, draft: Draft) -> DeckReading | Refusal:
    try:
        if not trees.read_tree(text := decoding.text_of(data, draft), draft):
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
