"""`rooms` and `hide`, beside a node that is running on the same folder."""

import asyncio
import json

import pytest

from gamenight.server.games import load_games
from gamenight.server.runtime.moderation import Roster
from gamenight.server.runtime.node import Node
from gamenight.server.runtime.services import Services
from gamenight.server.store.sqlite import SqliteStore
from tests.support.logs import entries_of, write
from tests.support.nodes import LocalClient
from tests.support.operator import run


class Club:
    def __init__(self, node, folder):
        self.node, self.folder = node, folder

    async def open(self, name):
        self.host = LocalClient(self.node)
        await self.host.enter("create", name=name, game="shut-the-box")
        self.code = self.host.code

    async def join(self, name):
        await (guest := LocalClient(self.node)).enter("join", name=name, room=self.code)
        await self.host.sees(lambda view: view["seq"] == guest.view["seq"])
        return guest

    async def run(self, *words):
        return await asyncio.to_thread(run, *words, "--data-dir", self.folder)

    async def all_that_is_shown(self):
        view = await LocalClient(self.node).enter("watch", room=self.code)
        async with self.node.reading(self.code) as room:
            replays = [replay.decode() async for replay in self.node.replays.all(room.history)]
        return json.dumps(view) + "".join(replays) + (await self.run("rooms", "--json")).stdout


@pytest.fixture
async def club(tmp_path):
    store = await SqliteStore.open(tmp_path, serving=True)
    (node := Node(Services(store, load_games()))).start()
    await (club := Club(node, tmp_path)).open("Annika")
    yield club
    await node.stop()
    await store.close()


async def test_rooms_are_listed_as_they_stand_with_their_titles_as_text(club):
    await club.join("Žofie")
    await club.host.act("set-title", text="[red]Friday[/] %s")
    for command in "start", "call-off", "start":
        await club.host.act(command)
    entries = await entries_of(club.node.services.store, club.code)

    assert json.loads((await club.run("rooms", "--json")).stdout)["rooms"] == [
        {
            "code": club.code,
            "title": "[red]Friday[/] %s",
            "game": "shut-the-box",
            "players": ["Annika", "Žofie"],
            "rounds": 1,
            "last_active": json.loads(entries[-1])["at"],
            "bytes": sum(map(len, entries)),
        }
    ]
    _, row, total = (await club.run("rooms")).stdout.splitlines()
    assert row.split()[:4] == [club.code, "shut-the-box", "2", "1"]
    assert (row.endswith("  [red]Friday[/] %s"), total) == (True, "1 room.")


async def test_a_damaged_room_is_named_and_the_others_are_listed(club):
    await write(club.node.services.store, "BCDFG", b"nonsense")
    result = await club.run("rooms", "--json")
    assert [room["code"] for room in json.loads(result.stdout)["rooms"]] == [club.code]
    assert (result.exit_code, "cannot be read: BCDFG" in result.stderr) == (1, True)
    assert "repair" in (await club.run("hide", "BCDFG", "Bo")).stderr


async def test_the_host_is_hidden_in_mid_round_and_plays_on(club):
    await club.host.act("set-title", text="Rude title")
    await club.host.act("start")
    await club.host.act("say", text="Rude words")
    result = await club.run("hide", club.code.lower(), " annika")
    assert f"is now shown as Anon 1 in {club.code}." in result.stdout

    assert await club.host.act("box.roll", dice=2) is None
    await club.host.act("call-off")
    shown = await club.all_that_is_shown()
    assert [word in shown for word in ("Anon 1", "Annika", "Rude")] == [True, False, False]
    assert "already hidden" in (await club.run("hide", club.code, "Annika")).stdout


async def test_a_player_who_left_long_ago_is_hidden_by_a_former_name(club):
    for number in range(23):
        guest = await club.join("Rudeness" if number == 0 else f"Guest {number}")
        await club.host.act("start")
        await club.host.act("call-off")
        await guest.sees(lambda view: view["seq"] == club.host.view["seq"])
        if number == 0:
            assert await guest.act("rename", name="Mended") is None
        await guest.act("leave")
    assert "Rudeness" in await club.all_that_is_shown()
    await club.run("hide", club.code, "Rudeness")
    shown = await club.all_that_is_shown()
    assert [word in shown for word in ("Anon 1", "Rudeness", "Mended")] == [True, False, False]


async def test_a_name_that_two_have_had_hides_nobody_until_one_is_chosen(club):
    await (await club.join("Bo")).act("leave")
    await club.join("Bo")
    question, first, second = (await club.run("hide", club.code, "Bo")).stderr.splitlines()
    assert "--player" in question
    assert (first.split()[0], first.endswith("has left: Bo")) == ("2", True)
    assert (second.split()[0], second.endswith("seated: Bo")) == ("3", True)
    assert "never been called" in (await club.run("hide", club.code, "Bo", "--player", 1)).stderr
    assert "Annika" in (await club.run("hide", club.code, "Anika")).stderr
    assert "No room" in (await club.run("hide", "BCDFG", "Bo")).stderr
    assert "Anon" not in await club.all_that_is_shown()

    await club.run("hide", club.code, "Bo", "--player", 3)
    assert '["Annika", "Anon 1"]' in await club.all_that_is_shown()


async def test_hiding_follows_a_move_that_got_in_first_and_is_no_activity(club):
    await (roster := Roster(club.code, club.node.services)).catch_up()
    await club.join("Anon 1")
    assert await roster.hide(1) == "Anon 2"
    *_, join, hiding = map(json.loads, await entries_of(club.node.services.store, club.code))
    assert hiding["at"] == join["at"]
