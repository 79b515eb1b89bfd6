import pytest

from gamenight.clients.api import Api
from gamenight.clients.decks.files import DeckFiles
from gamenight.schemas.decks import Location
from gamenight.schemas.errors import Refusal
from tests.clients.decks.samples import TWO_READINGS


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


async def test_the_help_speaks_of_files_only_on_a_device_that_has_them(people, monkeypatch):
    ann = await people.play("Ann", game="kenneth")
    assert "deck save FILE" in await ann.types("deck")
    monkeypatch.setattr(DeckFiles, "takes_paths", False)
    for_a_guest = await ann.types("deck")
    assert "deck use DECK" in for_a_guest
    assert "file" not in for_a_guest.lower()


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


async def test_a_deck_is_typed_from_nothing_over_a_restart_and_offered_in_a_new_room(people):
    ann = await people.play("Ann", game="kenneth")
    told = await ann.types("deck new", 'deck put Atic: Bat, "Smith, Jr."')
    assert "This is a draft" in told
    assert 'Atic: Bat, "Smith, Jr."' in told
    await ann.is_killed()
    ann = await people.play("Ann", room=ann.room)
    assert "has 2 locations" in await ann.types("deck rename atic: Attic", "deck put Shed")
    deck = (await Api(people.url).room_deck(ann.room)).locations
    assert deck == (Location("Attic", ("Bat", "Smith, Jr.")), Location("Shed"))
    await ann.types("deck new", "deck discard")

    ann = await people.play("Ann", game="kenneth", new=True)
    assert "  deck use 1: Attic, Shed (2 locations" in await ann.types("deck")
    await ann.types("deck use 1")
    assert (await Api(people.url).room_deck(ann.room)).locations == deck
    assert "Your decks" not in await ann.types("deck forget 1", "deck")


async def test_a_file_adds_one_location_or_roles_and_can_be_undone(people, deck, tmp_path):
    ann = await people.play("Ann", game="kenneth", deck=deck)
    more = tmp_path / "more.txt"
    more.write_text("café: Poet")
    assert "Given new roles: Café" in await ann.types(f"deck add {more}")
    assert "1 Café: Cook, Cat, Poet\n" in await ann.types("deck show")
    assert "1 Café: Cook, Cat\n" in await ann.types("deck undo", "deck show")


async def test_one_command_switches_the_reading_of_what_was_added(people, deck, tmp_path):
    ann = await people.play("Ann", game="kenneth", deck=deck)
    (more := tmp_path / "more.txt").write_text(TWO_READINGS)
    answer = await ann.types(f"deck add {more}")
    assert "has 5 locations" in answer
    assert "deck switch groups: Read the headings as groups" in answer
    assert "has 7 locations" in await ann.types("deck switch")


async def test_a_switch_keeps_an_earlier_one_that_it_does_not_clash_with(people, deck):
    deck.write_text("Party\n\nAttic - Bat\nShed - Cat\nRoof - Owl\n")
    ann = await people.play("Ann", game="kenneth", deck=deck)
    await ann.types("deck switch whole", "deck switch keep-top")
    assert (await ann.types("deck show")).startswith("1 Party: No roles\n2 Attic - Bat: No roles")
    assert "  Attic: Bat" in await ann.types("deck switch split")


async def test_a_corrected_deck_is_kept_when_its_file_is_used_again(people, deck):
    ann = await people.play("Ann", game="kenneth", deck=deck)
    await ann.types("deck put Train at 12:30", 'deck rename attic: "Act 2: Attic"')
    corrected = await ann.types("deck show")
    assert corrected.endswith("3 Act 2: Attic: Ghost\n4 Train at 12:30: No roles")
    deck.write_text("Café: Cook, Cat\nBus stop\nTrain at 12:30\nAttic: Ghost\n")
    assert "The deck before this one is kept" in await ann.types(f"deck use {deck}")
    await ann.types("deck use 2")
    assert await ann.types("deck show") == corrected
