"""A `Lab` starts the servers under test, and ends them whatever happens."""

import sys
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from aiohttp import ClientSession

from bench.harness import floor, peers
from bench.harness.processes import HOST, Process, free_port, need
from bench.harness.server import Server, T, redis_url
from bench.harness.tables.boardgame import BoardgameTable
from bench.harness.tables.colyseus import ColyseusTable
from bench.harness.tables.floor import FloorTable
from bench.harness.tables.gamenight import GamenightTable

# Beside the code, since /tmp is often memory, where fsync costs nothing.
WORK = Path(__file__).parents[1] / ".work"
RAISED_LIMITS = ["--max-rate=1000000", "--max-sockets=1000000", "--max-new-rooms=1000000"]
REDIS_SETTINGS = (
    "--appendonly yes --appendfsync always --maxmemory 2gb --maxmemory-policy noeviction"
)


class Lab:
    def __init__(self, stack: AsyncExitStack, folder: Path, http: ClientSession) -> None:
        self._stack = stack
        self._folder = folder
        self._http = http

    async def gamenight(
        self,
        name: str = "gamenight",
        table_type: type[GamenightTable] = GamenightTable,
        *,
        nodes: int = 1,
        sqlite: bool = False,
    ) -> Server[GamenightTable]:
        if sqlite:
            folder = self._new_folder()
            started = [await self._node(f"--data-dir={folder}") for _ in range(nodes)]
            return self._server(name, table_type, started, data_dir=folder)
        redis = await self._start(self._redis_command)
        started = [await self._node(f"--redis-url={redis_url(redis)}") for _ in range(nodes)]
        return self._server(name, table_type, started, redis)

    async def on_each_store(self) -> list[Server[GamenightTable]]:
        return [await self.gamenight("Redis"), await self.gamenight("SQLite", sqlite=True)]

    async def node_beside(self, other: Server[T], name: str) -> Server[T]:
        """A node on the same Redis as `other`, with tables of its own."""
        assert other.redis
        node = await self._node(f"--redis-url={redis_url(other.redis)}")
        return self._server(name, other.table_type, [node], other.redis)

    async def boardgame(self) -> Server[BoardgameTable]:
        node = await self._start(lambda port: peers.command("boardgame.js", port))
        return self._server("boardgame.io", BoardgameTable, [node])

    async def colyseus(self, *, default_rate: bool = False) -> Server[ColyseusTable]:
        options = [] if default_rate else ["--patch-each-move"]
        node = await self._start(lambda port: peers.command("colyseus.js", port, *options))
        name = "Colyseus at its default rate" if default_rate else "Colyseus"
        return self._server(name, ColyseusTable, [node])

    async def floor(self) -> Server[FloorTable]:
        node = await self._start(lambda port: [sys.executable, "-m", floor.__name__, str(port)])
        return self._server("the floor", FloorTable, [node])

    def _new_folder(self) -> Path:
        return Path(mkdtemp(dir=self._folder))

    async def _node(self, store: str) -> Process:
        serve = [sys.executable, "-m", "gamenight.cli", "serve", f"--host={HOST}"]
        return await self._start(lambda port: [*serve, f"--port={port}", store, *RAISED_LIMITS])

    def _redis_command(self, port: int) -> list[str]:
        program = need("redis-server", "Install Redis 7.0 or later.")
        place = ["--bind", HOST, "--port", str(port), "--dir", str(self._new_folder())]
        return [program, *place, "--save", "", *REDIS_SETTINGS.split()]

    async def _start(self, command: Callable[[int], list[str]]) -> Process:
        port = free_port()
        process = Process(command(port), port, self._folder / f"{port}.log")
        self._stack.callback(process.kill)
        await process.listening()
        return process

    def _server(
        self,
        name: str,
        table_type: type[T],
        nodes: list[Process],
        redis: Process | None = None,
        data_dir: Path | None = None,
    ) -> Server[T]:
        server = Server(name, table_type, self._http, nodes, redis, data_dir)
        self._stack.callback(server.close_rooms)
        return server


@asynccontextmanager
async def open_lab() -> AsyncIterator[Lab]:
    WORK.mkdir(exist_ok=True)
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(dir=WORK)))
        yield Lab(stack, folder, await stack.enter_async_context(ClientSession()))
