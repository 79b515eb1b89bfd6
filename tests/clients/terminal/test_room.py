"""The lobby and the host's controls."""

import re

import pytest
import segno

from gamenight.clients import languages
from gamenight.clients.state import preferences
from gamenight.clients.terminal.pages.invite import draw_qr
from gamenight.clients.words import Words
from gamenight.schemas.room import Leave, TakeOver
from gamenight.schemas.shut_the_box import BoxSettings
from tests.support.evening import table_at
from tests.support.proxy import Proxy
from tests.support.server import ServerProcess
from tests.support.terminal import guests, seated
from tests.support.waiting import eventually


def test_the_drawn_qr_code_holds_the_links_modules():
    link = "https://example.org/games/BCDFG"
    drawn = []
    for line in draw_qr(link):
        drawn += [[int(cell not in ink) for cell in line.plain] for ink in ("█▀", "█▄")]
    modules = [list(row) for row in segno.make_qr(link, error="l").matrix_iter(border=2)]
    assert drawn[: len(modules)] == modules


async def test_a_link_that_only_this_machine_can_open_gets_advice_and_no_qr_code(shared_server):
    async with seated(shared_server.url, game="kenneth") as user:
        link = f"{shared_server.url}/{user.room}"
        await user.sees(link, "Waiting for 2 more players.", "only on this computer")
        user.press("i", "c")
        await user.sees("Copy the link", "only on this computer")
        await eventually(lambda: user.app.clipboard == link)
        assert "█" not in user.screen


async def test_the_qr_code_and_the_commands_are_behind_invite(tmp_path):
    flags = ["--public-url", "https://games.example.org", "--ssh-address", "games.example.org"]
    with ServerProcess(tmp_path, *flags, "--install-from", "git+https://example.org/g") as server:
        async with seated(server.url, game="kenneth") as user:
            link = f"https://games.example.org/{user.room}"
            ssh = f"ssh -t games.example.org {user.room}"
            await user.sees(link)
            assert "█" not in user.screen
            user.press("i")
            await user.sees(link, ssh, *(line.plain for line in draw_qr(link)))
            user.press("s", "tab")
            await user.sees("pipx install git+https://example.org/g", f"gamenight play {link}")
            assert user.app.clipboard == ssh


async def test_t_is_totals_in_a_round_too_and_letters_choose_beyond_the_ninth_item(shared_server):
    async with seated(shared_server.url, game="shut-the-box") as user:
        user.press("s")
        await user.sees("roll the dice")
        user.press("t")
        await user.sees("─ Totals")
        user.press("escape", "m")
        await user.sees("Leave the room")
        user.press(re.search(r"([a-z]) Leave the room", user.screen)[1])
        await user.sees("give up your seat?")


async def test_quick_changes_of_settings_all_count_and_a_bad_one_is_explained(shared_server):
    async with (
        seated(shared_server.url, game="shut-the-box") as user,
        guests(shared_server.url, user.room, "Bo") as [bo],
    ):
        user.press("o", "1", "1", "5", "2", *"-3", "enter")
        await user.sees("“Stake (0 for no chips)” takes a whole number from 0 to 1,000,000.")
        user.press("home", "delete", "enter")
        wanted = BoxSettings(levers=12, stake=3, hints=True)
        await eventually(lambda: bo.view.room.lobby.settings == wanted)


async def test_a_setting_that_is_left_empty_is_named(shared_server):
    async with seated(shared_server.url, game="kenneth") as user:
        user.press("o")
        entry = await eventually(lambda: re.search(r"(\d) +Name of the odd one out", user.screen))
        user.press(entry[1], "space", "enter")
        await user.sees("“Name of the odd one out” cannot be left empty.")


async def test_the_host_runs_the_room(shared_server):
    async with (
        seated(shared_server.url, game="shut-the-box") as user,
        guests(shared_server.url, user.room, "Bo", "Cy") as [bo, _],
    ):
        await user.sees("3 Cy")
        await user.choose("Reorder the seats")
        user.press(" ", "down", "down", "enter")
        await user.sees("1 Bo", "2 Cy", "3 Tess")

        await user.choose("Remove a player")
        await user.click("Remove Cy")
        await user.sees("Remove Cy from the room?")
        user.press("enter")
        await user.sees("Cy was removed.", "Lock the room too?")
        user.press("y")
        await user.sees("Locked")
        await user.choose("Unlock the room")
        await user.sees_no("Locked")
        user.press("j", "enter")
        await eventually(lambda: bo.view.room.game == "kenneth")

        await user.choose("Hand over hosting")
        user.press("enter", "y")
        await user.sees("Bo is now the host.")
        assert "Change game" not in user.screen


async def test_the_host_gives_an_away_players_seat_to_a_newcomer(shared_server):
    async with (
        seated(shared_server.url, game="shut-the-box") as user,
        guests(shared_server.url, user.room, "Bo", "Cy") as [bo, _],
    ):
        await bo.go_home()
        await user.sees("Bo away")
        await user.choose("Give a seat to a newcomer")
        await user.click("Give Bo’s seat to Cy")
        user.press("y")
        await user.sees("Cy took over Bo’s seat")


async def test_anyone_can_take_over_when_the_host_leaves(shared_server):
    async with (
        table_at([shared_server.url], "kenneth", ["Ana"]) as table,
        seated(shared_server.url, room=table.code) as user,
    ):
        table.host.connection.send(Leave())
        await user.click("Take over as host")
        await user.sees("Tess you, host")


async def test_the_loser_of_a_race_to_take_over_is_told_who_won(shared_server):
    with Proxy(shared_server.port) as proxy:
        async with (
            table_at([shared_server.url], "kenneth", ["Ana", "Bo"]) as table,
            seated(proxy.url, room=table.code) as user,
        ):
            ana, bo = table.players
            ana.connection.send(Leave())
            await user.sees("Take over as host")
            proxy.drop(replies=False)
            await user.click("Take over as host")
            await eventually(lambda: proxy.dropped_bytes)
            await bo.connection.send(TakeOver())
            proxy.restore()
            proxy.cut()
            await user.sees("Bo is the host now, so you cannot take over")


async def test_the_rules_follow_the_house_rules(shared_server):
    async with seated(shared_server.url, game="kenneth") as user:
        user.press("o", "4", "7", *"Gary", "enter")
        await user.sees("Rules: Classic", "odd one out: Gary", "Esc Back")
        user.press("escape", "?")
        await user.sees("one of you:", "Gary may stop the round", "Classic rules")


@pytest.mark.parametrize("language", languages.languages())
async def test_no_two_items_of_the_menu_read_alike(shared_server, language):
    words = Words(language)
    async with seated(shared_server.url, game="kenneth") as user:
        await user.choose("Language")
        await user.click(words("language.name"))
        await user.sees(words("room.players", count=1))
        user.press("m")
        await user.sees(words("evening.history"), words("terminal.heard"))
        items = re.findall(r"│ [\w ] (\S.*?) *│", user.screen)
    assert words("terminal.heard") in items
    assert len(set(items)) == len(items)


async def test_the_language_changes_on_the_spot_and_is_remembered(shared_server):
    language = next(code for code in languages.languages() if code != "en")
    words = Words(language)
    async with seated(shared_server.url, game="kenneth") as user:
        await user.choose("Language")
        await user.click(words("language.name"))
        await user.sees(words("room.needs", count=2))
    assert preferences().language == language
