"""The real runtime with no sockets, on a store in memory and in virtual time."""

import asyncio
import functools
import json
from random import Random

import msgspec

from gamenight.schemas.errors import Refusal
from gamenight.schemas.protocol import Act, ClientMessage
from gamenight.server.games import load_games
from gamenight.server.runtime.node import Node
from gamenight.server.runtime.services import Services
from gamenight.server.runtime.socket_handler import SocketHandler
from tests.support.memory_store import FullMemoryStore
from tests.support.raw_client import RawClient, seat_players
from tests.support.virtual_time import run_in_virtual_time, virtual_now


def in_virtual_time(test):
    """Run an async test on a loop where `asyncio.sleep` only moves the clock."""

    @functools.wraps(test)
    def run(*args, **kwargs):
        run_in_virtual_time(asyncio.wait_for(test(*args, **kwargs), timeout=7200))

    return run


class _Inbox(asyncio.Queue):
    send = asyncio.Queue.put_nowait

    closed_by = None

    @property
    def is_open(self):
        return self.closed_by is None

    def hang_up(self):
        self.closed_by = "hang-up"

    def ask_to_redial(self):
        self.closed_by = "redial"


class LocalClient(RawClient):
    def __init__(self, node):
        self.inbox = _Inbox()
        self.handler = SocketHandler(node, self.inbox, None, max_spectators=10)

    async def send(self, message):
        decoded = msgspec.json.decode(json.dumps(message), type=ClientMessage)
        try:
            await (self.handler.act if isinstance(decoded, Act) else self.handler.enter)(decoded)
        except Refusal as refusal:
            self.inbox.send(msgspec.json.encode(refusal.as_error(message.get("id"))))

    async def receive_text(self):
        return await self.inbox.get()


class LocalNode(Node):
    def __init__(self, disk=None, now=virtual_now, games=None, store_type=FullMemoryStore):
        store = store_type(disk)
        seed = next(store.disk.nodes_started)
        stopwatch = asyncio.get_running_loop().time
        super().__init__(Services(store, games or load_games(), now, Random(seed), stopwatch))
        self.disk = store.disk
        self.start()

    async def connect(self):
        await asyncio.sleep(0)
        return LocalClient(self)

    async def table(self, game="shut-the-box", count=1):
        return await seat_players(self.connect, game, count)

    async def resume(self, player):
        again = await self.connect()
        await again.enter("resume", room=player.code, token=player.token)
        return again

    async def rounds(self, code, *query):
        async with self.reading(code) as room:
            return json.loads(await self.replays.listing(room.history, *query))["rounds"]

    async def export(self, code):
        async with self.reading(code) as room:
            return [json.loads(replay) async for replay in self.replays.all(room.history)]
