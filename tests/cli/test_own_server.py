"""`gamenight play` hosts a server where none answers."""

import socket
from functools import partial

import pytest

from gamenight.cli.own_server import OwnServer
from gamenight.clients.device import Device
from gamenight.clients.launch import Launch
from gamenight.clients.plain import entering
from gamenight.clients.terminal import playing
from gamenight.schemas.errors import Refusal
from tests.support.plain import people_at
from tests.support.server import free_port
from tests.support.terminal import using


@pytest.fixture
def url(tmp_path, monkeypatch):
    monkeypatch.setenv("GAMENIGHT_DATA_DIR", str(tmp_path / "data"))
    return f"http://127.0.0.1:{free_port()}"


async def test_it_lasts_as_long_as_the_client_and_has_the_room_again_next_time(url):
    with OwnServer() as server:
        launch = Launch(url=url, game="kenneth", name="Tess")
        async with using(playing(launch, Device(start_server=server.start))) as user:
            await user.sees("Host one for as long as you play?")
            user.press("enter")
            await user.sees("Tess you, host")
            code = user.lines[0].split()[1]
            await user.choose("Go to the start page")
            await user.sees("Join a room")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", int(url.rpartition(":")[2])))

    with OwnServer() as server:
        async with people_at(url) as people:
            play = partial(entering.play, device=Device(start_server=server.start))
            tess = people.launch(play, at_keyboard=True)
            await tess.hears("Host one")
            await tess.types("1")
            await tess.hears(f"Room {code}.*You are Tess")


@pytest.mark.parametrize("launch", [{"game": "kenneth"}, {"room": "BCDFG", "at_keyboard": True}])
async def test_neither_a_pipe_nor_a_newcomer_to_a_room_is_asked(url, launch):
    async with people_at(url) as people:
        play = partial(entering.play, device=Device(start_server=OwnServer().start))
        with pytest.raises(Refusal, match="unreachable"):
            await people.play("Tess", run=play, **launch)


async def test_a_server_that_cannot_start_says_why(url, tmp_path):
    (tmp_path / "data").touch()
    with OwnServer() as server, pytest.raises(Refusal, match="cannot-host") as refused:
        await server.start(url, False)
    assert str(tmp_path / "data") in refused.value.details["reason"]
