import csv
import io

from hypothesis import example, given, settings
from hypothesis import strategies as st

from gamenight.schemas.deck_csv import deck_csv
from gamenight.schemas.decks import DeckReading, Location
from gamenight.schemas.text import text_key
from gamenight.server.games.kenneth.decks.builtin import STANDARD_DECK
from gamenight.server.games.kenneth.decks.reading import read_deck

PIECES = [*"=+-@'\",;:|#*([{“”07aé海🎲 ", "- ", "1. ", "---", "```", "sep=;", "Location", "Role 1"]
names = (
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=5)
    .map(lambda pieces: " ".join("".join(pieces).split()))
    .filter(bool)
)
locations = st.builds(Location, names, st.lists(names, max_size=3, unique_by=text_key).map(tuple))
decks = st.lists(locations, min_size=2, max_size=4, unique_by=lambda place: text_key(place.name))


@settings(max_examples=200)
@given(decks)
@example(STANDARD_DECK.locations)
@example([Location("Location", ("Role 1",)), Location("- Our places")])
def test_a_downloaded_deck_reads_back_unchanged(deck):
    assert read_deck(deck_csv(deck)) == DeckReading(tuple(deck))


@given(decks)
@example([Location("=1+1", ("a;=2+2", "@SUM(A1)")), Location("+1", ("-1",))])
def test_no_cell_of_a_download_is_a_formula_whichever_delimiter_a_spreadsheet_expects(deck):
    for delimiter in ",;":
        rows = csv.reader(io.StringIO(deck_csv(deck).decode("utf-8-sig")), delimiter=delimiter)
        assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]


def test_a_download_has_a_header_and_keeps_numbers_as_text():
    data = deck_csv([Location("Café", ("007", "Smith, Jr.")), Location("1/2")])
    assert (
        data.decode() == '\ufeffLocation,Role 1,Role 2\r\n"Café",\'007,"Smith, Jr."\r\n"\'1/2"\r\n'
    )
