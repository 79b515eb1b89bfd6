import asyncio
from random import Random

import pytest

from gamenight.server.games import load_games
from gamenight.server.runtime.node import Node
from gamenight.server.runtime.services import Services
from gamenight.server.web.app import create_app
from gamenight.server.web.config import Config, Limits
from gamenight.server.web.serving import new_event_loop
from tests.support.memory_store import MemoryStore
from tests.support.raw_client import SocketClient, seat_players


def pytest_asyncio_loop_factories(item):
    """`serve` runs on uvloop, but on Windows on asyncio, so what touches sockets gets both."""
    loops = {"serve": new_event_loop}
    if item.path.name in ("test_connections.py", "test_outbox.py"):
        loops["asyncio"] = asyncio.new_event_loop
    return loops


class Site:
    """The application on a real loopback socket, with a store in memory."""

    def __init__(self, http, node):
        self.http = http
        self.node = node
        self.store = node.services.store
        self.logs = self.store.disk.logs

    async def connect(self, path="/ws", **options):
        return SocketClient(await self.http.ws_connect(path, **options))

    async def table(self, game="shut-the-box", count=1):
        return await seat_players(self.connect, game, count)

    async def get(self, path, **options):
        response = await self.http.get(path, **options)
        return response.status, await response.json()


@pytest.fixture
def serve(aiohttp_client):
    async def start(limits=None, **config):
        node = Node(Services(MemoryStore(), load_games(), random=Random(1)))
        app = create_app(node, Config(limits=Limits(**limits or {}), **config))
        return Site(await aiohttp_client(app), node)

    return start


@pytest.fixture
async def site(serve):
    return await serve()
