"""List the functions that one move goes through: a roll in Shut the Box, by websocket, on SQLite.

python -m bench.move_path
"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from types import FrameType
from typing import NamedTuple

import click
from aiohttp import ClientSession
from aiohttp.test_utils import TestServer

from bench.harness.processes import HOST
from bench.harness.tables.gamenight import GamenightTable
from gamenight.server.games import load_games
from gamenight.server.runtime.node import Node
from gamenight.server.runtime.services import Services
from gamenight.server.runtime.timing import TICK_SECONDS
from gamenight.server.store.opening import open_store
from gamenight.server.web.app import create_app
from gamenight.server.web.config import Config

GAMES = "server/games/"


class Function(NamedTuple):
    file: str
    name: str


async def functions_of_a_roll(folder: Path) -> list[Function]:
    loop = asyncio.get_running_loop()
    store = await open_store(data_dir=folder, redis_url=None)
    app = create_app(Node(Services(store, load_games())), Config())
    try:
        async with TestServer(app, host=HOST) as server, ClientSession() as http:
            began = loop.time()
            assert server.port
            table = GamenightTable([server.port], seed=0)
            await table.open(http)
            await table.play(1)  # The host's start. The first move of a round is always a roll.
            # Move halfway between two of the node's ticks, so that their work is left out.
            await asyncio.sleep(1.5 * TICK_SECONDS - (loop.time() - began) % TICK_SECONDS)
            functions = await _trace_a_move(table)
            table.close()
    finally:
        await store.close()
    return functions


async def _trace_a_move(table: GamenightTable) -> list[Function]:
    """In the order of their first calls. A profiler sees only its own thread, the event loop's."""
    called: dict[Function, None] = {}

    def note_call(frame: FrameType, event: str, _: object) -> None:
        code, module = frame.f_code, frame.f_globals.get("__name__", "")
        # Comprehensions and lambdas have names such as <listcomp>.
        if event == "call" and module.startswith("gamenight.") and code.co_name.isidentifier():
            file = Path(code.co_filename).as_posix().rpartition("/gamenight/")[2]
            called[Function(file, code.co_qualname)] = None

    sys.setprofile(note_call)
    try:
        await table.play(1)
    finally:
        sys.setprofile(None)
    return list(called)


@click.command()
def main() -> None:
    """Print the project's functions that one roll calls on the event loop's thread, in order."""
    with TemporaryDirectory() as folder:
        functions = asyncio.run(functions_of_a_roll(Path(folder)))
    width = max(len(function.file) for function in functions)
    for file, name in functions:
        click.echo(f"{file:{width}}  {name}")
    outside = [function for function in functions if not function.file.startswith(GAMES)]
    click.echo(f"\n{len(functions)} functions, {len(outside)} of them outside {GAMES}")


if __name__ == "__main__":
    main()
