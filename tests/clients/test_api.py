import pytest
from aiohttp import web

from gamenight.clients.api import Api
from gamenight.schemas.errors import Refusal


async def test_a_request_is_repeated_when_asked_to_wait_but_not_for_long(aiohttp_server):
    waits = [1, 1, None, 60_000]

    async def export(_):
        if wait := waits.pop(0):
            return web.json_response(
                {"type": "error", "code": "too-fast", "retry_ms": wait}, status=429
            )
        return web.Response(body=b"{}")

    app = web.Application()
    app.router.add_get("/api/rooms/BCDFG/export", export)
    api = Api(str((await aiohttp_server(app)).make_url("")))
    assert await api.export("BCDFG") == b"{}"
    with pytest.raises(Refusal, match="too-fast"):
        await api.export("BCDFG")
