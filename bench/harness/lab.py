"""A `Lab` starts the servers under test, and ends them whatever happens."""

import sys
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from aiohttp import ClientSession

from bench.harness import cluster, floor, peers
from bench.harness.processes import HOST, Process, free_port, need
from bench.harness.server import Server, T, redis_url
from bench.harness.subjects import WORK, import_path_at
from bench.harness.tables.boardgame import BoardgameTable
from bench.harness.tables.colyseus import ColyseusTable
from bench.harness.tables.floor import FloorTable
from bench.harness.tables.gamenight import GamenightTable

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
            node = await self._node(f"--data-dir={folder}")
            return self._server(name, table_type, [node], data_dir=folder)
        redis = [await self._redis()]
        started = [await self._node(f"--redis-url={redis_url(redis)}") for _ in range(nodes)]
        return self._server(name, table_type, started, redis, nodes_to_a_room=nodes)

    async def on_cluster(
        self, name: str, nodes: int, nodes_to_a_room: int
    ) -> Server[GamenightTable]:
        redis = [await self._redis(*cluster.member_flags()) for _ in range(cluster.PRIMARIES)]
        await cluster.form(redis)
        started = [await self._node(f"--redis-url={redis_url(redis)}") for _ in range(nodes)]
        return self._server(name, GamenightTable, started, redis, nodes_to_a_room=nodes_to_a_room)

    async def at_commit(self, commit: str) -> Server[GamenightTable]:
        """gamenight as it was then, with today's Python and libraries."""
        redis, path = [await self._redis()], import_path_at(commit, self._new_folder())
        node = await self._node(f"--redis-url={redis_url(redis)}", "env", f"PYTHONPATH={path}")
        return self._server(f"commit {commit}", GamenightTable, [node], redis)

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

    async def _node(self, store: str, *wrapper: str) -> Process:
        serve = [*wrapper, sys.executable, "-m", "gamenight.cli", "serve", f"--host={HOST}"]
        return await self._start(lambda port: [*serve, f"--port={port}", store, *RAISED_LIMITS])

    async def _redis(self, *flags: str) -> Process:
        program = need("redis-server", "Install Redis 7.0 or later.")
        settings = ["--dir", str(self._new_folder()), "--save", "", *REDIS_SETTINGS.split(), *flags]
        return await self._start(
            lambda port: [program, "--bind", HOST, "--port", str(port), *settings]
        )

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
        redis: Sequence[Process] = (),
        data_dir: Path | None = None,
        nodes_to_a_room: int = 1,
    ) -> Server[T]:
        server = Server(name, table_type, self._http, nodes, redis, data_dir, nodes_to_a_room)
        self._stack.callback(server.close_rooms)
        return server


@asynccontextmanager
async def open_lab() -> AsyncIterator[Lab]:
    WORK.mkdir(exist_ok=True)
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(dir=WORK)))
        yield Lab(stack, folder, await stack.enter_async_context(ClientSession()))
