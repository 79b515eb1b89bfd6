import asyncio
from contextlib import asynccontextmanager

import msgspec
import pytest
from aiohttp import web

from gamenight.clients.connection import Connection, Timings
from gamenight.clients.session import Session, new_token
from gamenight.schemas.errors import Error, Refusal
from gamenight.schemas.protocol import Ack, Create, Pong, Welcome
from gamenight.schemas.room import Start
from gamenight.schemas.shut_the_box import DiceRolled, Roll
from tests.support.proxy import Proxy
from tests.support.server import free_port
from tests.support.views import box_view
from tests.support.waiting import eventually

BRISK = Timings(ping=0.05, silence=1, patience=3, first_retry=0.02, longest_retry=0.05)
WELCOME = [Welcome(1, "BCDFG"), box_view()]


@asynccontextmanager
async def connected(url):
    heard = []
    session = Session(Create(1, new_token(), "Ann", "shut-the-box"))
    connection = Connection(url, session, heard.append, BRISK)
    running = asyncio.create_task(connection.run())
    try:
        await eventually(lambda: session.view or running.done())
        if running.done():
            running.result()
        yield connection, heard
    finally:
        running.cancel()
        await asyncio.gather(running, return_exceptions=True)


@pytest.fixture
def scripted(aiohttp_server):
    """A server under /games that gives each message but a ping the next of its answers."""

    async def start(*answers):
        script, received = iter(answers), []

        async def converse(request):
            socket = web.WebSocketResponse()
            await socket.prepare(request)
            async for frame in socket:
                if frame.json()["type"] == "ping":
                    continue
                received.append(frame.json())
                for answer in next(script):
                    if answer is None:
                        await socket.close(code=1001)
                    else:
                        message = answer(frame.json()["id"]) if callable(answer) else answer
                        await socket.send_str(msgspec.json.encode(message).decode())
            return socket

        app = web.Application()
        app.router.add_get("/games/ws", converse)
        server = await aiohttp_server(app)
        return str(server.make_url("/games")), received

    return start


def test_the_standard_heartbeat_notices_a_dead_line_within_30_seconds():
    assert 2 * Timings().ping < Timings().silence < 30


@pytest.mark.parametrize("requests", [True, False], ids=["command lost", "only its reply lost"])
async def test_a_line_that_goes_silent_is_noticed_and_the_move_counts_once(shared_server, requests):
    with Proxy(shared_server.port) as proxy:
        async with connected(proxy.url) as (connection, heard):
            assert await connection.send(Start()) is None
            proxy.drop(requests=requests)
            fate = connection.send(Roll(2))
            await eventually(lambda: "reconnecting" in heard)
            proxy.restore()
            assert await fate is None
            assert connection.status == "online"
            assert len(connection.session.view.round.table.dice) == 2
            notices = [notice for event in heard for notice in getattr(event, "notices", ())]
            assert sum(isinstance(notice, DiceRolled) for notice in notices) == requests


async def test_pings_keep_an_idle_socket_open(shared_server):
    with Proxy(shared_server.port, idle_seconds=1) as proxy:
        async with connected(proxy.url) as (_, heard):
            await eventually(lambda: sum(isinstance(event, Pong) for event in heard) > 25)
            assert proxy.connections == 1


async def test_a_refusal_that_is_not_final_is_sent_again_unchanged(scripted):
    def wait(command):
        return Error("store-unavailable", command, retry_ms=5)

    url, received = await scripted([wait(None)], WELCOME, [wait], [Ack])
    async with connected(url) as (connection, _):
        assert await connection.send(Roll(2)) is None
    assert received[0] == received[1]
    assert received[2] == received[3]


async def test_a_create_whose_answer_was_lost_is_repeated(scripted):
    url, received = await scripted([None], WELCOME)
    async with connected(url):
        assert received[0] == received[1]


async def test_a_crowded_address_does_not_cost_a_player_their_way_back(scripted):
    url, received = await scripted([*WELCOME, None], [Error("too-many-sockets"), None], WELCOME)
    async with connected(url) as (_, heard):
        await eventually(lambda: heard.count("online") == 2)
    assert [message["type"] for message in received] == ["create", "resume", "resume"]


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        (Error("name-taken"), "name-taken"),
        (Error("too-many-rooms", retry_ms=3_600_000), "too-many-rooms"),
        ({"type": "view", "room": "of another shape"}, "newer-server"),
    ],
)
async def test_no_way_in_is_an_error(scripted, answer, code):
    url, _ = await scripted([{"type": "unheard-of"}, answer])
    with pytest.raises(Refusal, match=code):
        async with connected(url):
            pass


async def test_a_first_connection_that_fails_names_the_cause(scripted):
    url, _ = await scripted()
    causes = {
        f"http://127.0.0.1:{free_port()}": ("cause", "refused"),
        url.replace("http", "https"): ("cause", "tls"),
        f"{url}/elsewhere": ("status", 404),
    }
    for address, cause in causes.items():
        with pytest.raises(Refusal) as refused:
            async with connected(address):
                pass
        assert cause in refused.value.details.items()
