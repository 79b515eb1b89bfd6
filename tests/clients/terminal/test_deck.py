"""The deck editor."""

from gamenight.clients.api import Api
from gamenight.schemas.decks import Location
from tests.support.terminal import seated


async def deck_of(server, user):
    return (await Api(server.url).room_deck(user.room)).locations


async def test_a_file_is_shown_corrected_trimmed_used_and_saved(shared_server, tmp_path):
    file, saved = tmp_path / "deck.txt", tmp_path / "saved.csv"
    file.write_text("- Kitchen: Cook, Cat, Cook\n- Bus stpo\n- Attic: Bat\n", encoding="utf-16")
    async with seated(shared_server.url, game="kenneth", deck=file) as user:
        await user.sees("Understood 3 locations.", "Kitchen · Cook, Cat", "Line 1: The role “Cook”")
        assert len(await deck_of(shared_server, user)) > 3
        user.press("down", "e", "backspace", "backspace", *"op", "enter", *"Driver, Dog", "enter")
        user.press("down", " ", "n", *"kitchen", "enter")
        await user.sees("is a duplicate. Remove or rename")
        user.press("ctrl+u", *"Shed", "enter", "enter", "enter")
        await user.sees("The deck now has 3 locations.")
        assert await deck_of(shared_server, user) == (
            Location("Shed"),
            Location("Kitchen", ("Cook", "Cat")),
            Location("Bus stop", ("Driver", "Dog")),
        )

        user.press("d", "w", "ctrl+u", *str(saved), "enter")
        await user.sees("The deck is saved in")
        assert "Driver" in saved.read_text(encoding="utf-8-sig")
        saved.write_text("mine")
        await user.sees("w Save to a file")
        user.press("w", "ctrl+u", *str(saved), "enter")
        await user.sees("exists")
        assert saved.read_text() == "mine"


async def test_pasted_and_offered_decks_combine_and_built_in_places_stay_so(shared_server):
    async with seated(shared_server.url, game="kenneth") as user:
        user.press("d")
        await user.sees("[✓]")
        user.paste("• Our kitchen\r• The bus stop\r")
        await user.click("Use only these")
        user.press("o")
        await user.click("Far-fetched")
        await user.click("Add these to the others")
        await user.sees("Chosen: 26 of 26")
        user.press("enter")
        await user.sees("The deck now has 26 locations.")
        deck = await deck_of(shared_server, user)
        assert [location.builtin for location in deck] == [False] * 2 + [True] * 24


async def test_a_refused_deck_says_why_and_changes_nothing(shared_server, tmp_path):
    file = tmp_path / "deck.txt"
    async with seated(shared_server.url, game="kenneth", deck=file) as user:
        before = await deck_of(shared_server, user)
        await user.sees("Cannot read")
        file.write_text("Kitchen\nAttic\n")
        user.press("f", "enter")
        await user.sees("Chosen: 2 of 2")
        user.press(" ", "enter")
        await user.sees("A deck needs at least 2 locations", "Chosen: 1 of 2")
        assert await deck_of(shared_server, user) == before


async def test_another_deck_never_drops_the_groups_own_locations_in_silence(shared_server):
    async with seated(shared_server.url, game="kenneth") as user:
        user.press("d")
        await user.sees("[✓]")
        user.paste("Our kitchen\rOur shed")
        await user.sees("Use only these")
        assert "of your own" not in user.screen
        await user.click("Use only these")
        user.press("a", "o")
        await user.click("Far-fetched")
        await user.sees("Use only these (drops 2 locations of your own)")
        await user.click("Add these to the others")
        await user.sees("Chosen: 24 of 26")
