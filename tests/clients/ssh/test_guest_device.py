import pytest

from gamenight.clients.launch import Launch
from gamenight.clients.ssh.guest_device import GuestDevice
from gamenight.clients.ssh.request import Request
from gamenight.clients.ssh.ticket import GameServer, Ticket
from gamenight.clients.state import state_dir
from gamenight.clients.terminal import playing
from gamenight.clients.words import Words
from gamenight.schemas.errors import Refusal
from gamenight.schemas.protocol import Welcome
from tests.support.evening import table_at
from tests.support.server import free_port
from tests.support.terminal import using

SHOWN = "https://games.example.org"


def guest(folder, url="http://127.0.0.1:9", shown=SHOWN):
    return GuestDevice(
        Ticket(
            Request(),
            GameServer(url, shown, None),
            "127.0.0.1",
            "bo",
            str(folder),
            True,
            str(folder / "note"),
        )
    )


async def test_a_link_leads_to_the_doors_server_and_the_user_name_is_suggested(
    shared_server, tmp_path
):
    device = guest(tmp_path / "bo", shared_server.url)
    async with (
        table_at([shared_server.url], "kenneth", ["Ana"]) as table,
        using(playing(Launch(), device)) as user,
    ):
        user.press("1")
        user.paste(f"http://127.0.0.1:{free_port()}/{table.code}")
        user.press("enter", "b", "enter")
        await user.sees("bob you", f"{SHOWN}/{table.code}")
        assert [room.code for room in device.rooms.latest_first()] == [table.code]
    assert not state_dir().exists()


async def test_the_deck_editor_takes_a_pasted_path_as_text(shared_server, tmp_path):
    (file := tmp_path / "d.txt").write_text("Hidden Cove\nHidden Cave\n")
    launch = Launch(game="kenneth", name="Bo")
    async with using(playing(launch, guest(tmp_path / "bo", shared_server.url))) as user:
        await user.sees("Bo you")
        user.press("d")
        await user.sees("All or none")
        assert "file" not in user.screen
        before = user.screen
        user.paste(str(file))
        await user.sees_that(lambda screen: screen != before)
        assert "Hidden" not in user.screen
    assert not state_dir().exists()


def test_a_seat_is_found_after_the_servers_public_address_has_changed(tmp_path):
    with guest(tmp_path, shown="http://192.0.2.1").seats.new("", "Bo", room="BCDFG") as seat:
        seat.confirm(Welcome(1, "BCDFG"))
    with guest(tmp_path).seats.find(Launch(url=SHOWN, room="BCDFG")) as found:
        assert (found.saved.token, found.saved.url) == (seat.saved.token, SHOWN)


def test_a_failure_to_save_names_no_path_of_the_host(tmp_path):
    (tmp_path / "seats").touch()
    with pytest.raises(Refusal) as refused:
        guest(tmp_path).seats.new(SHOWN, "Bo", room="BCDFG")
    assert str(tmp_path) not in Words().error(refused.value)
