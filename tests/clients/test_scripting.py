"""What a script meets, against a server in this process."""

import asyncio
import subprocess
import sys
from random import Random

import pytest
from aiohttp.test_utils import TestServer as WebServer

from gamenight.clients import NoticesMissed, connect, new_token
from gamenight.clients.connection import Timings
from gamenight.schemas.decks import Location
from gamenight.schemas.errors import Refusal
from gamenight.schemas.kenneth import UseDeck
from gamenight.schemas.room import ChatSaid, Leave, Lock, Remove, Say, Start
from gamenight.schemas.shut_the_box import Roll
from gamenight.server.games import load_games
from gamenight.server.runtime.node import Node
from gamenight.server.runtime.services import Services
from gamenight.server.web.app import create_app
from gamenight.server.web.config import Config, Limits
from tests.support.memory_store import FullMemoryStore
from tests.support.proxy import Proxy
from tests.support.server import free_port
from tests.support.waiting import eventually

QUICK = Timings(first_retry=0.01, longest_retry=0.02)


class Server:
    def __init__(self):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.disk = None

    async def start(self):
        store = FullMemoryStore(self.disk)
        self.disk = store.disk
        node = Node(Services(store, load_games(), random=Random(1)))
        config = Config(limits=Limits(message_bytes=2000))
        self._web = WebServer(create_app(node, config), port=self.port)
        await self._web.start_server()

    async def stop(self):
        await self._web.close()


@pytest.fixture
async def server():
    server = Server()
    await server.start()
    yield server
    await server.stop()


@pytest.fixture
async def host(server):
    token = new_token()
    async with connect(
        server.url, name="Ann", game="shut-the-box", token=token, timings=QUICK
    ) as seat:
        yield seat


async def sees(seat, condition):
    return await anext(view async for view in seat if condition(view))


def names(view):
    return [seat.name for seat in view.room.seats]


async def read_to_the_end(seat):
    return [notice async for view in seat for notice in view.notices]


def test_importing_the_package_loads_nothing_else():
    code = "import sys, gamenight.clients; print({'aiohttp', 'msgspec'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


async def test_a_room_is_named_by_its_code_or_its_link(server, host):
    code = host.view.room.code
    for url, room in [
        (server.url, code.lower()),
        (f"{host.link.lower()}/?from=chat", None),
        (host.link, code),
        (f"{server.url}/ignored", host.link),
    ]:
        async with connect(url, room=room) as spectator:
            assert (spectator.link, spectator.view.you) == (host.link, None)


@pytest.mark.parametrize(
    ("path", "options", "complaint"),
    [
        ("", {"name": "Bo"}, "Give `game`"),
        ("", {"game": "kenneth"}, "Give `name`"),
        ("/BCDFG", {"name": "Bo", "game": "kenneth"}, "cannot go with room BCDFG"),
        ("/BCDFG", {"room": "GFDCB"}, "link to room BCDFG"),
        ("/BCDFG", {}, "no-such-room: No room BCDFG"),
        ("", {"room": "?"}, "bad-code: “\\?” is neither"),
        ("", {"name": "", "game": "kenneth"}, "text-empty"),
        ("", {"name": "Bo", "game": "chess"}, "It has: .*kenneth"),
        ("", {"name": "Bo", "game": "kenneth", "token": "short"}, "length >= 22.*token"),
    ],
)
async def test_no_way_in_says_why(server, path, options, complaint):
    with pytest.raises((ValueError, Refusal), match=complaint):
        async with connect(server.url + path, **options):
            pass


async def test_a_late_move_is_stale_and_the_loop_goes_on_with_a_newer_view(host):
    await host.act(Start())
    views = aiter(host)
    seen = await anext(views)
    await host.act(Roll(2))
    with pytest.raises(Refusal, match="stale: The game moved on"):
        await host.act(Roll(2), step=seen.seq)
    assert (await anext(views)).round.table.dice


async def test_what_cannot_be_sent_fails_only_its_own_caller(host):
    huge = UseDeck((Location("x" * 10_000),))
    commands = (Lock(True), Start, Say("\ud800"), huge, Say("Hello"))
    fates = await asyncio.gather(*map(host.act, commands), return_exceptions=True)
    locked, no_command, no_text, too_big, said = fates
    assert isinstance(no_command, TypeError)
    assert (no_text.code, too_big.code) == ("text-unsafe", "too-big")
    assert (locked.command, said.command) == (Lock(True), Say("Hello"))


