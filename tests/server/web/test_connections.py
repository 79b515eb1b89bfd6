"""Plain connections: their time-outs, their limit, and a listener that outlasts its failures."""

import asyncio
import errno
import socket
from contextlib import AsyncExitStack, ExitStack, suppress

import aiohttp
import pytest
from aiohttp import web

from gamenight.server.games import load_games
from gamenight.server.runtime.node import Node
from gamenight.server.runtime.services import Services
from gamenight.server.web import connections
from gamenight.server.web.app import create_app
from gamenight.server.web.config import Config
from gamenight.server.web.connections import Connections
from gamenight.server.web.serving import listen, serving
from tests.support.memory_store import MemoryStore
from tests.support.raw_client import SocketClient

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"
HALF_A_BODY = b"POST /api/decks/check HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\nShed"


class Callers:
    def __init__(self, port, stack, http):
        self._port, self._stack, self._http = port, stack, http

    async def plain(self, says=b""):
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        self._stack.callback(writer.close)
        writer.write(says)
        return reader, writer

    async def host(self):
        client = SocketClient(await self._http.ws_connect(f"http://127.0.0.1:{self._port}/ws"))
        await client.enter("create", name="Sam", game="kenneth")
        return client


@pytest.fixture
async def callers():
    async def serve():
        async with serving(app, listener):
            await stop.wait()

    app = create_app(Node(Services(MemoryStore(), load_games())), Config())
    listener, stop = listen("127.0.0.1", 0), asyncio.Event()
    port, server = listener.getsockname()[1], asyncio.create_task(serve())
    async with aiohttp.ClientSession() as http, AsyncExitStack() as stack:
        yield Callers(port, stack, http)
    stop.set()
    await server


async def is_closed_unanswered(reader):
    with suppress(ConnectionResetError):
        return await asyncio.wait_for(reader.read(), 10) == b""
    return True


async def is_healthy(reader):
    return (await reader.readuntil(b"ok\n")).startswith(b"HTTP/1.1 200")


async def test_a_request_that_never_ends_is_timed_out_and_no_other(callers, monkeypatch):
    monkeypatch.setattr(connections, "FIRST_REQUEST_SECONDS", 0.3)
    monkeypatch.setattr(connections, "BODY_SECONDS", 0.3)
    host, (kept_alive, asking) = await callers.host(), await callers.plain(HEALTH)
    assert await is_healthy(kept_alive)

    for reader, _ in [await callers.plain(start) for start in (b"", HEALTH[:-2], HALF_A_BODY)]:
        assert await is_closed_unanswered(reader)

    asking.write(HEALTH)
    assert await is_healthy(kept_alive)
    assert await host.act("lock", locked=True) is None


@pytest.mark.parametrize(("limit", "value"), [("_most_connections", lambda: 5), ("MOST_PLAIN", 4)])
async def test_at_the_limit_the_idlest_make_way_and_the_log_says_so_once(
    callers, monkeypatch, caplog, limit, value
):
    monkeypatch.setattr(connections, limit, value)
    host = await callers.host()
    idlers = []
    for _ in range(12):
        idlers.append(await callers.plain(HEALTH))
        assert await is_healthy(idlers[-1][0])

    newcomer = await callers.host()

    assert [await player.act("lock", locked=True) for player in (host, newcomer)] == [None, None]
    assert all([await is_closed_unanswered(reader) for reader, _ in idlers[:9]])
    idlers[9][1].write(HEALTH)
    assert await is_healthy(idlers[9][0])
    assert [record.message[:20] for record in caplog.records if record.levelname != "INFO"] == [
        "Too many connections"
    ]


async def test_a_websocket_never_makes_way(callers, monkeypatch):
    monkeypatch.setattr(connections, "_most_connections", lambda: 1)
    host = await callers.host()

    reader, _ = await callers.plain(HEALTH)

    assert await is_closed_unanswered(reader)
    assert await host.act("lock", locked=True) is None


@pytest.mark.parametrize("code", [errno.EINVAL, errno.ECONNRESET, errno.EMFILE])
async def test_a_failed_accept_does_not_end_the_listening(callers, monkeypatch, code):
    """On Windows, a caller that has reset its connection makes `accept` fail with EINVAL."""
    loop, failures = asyncio.get_running_loop(), [OSError(code, "failed")] * 2
    accept = loop.sock_accept

    async def fail_twice(listener):
        if failures:
            raise failures.pop()
        return await accept(listener)

    monkeypatch.setattr(loop, "sock_accept", fail_twice)
    await callers.host()

    assert await is_healthy((await callers.plain(HEALTH))[0])
    assert not failures


async def test_callers_who_are_queueing_are_accepted_many_to_a_turn(monkeypatch):
    admitted = []
    monkeypatch.setattr(
        Connections, "_admit", lambda _, accepted, server: admitted.append(accepted)
    )
    with listen("127.0.0.1", 0) as listener, ExitStack() as sockets:
        for _ in range(connections.ACCEPTS_AT_ONCE + 1):
            sockets.enter_context(socket.create_connection(listener.getsockname()))
        accepting = asyncio.create_task(
            Connections(web.Application()).keep_accepting(listener, None)
        )
        await asyncio.sleep(0)
        accepting.cancel()
        await asyncio.wait([accepting])
        for accepted in admitted:
            accepted.close()
    assert len(admitted) == connections.ACCEPTS_AT_ONCE
