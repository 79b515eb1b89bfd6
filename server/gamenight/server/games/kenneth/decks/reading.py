"""Reading a deck from a file as people really save it. The content decides the format.

Nothing is dropped or guessed in silence: what was skipped or doubtful comes back as a warning,
and what cannot be settled is refused with its line.
"""

import re
from collections.abc import Sequence
from contextlib import suppress

from gamenight.schemas.decks import DeckError, DeckReading, Location
from gamenight.schemas.errors import Refusal
from gamenight.server.games.kenneth.decks import decoding, headings, layout, limits, syntax, tables
from gamenight.server.games.kenneth.decks.builtin import BUILTIN_LOCATIONS
from gamenight.server.games.kenneth.decks.draft import Draft
from gamenight.server.games.kenneth.decks.lines import lines_of
from gamenight.server.games.kenneth.decks.lists import read_list
from gamenight.server.games.kenneth.decks.trees import tree_rows

_EXCEL_DELIMITER = re.compile(r' *+"?sep=([^\w\r\n"])"?[,;\t ]*+(?=[\r\n])', re.IGNORECASE)
_BUILTIN = {Location(place.name, place.roles): place for place in BUILTIN_LOCATIONS}


def read_deck(data: bytes, wanted: Sequence[str] = (), *, is_part: bool = False) -> DeckReading:
    """The deck in a file, in the `wanted` readings or the likeliest, or else a `Refusal`."""
    limits.check_size(len(data))
    try:
        draft = _read(data, Draft(wanted, is_part))
    except RecursionError:
        raise Refusal(DeckError.JSON_SHAPE, path="$") from None
    for name in (name for name in wanted if not draft.readings.get(name)):
        raise Refusal(DeckError.NO_SUCH_READING, name=limits.excerpt(name))
    deck = draft.finished()
    others = []
    for name in (name for name, taken in draft.readings.items() if not taken):
        with suppress(Refusal):  # A reading is no choice unless it gives another deck.
            if _read(data, Draft([name], is_part)).finished().locations != deck.locations:
                others.append(name)
    shown = [*wanted, *(name for name, taken in draft.readings.items() if taken and others), ""]
    # Built-in locations that were downloaded and brought back are still translated.
    locations = tuple(_BUILTIN.get(location, location) for location in deck.locations)
    return DeckReading(locations, deck.warnings, shown[0], tuple(others))


def _read(data: bytes, draft: Draft) -> Draft:
    text = decoding.text_of(data, draft)
    if (tree := syntax.parsed(text, draft)) is not None:
        draft.rows = tree_rows(tree, draft)
        headings.settle_groups(draft)
        return draft
    declared = _EXCEL_DELIMITER.match(text)
    lines = lines_of(text[declared.end() :] if declared else text)
    if not tables.read_headed_table(lines, draft):
        syntax.refuse_code(text)
        mark = None if declared else layout.faint_mark(lines, draft)
        is_list = mark or (not declared and layout.in_blocks(lines, draft))
        if is_list or not (cut := declared[1] if declared else layout.table_delimiter(lines)):
            read_list(lines, mark or layout.COLON, draft)
        else:
            tables.read_bare_table(lines, cut, draft)
    return draft
