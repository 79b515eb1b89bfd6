"""Getting in, getting back in, and getting out."""

import subprocess
import sys

import pytest

from gamenight.clients.device import Device
from gamenight.clients.launch import Launch
from gamenight.clients.state import preferences
from gamenight.clients.terminal import Door, Terminal, playing, watching
from gamenight.schemas.room import Remove
from tests.support.evening import table_at
from tests.support.server import ServerProcess, free_port
from tests.support.terminal import seated, using
from tests.support.waiting import eventually


async def test_with_no_arguments_it_asks_for_what_it_needs_and_remembers_it(shared_server):
    async with table_at([shared_server.url], "kenneth", ["Ana"]) as table:
        async with using(playing(Launch())) as user:
            user.press("1", *"hello", "enter")
            await user.sees("hello", "code")
            user.press("ctrl+u")
            user.paste(f" {shared_server.url}/{table.code.lower()}\n")
            user.press("enter", *"Tesss", "backspace", "enter")
            await user.sees(f"Room {table.code}", "Tess you")
        assert (preferences().name, preferences().url) == ("Tess", shared_server.url)
        async with using(playing(Launch(new=True))) as user:
            await user.sees("Your name: Tess", f"Server: {shared_server.url}")


async def test_a_taken_name_is_asked_for_again(shared_server):
    async with table_at([shared_server.url], "kenneth", ["Sam"]) as table:
        launch = Launch(url=shared_server.url, room=table.code, name="sam ")
        async with using(playing(launch)) as user:
            await user.sees("is taken in this room", "That is me", "I am someone else")
            user.press("2", *"Sam B", "enter")
            await user.sees("Sam B you")


async def test_a_name_without_its_accents_is_asked_about_and_kept_as_typed(shared_server):
    async with table_at([shared_server.url], "kenneth", ["Åsa"]) as table:
        launch = Launch(url=shared_server.url, room=table.code, name="Asa")
        async with using(playing(launch)) as user:
            await user.sees("That is me: I am Åsa", "I am someone else")
            user.press("2")
            await user.sees("Asa you")


async def test_a_server_that_wants_its_key_has_it_asked_for_and_never_shown(tmp_path):
    key = "þðøßŋħ"  # No screen has these letters, so even one of them is a leak.
    with ServerProcess(tmp_path, "--create-key", key) as server:
        async with using(playing(Launch(url=server.url, game="kenneth", name="Tess"))) as user:
            frames = []
            user.app.post_display_hook = lambda: frames.append(user.screen)
            await user.sees("needs its key")
            user.paste(key[:-1])
            await user.sees("•••••")
            user.press("enter")
            await user.sees_that(lambda screen: "needs its key" in screen and "•" not in screen)
            user.press(*key)
            await user.sees("••••••")
            # A frame is drawn a moment after the screen changes, and Enter could come first.
            await eventually(lambda: any("••••••" in frame for frame in frames))
            user.press("enter")
            await user.sees("Tess you, host")
            user.press("q")

    assert [shown for shown in [*frames, user.app.parting] if set(key) & set(shown)] == []


async def test_a_command_line_that_leads_nowhere_ends_with_its_refusal(shared_server):
    app = watching(Launch(url=shared_server.url, room="BBBBB"))
    async with using(app):
        await eventually(lambda: app.return_value)
    assert app.return_value.code == "no-such-room"


async def test_a_server_that_is_not_there_leads_back_to_the_start_page():
    url = f"http://127.0.0.1:{free_port()}"
    async with using(playing(Launch(url=url, name="Tess"))) as user:
        user.press("2")
        await user.sees_that(lambda screen: screen.count(url) == 2 and "Join a room" in screen)


async def test_quitting_keeps_the_seat_and_leaving_gives_it_up(shared_server):
    async with table_at([shared_server.url], "kenneth", ["Ana"]) as table:
        async with seated(shared_server.url, room=table.code) as user:
            user.press("q")
        assert user.app.parting.endswith(f'play {shared_server.url}/{table.code} --name "Tess"')
        async with seated(None, name=None) as user:
            await user.sees("2 Tess you")
            await user.choose("Leave the room")
            await user.sees("give up your seat?")
            user.press("y")
            await user.sees("You have left the room.", "Join a room")
        assert user.app.parting is None
        await eventually(lambda: len(table.host.view.room.seats) == 1)


async def test_a_removed_player_is_told_so(shared_server):
    async with (
        table_at([shared_server.url], "kenneth", ["Ana"]) as table,
        seated(shared_server.url, room=table.code) as user,
    ):
        assert await table.host.send(Remove(2)) is None
        await user.sees("The host removed you", "That is me")
        assert "someone else" not in user.screen


@pytest.mark.parametrize("in_worker", [False, True])
async def test_a_crash_never_shows_a_token(in_worker, capfd):
    def crash():
        token = "sesame".upper()
        raise LookupError(len(token))

    async def work():
        crash()

    def begin(app):
        Door(app, Launch()).play()
        app.attempt(work) if in_worker else app.call_later(crash)

    await Terminal(Device(), Launch(), begin).run_async(headless=True)
    report = "".join(capfd.readouterr())
    assert "LookupError: 6" in report
    assert "SESAME" not in report


def test_nothing_that_a_first_screen_needs_imports_the_network_library():
    check = "import sys, gamenight.clients.terminal; sys.exit('aiohttp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
