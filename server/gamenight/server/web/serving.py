"""Running the application until it is told to stop."""

import asyncio
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web

ACCEPT_BACKLOG = 4096
"""After a restart, every client reconnects at once."""
DRAIN_SECONDS = 8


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
    stopped = asyncio.Event()
    with suppress(NotImplementedError):  # Windows has only Ctrl-C, which cancels this task.
        for stop in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(stop, stopped.set)
    # No access log, since its paths would hold room codes.
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=DRAIN_SECONDS)
    await runner.setup()
    try:
        await web.SockSite(runner, listener, backlog=ACCEPT_BACKLOG).start()
        on_ready()
        await stopped.wait()
    finally:
        await runner.cleanup()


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
