"""The deck editor."""

from gamenight.clients.api import Api
from gamenight.clients.state import state_dir
from gamenight.schemas.decks import Location
from gamenight.server.games.kenneth.decks.reading import read_deck
from tests.clients.decks.samples import TWO_READINGS
from tests.support.terminal import seated


async def deck_of(server, user):
    return (await Api(server.url).room_deck(user.room)).locations


async def pastes_alone(user, text):
    user.press("d")
    user.paste(text)
    await user.sees("k Keep only these")
    user.press("k")


async def test_a_file_is_corrected_and_saved_as_it_is_shown_before_it_is_used(
    shared_server, tmp_path
):
    file, saved = tmp_path / "deck.txt", tmp_path / "saved.csv"
    file.write_text("- Kitchen: Cook, Cat, Cook\n- Bus stpo\n- Attic\n- Roof\n", encoding="utf-16")
    corrected = (
        Location("Kitchen", ("Cook", "Cat")),
        Location("Bus stop", ("Driver", "Dog")),
        Location("Shed"),
    )
    async with seated(shared_server.url, game="kenneth", deck=file) as user:
        await user.sees("Added 4 locations.", "Kitchen · Cook, Cat", "Line 1: The role “Cook”")
        user.press("down", "e", "backspace", "backspace", *"op", "enter", *"Driver, Dog", "enter")
        user.press("down", "x", "enter", " ", "n", *"kitchen", "enter")
        await user.sees("is a duplicate. Remove or rename")
        user.press("ctrl+u", *"Shed", "enter", "enter", "w", "ctrl+u", *str(saved), "enter")
        await user.sees("The deck is saved in", "Chosen: 3 of 4")
        assert read_deck(saved.read_bytes()).locations == corrected
        assert len(await deck_of(shared_server, user)) == 40

        saved.write_text("mine")
        user.press("w", "ctrl+u", *str(saved), "enter")
        await user.sees("exists")
        assert saved.read_text() == "mine"
        user.press("escape", "enter")
        await user.sees("The deck now has 3 locations.")
        assert await deck_of(shared_server, user) == corrected


async def test_one_location_and_a_whole_deck_join_the_hosts_own(shared_server):
    async with seated(shared_server.url, game="kenneth") as user:
        await pastes_alone(user, "• Our kitchen\r• The bus stop\r")
        user.paste("Attic: Bat")
        await user.sees("Added Attic.", "Chosen: 3 of 3")
        user.press("o")
        await user.click("Far-fetched")
        await user.click("Add these to the others")
        await user.sees("Chosen: 27 of 27")
        user.press("enter")
        await user.sees("The deck now has 27 locations.")
        deck = await deck_of(shared_server, user)
        assert [location.builtin for location in deck] == [False] * 3 + [True] * 24


async def test_a_refused_deck_says_why_and_changes_nothing(shared_server, tmp_path):
    file = tmp_path / "deck.txt"
    async with seated(shared_server.url, game="kenneth", deck=file) as user:
        before = await deck_of(shared_server, user)
        await user.sees("Cannot read")
        file.write_text("Kitchen\nAttic\n")
        user.press("f", "enter")
        await user.sees("Chosen: 42 of 42")
        user.press("k", " ", "enter")
        await user.sees("A deck needs at least 2 locations", "Chosen: 1 of 2")
        assert await deck_of(shared_server, user) == before


async def test_escape_and_quitting_lose_nothing_and_a_new_room_offers_the_deck(shared_server):
    async with seated(shared_server.url, game="kenneth") as user:
        await pastes_alone(user, "Our kitchen\rOur shed")
        user.press("escape", "d", "n", *"Attic", "enter", *"Bat, Gh")
        await user.sees("Bat, Gh")
        assert "to finish" not in user.screen
    async with seated(shared_server.url, room=user.room) as user:
        user.press("d")
        await user.sees("Chosen: 2 of 2", "Press n to finish “Attic”.")
        user.press("n", "enter", *"ost", "enter", "r", "escape", "enter")
        await user.sees("The deck now has 3 locations.")
        deck = await deck_of(shared_server, user)
        assert deck[-1] == Location("Attic", ("Bat", "Ghost"))
    async with seated(shared_server.url, game="kenneth", new=True) as user:
        user.press("d")
        await user.sees("a deck that you have used before")
        user.press("o")
        await user.sees("Our kitchen, Our shed, Attic 3 locations")
        user.press("enter", "enter", "enter")
        await user.sees("The deck now has 3 locations.")
        assert await deck_of(shared_server, user) == deck


async def test_one_key_switches_the_reading_and_discarding_takes_two(shared_server):
    async with seated(shared_server.url, game="kenneth") as user:
        user.press("d")
        user.paste(TWO_READINGS)
        await user.sees("Chosen: 42 of 42", "Town · ")
        await user.click("1 Read the headings as groups")
        await user.sees("Chosen: 44 of 44", "1 Read the headings as locations")
        user.press("r", "enter")
        await user.sees("Chosen: 40 of 40")


async def test_a_device_that_cannot_keep_the_draft_says_so_and_the_deck_is_still_used(
    shared_server,
):
    async with seated(shared_server.url, game="kenneth") as user:
        (state_dir() / "decks").write_text("in the way")
        await pastes_alone(user, "Attic\rShed")
        await user.sees("Cannot write", "Chosen: 2 of 2")
        user.press("enter")
        await user.sees("Deck: 2 locations")
