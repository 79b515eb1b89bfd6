"""Measure how long a deck at the size limit keeps a node's event loop from other tables.

python -m bench.deck_stall
"""

import asyncio
import json
import secrets
import time
from collections.abc import Awaitable, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
from aiohttp import ClientResponse, ClientSession, ClientWebSocketResponse
from aiohttp.test_utils import TestServer

from bench.harness.processes import HOST
from gamenight.schemas.decks import MAX_LOCATIONS, MAX_ROLES
from gamenight.server.games import load_games
from gamenight.server.runtime.node import Node
from gamenight.server.runtime.services import Services
from gamenight.server.store.opening import open_store
from gamenight.server.web.app import create_app
from gamenight.server.web.config import Config, Limits

ROLE_STEMS = {"ASCII": "Teller ", "accents": "Köchin", "emoji": "👩🏽", "untidy": " Ko\u0308ch "}
"""With its number, each fills the deck to about 250 KB. The last has to be tidied name by name."""


async def longest_stall(work: Awaitable[object]) -> float:
    """In milliseconds of this process's CPU time, so that a busy machine does not count."""
    task, longest = asyncio.ensure_future(work), 0.0
    while not task.done():
        before = time.process_time()
        await asyncio.sleep(0.001)
        longest = max(longest, time.process_time() - before)
    task.result()
    return longest * 1000


async def stalls(folder: Path, stem: str) -> tuple[float, float]:
    """The longest while the deck is read, and while it is put to use."""
    roles = [f"{stem}{number}" for number in range(MAX_ROLES)]
    deck = [{"name": f"Place {number}", "roles": roles} for number in range(MAX_LOCATIONS)]
    file = "".join(f"{place['name']}: {','.join(roles)}\n" for place in deck).encode()
    command = {"type": "kenneth.use-deck", "locations": deck}
    act = json.dumps({"type": "act", "id": "a", "step": 1, "command": command}, ensure_ascii=False)
    store = await open_store(data_dir=folder, redis_url=None)
    app = create_app(Node(Services(store, load_games())), Config(limits=Limits(rate=10_000)))
    try:
        async with TestServer(app, host=HOST) as server, ClientSession() as http:
            socket = await http.ws_connect(server.make_url("/ws"))
            entrance = {"type": "create", "protocol": 1, "token": secrets.token_urlsafe()}
            await socket.send_json(entrance | {"name": "Ann", "game": "kenneth"})
            await socket.receive()
            await socket.receive()
            using = await longest_stall(_acknowledged(socket, act))
            upload = http.post(server.make_url("/api/decks/check"), data=file)
            return await longest_stall(_read(upload)), using
    finally:
        await store.close()


async def _read(request: Awaitable[ClientResponse]) -> None:
    response = await request
    await response.read()
    response.raise_for_status()


async def _acknowledged(socket: ClientWebSocketResponse, act: str) -> None:
    await socket.send_str(act)
    while "ack" not in (message := await socket.receive_json()):
        assert message["type"] != "error", message
    await asyncio.sleep(0.2)  # The snapshot is written after the acknowledgement.


def _runs(stem: str, count: int) -> Iterator[tuple[float, float]]:
    for _ in range(count):
        with TemporaryDirectory() as folder:
            yield asyncio.run(stalls(Path(folder), stem))


@click.command()
@click.option("--runs", default=5, show_default=True)
def main(runs: int) -> None:
    """Print the event loop's longest stall, as the median and the worst of the runs."""
    for name, stem in ROLE_STEMS.items():
        reading, using = zip(*_runs(stem, runs), strict=True)
        click.echo(
            f"{name:8} reading {median(reading):3.0f} ms (worst {max(reading):3.0f})"
            f"   use-deck {median(using):3.0f} ms (worst {max(using):3.0f})"
        )


if __name__ == "__main__":
    main()
