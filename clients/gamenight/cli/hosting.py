"""What `serve` does with its options: joins a store, a node and the browser client."""

import asyncio
import errno
import logging
import os
import socket
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import click

from gamenight.clients.site import browser_site, language_names
from gamenight.clients.words import Words
from gamenight.schemas.decks import Deck
from gamenight.schemas.errors import Refusal
from gamenight.server.games import load_games
from gamenight.server.games.kenneth.decks.folder import read_folder
from gamenight.server.runtime.node import Node
from gamenight.server.runtime.services import Services
from gamenight.server.store.log import StoreUnavailable
from gamenight.server.store.opening import default_data_dir, open_store
from gamenight.server.store.risks import risks_of
from gamenight.server.web.app import create_app
from gamenight.server.web.config import Config
from gamenight.server.web.lan import is_on_container_network, reachable_hosts, url_host
from gamenight.server.web.serving import listen, new_event_loop, serve_until_stopped

CONTAINER_ADVICE = """
A container cannot know the address to share. Open the page by the LAN address
of the machine that runs it, with the published port, and invite links will
use that. Or set GAMENIGHT_PUBLIC_URL.
"""

LOOPBACK_ADVICE = """
Nothing outside this container can reach that address. Unset GAMENIGHT_HOST.
To serve only the machine that runs it, set PORT=127.0.0.1:8080 for Compose.
"""

log = logging.getLogger(__name__)


class StoreChoice(NamedTuple):
    data_dir: Path | None
    redis_url: str | None
    wait_replicas: int


def host_games(
    host: str,
    port: int,
    choice: StoreChoice,
    config: Config,
    decks: Path | None,
    on_ready: Callable[[], None] | None = None,
) -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    if not config.create_key and os.environ.get("GAMENIGHT_CREATE_KEY") == "":
        log.warning(
            "GAMENIGHT_CREATE_KEY is empty, so anyone can create a room."
            " In .env or a shell, a key with a $ in it needs single quotes."
        )
    config = replace(config, decks=_decks(decks), site=browser_site(), languages=language_names())
    try:
        with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=new_event_loop) as runner:
            runner.run(_run(host, port, choice, config, on_ready))
    except StoreUnavailable as error:
        raise click.ClickException(str(error)) from None


async def _run(
    host: str, port: int, choice: StoreChoice, config: Config, on_ready: Callable[[], None] | None
) -> None:
    store = await open_store(**choice._asdict(), serving=True)
    try:
        for risk in await risks_of(store, choice.wait_replicas):
            log.warning("%s", risk)
        listener = listen_or_explain(host, port)
        port = listener.getsockname()[1]
        is_contained = is_on_container_network()
        names = [] if is_contained else reachable_hosts(host)
        lan_urls = [f"http://{name}:{port}" for name in names]
        config = replace(config, lan_url=next(iter(lan_urls), None))
        own_url = f"http://{'127.0.0.1' if host in ('0.0.0.0', '::') else url_host(host)}:{port}"
        greeting = _greeting(own_url, lan_urls, choice, config)
        if is_contained and not config.public_url:
            greeting += CONTAINER_ADVICE if reachable_hosts(host) else LOOPBACK_ADVICE
        app = create_app(Node(Services(store, load_games())), config)

        def greet() -> None:
            click.echo(greeting)
            if on_ready:
                on_ready()

        await serve_until_stopped(app, listener, greet)
    finally:
        await store.close()


def listen_or_explain(host: str, port: int) -> socket.socket:
    try:
        return listen(host, port)
    except (OSError, UnicodeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise click.ClickException(
                f"Port {port} is in use: pick another with --port."
            ) from None
        raise click.ClickException(f"Cannot listen on {host!r}, port {port}: {error}.") from None


def _decks(folder: Path | None) -> tuple[Deck, ...]:
    try:
        return read_folder(folder) if folder else ()
    except Refusal as refusal:
        raise click.ClickException(Words().error(refusal)) from None


def _greeting(own_url: str, lan_urls: list[str], choice: StoreChoice, config: Config) -> str:
    lines = ["gamenight is ready. Ctrl-C stops it.", ""]
    for number, url in enumerate([config.public_url] if config.public_url else lan_urls):
        lines.append(f"  {'or' if number else 'Share this address:':<20}{url}")
    lines.append(f"  {'On this machine:':<20}{own_url}")
    where = "Redis" if choice.redis_url else choice.data_dir or default_data_dir()
    lines.append(f"  {'Rooms are kept in:':<20}{where}")
    return "\n".join(lines) + "\n"
