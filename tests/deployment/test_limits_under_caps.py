"""Each default limit, met on a real server that has little memory and little CPU time to spend."""

import sys
from collections import Counter

import aiohttp
import pytest

from tests.support.raw_client import SocketClient

MEMORY_CAP = 256 * 2**20
CPU_SECONDS_CAP = 20
START_OF_A_TERABYTE_FRAME = b"\x81\xff" + (2**40).to_bytes(8) + b"mask" + b"x" * 1000

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's prlimit")


@pytest.fixture
async def connect(own_server):
    import resource

    for cap, value in ((resource.RLIMIT_DATA, MEMORY_CAP), (resource.RLIMIT_CPU, CPU_SECONDS_CAP)):
        resource.prlimit(own_server.process.pid, cap, (value, value))
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:

        async def open_socket():
            return SocketClient(await http.ws_connect(f"{own_server.url}/ws"))

        yield open_socket
    assert own_server.is_healthy()
    assert "Traceback" not in own_server.log.read_text()


async def test_size_nesting_and_rate(connect):
    client = await connect()
    for frame, code in (("x" * 2**21, "too-big"), ("[" * 2**20, "too-deep")):
        await client.send(frame[:-1])
        assert (await client.receive())["code"] == code

    for _ in range(3000):
        await client.send({"type": "ping"})
    answers = Counter([(await client.receive()).get("code") for _ in range(3000)])
    assert answers["too-fast"]

    client.socket._conn.transport.write(START_OF_A_TERABYTE_FRAME)
    assert (await client.receive())["code"] == "too-big"


async def test_wrong_codes_new_rooms_and_sockets(connect):
    async def first_refusal(kind, *, apart_from=None, **fields):
        while True:
            clients.append(client := await connect())
            if (code := (await client.enter(kind, **fields)).get("code")) != apart_from:
                return code

    clients = []

    assert await first_refusal("create", name="Sam", game="kenneth") == "too-many-rooms"
    assert await first_refusal("watch", room="A", apart_from="no-such-room") == "too-many-guesses"
    token, room = clients[0].token, clients[0].code
    assert await first_refusal("resume", room=room, token=token) == "too-many-sockets"
