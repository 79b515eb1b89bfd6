"""Kenneth's HTTP routes, as the pure functions that they are."""

import pytest

from gamenight.schemas.deck_csv import deck_csv
from gamenight.schemas.decks import Deck, DeckList, Location
from gamenight.server.core.routes import Download
from gamenight.server.games.kenneth import GAME
from gamenight.server.games.kenneth.decks.builtin import BUILTIN_DECKS
from gamenight.server.games.kenneth.state import KennethState
from tests.support.table import refusal_of

OFFERED, CHECK, ROOM_DECK, DOWNLOAD = GAME.routes
OURS = Deck("BCDFG", (Location("Mill", ("Cat",)), Location("Inn", ("Cook",))))


def test_the_operators_decks_follow_the_built_in_ones():
    assert OFFERED.answer((OURS,)) == DeckList((*BUILTIN_DECKS, OURS))


def test_a_rooms_deck_is_named_for_the_room():
    state = KennethState(own_deck=OURS.locations)
    assert ROOM_DECK.answer("BCDFG", state) == OURS
    file = Download("deck-BCDFG.csv", "text/csv", deck_csv(OURS.locations))
    assert DOWNLOAD.answer("BCDFG", state) == file


def test_the_query_says_how_to_read_a_file_and_whether_it_is_only_a_part():
    text = b"Mill - Cat\nInn - Cook"
    assert CHECK.answer(text, {}).locations == OURS.locations
    assert CHECK.answer(text, {"reading": ["whole"]}).locations[0] == Location("Mill - Cat")
    assert CHECK.answer(b"Mill: Cat", {"part": ["1"]}).locations == OURS.locations[:1]
    assert refusal_of(CHECK.answer, b"Mill: Cat", {}).code == "deck.too-few"


@pytest.mark.parametrize(
    ("body", "is_quick"),
    [(b"x" * 8192, True), (b"x" * 8193, False), (b"PK", False), (b"&a", False), (b"\xff", False)],
    ids=["short", "long", "archive", "anchor", "other encoding"],
)
def test_only_short_plain_text_is_read_without_another_process(body, is_quick):
    assert CHECK.is_quick(body) == is_quick
