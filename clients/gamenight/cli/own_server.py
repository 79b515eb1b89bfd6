"""The server that `gamenight play` hosts, for as long as it runs, where no other answers."""

import asyncio
import os
import threading
from concurrent.futures import Future
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from gamenight.clients.problems import Problem
from gamenight.schemas.errors import Refusal


class OwnServer:
    """It has a thread of its own, so the solver never holds up a key and no process is left over.

    Its rooms are kept where `serve` keeps them. Leaving its `with` block stops it.
    """

    def __init__(self) -> None:
        self._stop: Future[None] = Future()
        self._threads: list[threading.Thread] = []

    async def start(self, url: str, shared: bool) -> None:
        ready: Future[None] = Future()
        ready.set_running_or_notify_cancel()  # A player who quits meanwhile cannot cancel it.

        def run() -> None:
            try:
                asyncio.run(self._serve(url, shared, ready))
            except Exception as failure:
                if ready.done():
                    raise
                ready.set_exception(Refusal(Problem.CANNOT_HOST, reason=str(failure)))

        self._threads.append(threading.Thread(target=run, daemon=True))
        self._threads[-1].start()
        await asyncio.wrap_future(ready)

    async def _serve(self, url: str, shared: bool, ready: Future[None]) -> None:
        from gamenight.clients.site import browser_site, language_names
        from gamenight.server.games import load_games
        from gamenight.server.runtime.node import Node
        from gamenight.server.runtime.services import Services
        from gamenight.server.store.opening import open_store
        from gamenight.server.web.app import create_app
        from gamenight.server.web.config import Config
        from gamenight.server.web.lan import reachable_hosts
        from gamenight.server.web.serving import listen, serving

        own = urlsplit(url)
        is_ipv6, port = ":" in (own.hostname or ""), own.port or 80
        host = ("::" if is_ipv6 else "0.0.0.0") if shared else own.hostname or "localhost"
        lan_url = next((f"http://{name}:{port}" for name in reachable_hosts(host)), None)
        config = Config(lan_url=lan_url, site=browser_site(), languages=language_names())
        folder = os.environ.get("GAMENIGHT_DATA_DIR")
        async with AsyncExitStack() as stack:
            store = await open_store(
                data_dir=Path(folder) if folder else None, redis_url=None, serving=True
            )
            stack.push_async_callback(store.close)
            app = create_app(Node(Services(store, load_games())), config)
            await stack.enter_async_context(serving(app, listen(host, port)))
            ready.set_result(None)
            await asyncio.wrap_future(self._stop)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set_result(None)
        for thread in self._threads:
            thread.join()
