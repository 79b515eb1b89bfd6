import pytest

from gamenight.clients.api import Api
from gamenight.schemas.errors import Refusal


@pytest.fixture
def deck(tmp_path):
    path = tmp_path / "our places.txt"
    path.write_text("• Café: Cook, Cat\r\n• Bus stop\r\n• Attic: Ghost\r\n", encoding="utf-16")
    return path


async def test_a_deck_file_is_shown_corrected_saved_and_used_again(people, deck, tmp_path):
    ann = await people.play("Ann", game="kenneth", deck=deck)
    assert {"Understood 3 locations.", "  Café: Cook, Cat", "  Bus stop: No roles"} < {*ann.lines}
    await ann.types("deck put bus stop: Driver", "deck put Roof", "deck drop attic, 1")
    corrected = await ann.types("deck show")
    assert corrected == "1 bus stop: Driver\n2 Roof: No roles"
    saved = tmp_path / "saved.csv"
    await ann.types(f"deck save {saved}")
    assert "Cannot write" in await ann.types(f"deck save {deck}")
    assert "40 locations" in await ann.types("deck standard")
    await ann.types(f'deck use "{saved}"')
    assert await ann.types("deck show") == corrected


async def test_ready_made_decks_are_listed_and_combined(people, deck):
    first, second, *_ = (await Api(people.url).decks()).decks
    ann = await people.play("Ann", game="kenneth")
    assert f"Ready-made decks: {first.name}, {second.name}" in await ann.types("deck")
    assert "has 64 locations" in await ann.types(f"deck add {second.name}")
    assert "has 24 locations" in await ann.types(f"deck use {second.name}")
    assert "has 27 locations" in await ann.types(f"deck add {deck}")


async def test_a_refused_change_leaves_the_deck_as_it_was(people, deck):
    ann = await people.play("Ann", game="kenneth", deck=deck)
    before = await ann.types("deck show")
    deck.write_text("Only one place")
    for line in (f"deck use {deck}", "deck drop 1, 2", "deck drop 1, 2, 3"):
        assert "needs at least 2 locations" in await ann.types(line)
    assert "Cannot read" in await ann.types(f"deck use {deck}.missing")
    assert await ann.types("deck show") == before


async def test_a_bad_deck_on_the_command_line_makes_no_room(people, deck, tmp_path):
    deck.write_text("Only one place")
    with pytest.raises(Refusal, match="too-few"):
        await people.play("Ann", game="kenneth", deck=deck)
    assert list(tmp_path.rglob("seats/*")) == []


async def test_a_deck_that_there_is_no_use_for_is_explained(people, deck):
    ann = await people.play("Ann", game="shut-the-box", deck=deck)
    assert ann.lines[-1].startswith("The deck was not used")