async def test_a_spectator_hears_all_and_cannot_act(host):
    async with connect(host.link) as spectator:
        hearing = asyncio.create_task(read_to_the_end(spectator))
        await asyncio.gather(host.act(Say("One")), host.act(Say("Two")))
        with pytest.raises(Refusal, match="spectating"):
            await spectator.act(Start())
    assert await hearing == [ChatSaid(1, "Ann", "One"), ChatSaid(1, "Ann", "Two")]


async def test_a_move_made_while_the_server_is_down_is_stored_after_its_restart(server, host):
    await host.act(Start())
    await anext(aiter(host))
    await server.stop()
    rolling = asyncio.create_task(host.act(Roll(2)))
    await server.start()
    await rolling
    view = await anext(aiter(host))
    assert view.round.table.dice
    assert view.notices[0] == NoticesMissed()


async def test_a_server_that_stays_away_fails_whatever_waits(server, host):
    statuses = []
    options = {"give_up": 0.05, "on_status": statuses.append, "timings": QUICK}
    async with connect(host.link, name="Bo", **options) as seat:
        await server.stop()
        waiting = (seat.act(Say("Anyone?")), read_to_the_end(seat))
        failures = await asyncio.gather(*waiting, return_exceptions=True)
    assert [failure.code for failure in failures] == ["client.server-gone"] * 2
    assert statuses == ["online", "reconnecting"]


async def test_being_removed_ends_the_loop_and_all_acting_with_the_reason(host):
    async with connect(host.link, name="Bo") as seat:
        await host.act(Remove(seat.view.you))
        for attempt in (read_to_the_end(seat), seat.act(Say("Why?"))):
            with pytest.raises(Refusal, match="no-seat: The host removed you"):
                await attempt


@pytest.mark.parametrize("leave", [lambda seat: seat.leave(), lambda seat: seat.act(Leave())])
async def test_leaving_ends_the_loop_quietly_even_if_its_answer_is_lost(server, host, leave):
    with Proxy(server.port) as proxy:
        async with connect(proxy.url, name="Bo", room=host.view.room.code, timings=QUICK) as seat:
            proxy.drop(requests=False)
            leaving = asyncio.gather(leave(seat), read_to_the_end(seat))
            await eventually(lambda: proxy.dropped_bytes and names(host.view) == ["Ann"])
            proxy.restore()
            proxy.cut()
            await leaving
            with pytest.raises(RuntimeError, match="has been left"):
                await seat.act(Say("Bye"))


async def test_a_cancelled_script_gives_up_its_seat_and_leaves_no_task_behind(host):
    async def script():
        async with connect(host.link, name="Bo") as seat:
            await seat.act(Say("Here"))
            await read_to_the_end(seat)

    before = len(asyncio.all_tasks())
    running = asyncio.create_task(script())
    await sees(host, lambda view: view.talk)
    running.cancel()
    with pytest.raises(asyncio.CancelledError):
        await running
    await sees(host, lambda view: names(view) == ["Ann"])
    await eventually(lambda: len(asyncio.all_tasks()) <= before)


async def test_a_cancelled_act_is_still_stored(host):
    with pytest.raises(TimeoutError):
        async with asyncio.timeout(0):
            await host.act(Start())
    await host.act(Say("Later"))
    assert host.view.round


async def test_a_token_keeps_the_seat_and_its_place_in_the_round(host):
    token = new_token()
    async with connect(host.link, name="Bo", token=token):
        await host.act(Start())
    async with connect(host.link, token=token) as seat:
        assert (seat.view.you, seat.view.round.left) == (2, ())
        await seat.leave()
    with pytest.raises(Refusal, match="no-seat"):
        async with connect(host.link, token=token):
            pass


async def test_the_standings_run_over_every_page(host, monkeypatch):
    monkeypatch.setattr("gamenight.server.runtime.paging.PAGE_SIZE", 1)

    async def play(seat):
        async for view in seat:
            if view.room.finished_rounds:
                return
            if view.round and view.round.actions:
                await seat.act(view.round.actions[0])

    async with connect(host.link, name="Bo") as guest:
        await host.act(Start())
        await asyncio.gather(play(host), play(guest))
        assert {career.name for career in await guest.standings()} == {"Ann", "Bo"}
        assert [replay.number for replay in await guest.replays()] == [1]
