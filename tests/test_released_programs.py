"""The released client, and a game as it was released, against today's server."""

import asyncio
import importlib
import json
import os
import subprocess
import sys
from zipfile import ZipFile

import aiohttp
import pytest

from tests.support.memory_store import MemoryStore
from tests.support.nodes import LocalNode, in_virtual_time
from tests.support.paths import FIXTURES
from tests.support.raw_client import SocketClient
from tests.support.server import GAMENIGHT

WHEEL = FIXTURES / "v1" / "gamenight-1.0.0-py3-none-any.whl"


@pytest.fixture(scope="module")
def released_client(tmp_path_factory):
    """Runs Python with the released schemas, clients and command line in front of today's."""
    folder = tmp_path_factory.mktemp("released")
    with ZipFile(WHEEL) as wheel:
        wheel.extractall(folder)

    def run(*command):
        environment = os.environ | {"PYTHONPATH": str(folder)}
        done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stderr
        return done.stdout

    where = run(sys.executable, "-c", "import gamenight.clients.wire as wire; print(wire.__file__)")
    assert where.startswith(str(folder))
    return run


@pytest.mark.parametrize("game", ["shut-the-box", "kenneth"])
def test_the_released_client_plays_and_replays(game, released_client, shared_server):
    url = ("--url", shared_server.url)
    table = ("--game", game, "--players", "3", "--rounds", "2")

    played = released_client(*GAMENIGHT, "bots", *table, *url, "--json")

    room = json.loads(played.splitlines()[-1])["room"]
    rounds = json.loads(released_client(*GAMENIGHT, "replay", room, *url, "--json"))["rounds"]
    assert [(each["game"], each["number"]) for each in rounds] == [(game, 1), (game, 2)]


@pytest.mark.parametrize("players", [3, 6], ids=["cue cards", "and two Kenneths"])
async def test_the_released_client_finishes_rounds_with_settings_that_it_does_not_know(
    players, released_client, shared_server
):
    """Today's host keeps putting cue cards to released players, until they end the round."""
    async with aiohttp.ClientSession() as http:
        host = SocketClient(await http.ws_connect(f"{shared_server.url}/ws"))
        await host.enter("create", name="Ann", game="kenneth")
        await host.configure(cue_cards=True, kenneths=players // 3)
        link = f"{shared_server.url}/{host.code}"
        crew = ("bots", "--room", link, "--players", str(players - 1), "--rounds", "1")
        playing = asyncio.create_task(asyncio.to_thread(released_client, *GAMENIGHT, *crew))
        await host.sees(lambda view: len(view["room"]["seats"]) == players)
        await host.act("start")
        while not host.view["round"].get("over"):
            offered = host.view["round"].get("actions") or []
            kinds = ("kenneth.ask-cue", "kenneth.vote", "kenneth.guess")
            if move := next((dict(each) for each in offered if each["type"] in kinds), None):
                await host.act(move.pop("type"), **move)
            else:
                await host.receive()
        await playing

    assert host.table["cues"]
    assert "Round 1" in released_client(*GAMENIGHT, "replay", link, "--plain")


@pytest.fixture
def released_game(tmp_path, monkeypatch):
    """Shut the Box as it was released, under another name, on today's `core.game`."""
    folder, package = "gamenight/server/games/shut_the_box/", tmp_path / "released_box"
    package.mkdir()
    with ZipFile(WHEEL) as wheel:
        for name in filter(lambda name: name.startswith(folder), wheel.namelist()):
            source = wheel.read(name).replace(
                folder[:-1].replace("/", ".").encode(), b"released_box"
            )
            (package / name.removeprefix(folder)).write_bytes(source)
    monkeypatch.syspath_prepend(tmp_path)
    return importlib.import_module("released_box").GAME


@in_virtual_time
async def test_a_released_game_and_its_bot_run_on_a_store_with_only_the_released_interface(
    released_game,
):
    parts = {"games": {released_game.id: released_game}, "store_type": MemoryStore}
    node = LocalNode(**parts)
    [host] = await node.table()
    await host.act("add-bot", level="expert")
    await host.configure(move_seconds=5)
    elsewhere = await LocalNode(node.disk, **parts).resume(host)

    await host.act("start")

    await elsewhere.sees(lambda view: view.get("round", {}).get("over"))
    [replay] = await LocalNode(node.disk, **parts).export(host.code)
    assert replay["summary"]["winners"] == ["Cog"]
    assert replay["summary"]["turns"][1]["moves"]
