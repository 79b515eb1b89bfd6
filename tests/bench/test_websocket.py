import asyncio

import pytest
from aiohttp import web

from bench.harness.websocket import Socket

SIZES = [0, 1, 125, 126, 65_535]


async def converse(aiohttp_server, talk):
    """A socket to an aiohttp server that runs `talk`, and a queue of what it reports."""

    async def handle(request):
        peer = web.WebSocketResponse(autoping=False)
        await peer.prepare(request)
        await talk(peer)
        return peer

    app = web.Application()
    app.router.add_get("/", handle)
    heard = asyncio.Queue()
    socket = Socket("/", heard.put_nowait, heard.put_nowait)
    await socket.connect((await aiohttp_server(app)).port)
    return socket, heard


async def test_messages_of_every_length_class_pass_both_ways(aiohttp_server):
    async def double(peer):
        async for message in peer:
            await peer.send_str(message.data * 2)

    socket, heard = await converse(aiohttp_server, double)
    for size in SIZES:
        socket.send(b"x" * size)
    assert [await heard.get() for _ in SIZES] == [b"xx" * size for size in SIZES]
    socket.close()


async def test_a_ping_is_answered_and_a_close_is_reported(aiohttp_server):
    async def ping(peer):
        await peer.ping(b"there?")
        await peer.send_bytes(bytes((await peer.receive()).data))

    _, heard = await converse(aiohttp_server, ping)
    assert await heard.get() == b"there?"
    assert "opcode 0x8" in await heard.get()


async def test_a_refused_handshake_names_the_status(aiohttp_server):
    server = await aiohttp_server(web.Application())
    with pytest.raises(ConnectionError, match="404"):
        await Socket("/", print, print).connect(server.port)
