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
        redis = None if sqlite else await self._start(self._redis_command)

        def command(port: int) -> list[str]:
            store = (
                f"--redis-url={redis_url(redis)}" if redis else f"--data-dir={self._new_folder()}"
            )
            serve = [sys.executable, "-m", "gamenight.cli", "serve"]
            return [*serve, f"--host={HOST}", f"--port={port}", store, *RAISED_LIMITS]

        started = [await self._start(command) for _ in range(nodes)]
        return self._server(name, table_type, started, redis)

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

    def _new_folder(self) -> str:
        return mkdtemp(dir=self._folder)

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
        self, name: str, table_type: type[T], nodes: list[Process], redis: Process | None = None
    ) -> Server[T]:
        server = Server(name, table_type, self._http, nodes, redis)
        self._stack.callback(server.close_rooms)
        return server


@asynccontextmanager
async def open_lab() -> AsyncIterator[Lab]:
    WORK.mkdir(exist_ok=True)
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(dir=WORK)))
        yield Lab(stack, folder, await stack.enter_async_context(ClientSession()))
