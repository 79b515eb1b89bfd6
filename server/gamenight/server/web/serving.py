"""Running the application until it is told to stop."""

import asyncio
import gc
import logging
import signal
import socket
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from aiohttp import web
from aiohttp.http import HttpProcessingError

from gamenight.server.web.connections import Connections

ACCEPT_BACKLOG = 4096
"""After a restart, every client reconnects at once."""
DRAIN_SECONDS = 8
YOUNG_OBJECTS = 10_000


def new_event_loop() -> asyncio.AbstractEventLoop:
    """uvloop's where there is one, since it reads and writes sockets with less CPU."""
    try:
        import uvloop
    except ImportError:
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


def listen(host: str, port: int) -> socket.socket:
    """A listening socket. `::` takes IPv4 too."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    return socket.create_server(
        (host, port), family=family, backlog=ACCEPT_BACKLOG, dualstack_ipv6=both
    )


async def serve_until_stopped(
    app: web.Application, listener: socket.socket, on_ready: Callable[[], None]
) -> None:
    """On Ctrl-C or SIGTERM, take no new callers, send the others away and finish their appends."""
    _allow_many_sockets()
    _calm_the_collector()
    stopped = asyncio.Event()
    with suppress(NotImplementedError):  # Windows has only Ctrl-C, which cancels this task.
        for stop in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(stop, stopped.set)
    logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
    async with serving(app, listener):
        on_ready()
        await stopped.wait()


@asynccontextmanager
async def serving(app: web.Application, listener: socket.socket) -> AsyncIterator[None]:
    connections = Connections(app)
    runner = web.AppRunner(app, shutdown_timeout=DRAIN_SECONDS)
    await runner.setup()
    assert runner.server is not None
    try:
        # Should accepting fail, the group ends the server rather than leave it deaf.
        with listener:
            async with asyncio.TaskGroup() as group:
                accepting = group.create_task(connections.keep_accepting(listener, runner.server))
                yield
                accepting.cancel()
    finally:
        await runner.cleanup()


def _is_our_fault(record: logging.LogRecord) -> bool:
    """aiohttp logs a request that it cannot parse with a traceback, and quotes its bytes."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, HttpProcessingError | web.RequestPayloadError)


def _calm_the_collector() -> None:
    """A batch of moves in flight is thousands of objects, all freed by their reference counts.

    At Python's default threshold the collector walks them in vain, for a tenth of the CPU.
    The older generations get their turn sooner in return, since a closed socket leaves cycles.
    """
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS, 1, 1)


def _allow_many_sockets() -> None:
    """macOS starts a process with 256 file descriptors, and Linux with 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (hard, 10_240):
            if wanted > soft:
                with suppress(ValueError, OSError):
                    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                    return
