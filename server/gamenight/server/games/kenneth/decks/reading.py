"""Reading a deck from a file as people really save it. The content decides the format.

Nothing is dropped or guessed in silence: what was skipped or doubtful comes back as a warning,
and what cannot be settled is refused with its line.
"""

import re

from gamenight.schemas.decks import DeckReading, Location
from gamenight.server.games.kenneth.decks.builtin import BUILTIN_DECKS
from gamenight.server.games.kenneth.decks.decoding import decoded
from gamenight.server.games.kenneth.decks.draft import Draft
from gamenight.server.games.kenneth.decks.header import find_header
from gamenight.server.games.kenneth.decks.json_decks import read_json
from gamenight.server.games.kenneth.decks.layout import table_delimiter
from gamenight.server.games.kenneth.decks.limits import check_size
from gamenight.server.games.kenneth.decks.lines import lines_of
from gamenight.server.games.kenneth.decks.lists import read_list
from gamenight.server.games.kenneth.decks.tables import read_bare_table, read_headed_table

_EXCEL_DELIMITER = re.compile(r' *+"?sep=([^\w\r\n"])"?[,;\t ]*+(?=[\r\n])', re.IGNORECASE)
_BUILTIN = {
    Location(location.name, location.roles): location
    for deck in BUILTIN_DECKS
    for location in deck.locations
}


def read_deck(data: bytes) -> DeckReading:
    """The deck in a file, or a `Refusal` that says what is wrong with it."""
    check_size(len(data))
    text = decoded(data)
    reading = (read_json(text) or _read_lines(text)).finished()
    # Built-in locations that were downloaded and brought back are still translated.
    locations = tuple(_BUILTIN.get(location, location) for location in reading.locations)
    return DeckReading(locations, reading.warnings)


def _read_lines(text: str) -> Draft:
    declared = _EXCEL_DELIMITER.match(text)
    lines = lines_of(text[declared.end() :] if declared else text)
    if header := find_header(lines):
        return read_headed_table(lines, header)
    if delimiter := declared[1] if declared else table_delimiter(lines):
        return read_bare_table(lines, delimiter)
    return read_list(lines)
