"""Accepting connections, so that no number of idle ones can disturb the tables that are playing.

asyncio's own server will not do. Out of descriptors, it logs thousands of tracebacks a second. On
Windows, it closes the listening socket when one caller resets its connection before it is accepted.

A connection is *plain* until it becomes a websocket, which `Gateway` then limits and times out.
"""

import asyncio
import errno
import socket
import sys
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NoReturn, TypeAlias, cast

from aiohttp import web
from aiohttp.typedefs import Handler

from gamenight.server.web.sparse_log import SparseLog

FIRST_REQUEST_SECONDS = 10.0
BODY_SECONDS = 60.0
IDLE_SECONDS = 130
"""Longer than a proxy keeps an idle connection, so that it is the one to close it."""
MOST_PLAIN = 16_384
"""About 100 MB of them. After a restart, every player's connection is plain at the same time."""
SPARE_DESCRIPTORS = 256
"""For the store and the backups, and never more than a quarter of all."""
ACCEPTS_AT_ONCE = 32
PAUSE_SECONDS = 0.02

_EXHAUSTED = (errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM)


class _Connection(web.RequestHandler):
    __slots__ = ("_deadline", "_on_lost", "_on_made", "_wire")

    def __init__(self, server: web.Server, on_made: "_Callback", on_lost: "_Callback") -> None:
        super().__init__(
            server,
            loop=asyncio.get_running_loop(),
            access_log=None,  # type: ignore[arg-type]  # Its paths would hold room codes.
            keepalive_timeout=IDLE_SECONDS,
        )
        self._on_made = on_made
        self._on_lost = on_lost
        self._wire: asyncio.Transport | None = None
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        # aiohttp forgets a transport that it has closed, though unsent bytes keep it open.
        self._wire = cast(asyncio.Transport, transport)
        self._deadline = self._loop.call_later(FIRST_REQUEST_SECONDS, self.drop)
        self._on_made(self)
        super().connection_made(transport)

    def connection_lost(self, exc: BaseException | None) -> None:
        self._cancel_deadline()
        self._on_lost(self)
        super().connection_lost(exc)

    def await_body(self, request: web.Request) -> None:
        self._cancel_deadline()
        if request.body_exists and not request.content.is_eof():
            self._deadline = self._loop.call_later(BODY_SECONDS, self.drop)
            request.content.on_eof(self._cancel_deadline)

    def drop(self) -> None:
        if self._wire:
            self._wire.abort()

    def _cancel_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None


_Callback: TypeAlias = Callable[[_Connection], None]


class Connections:
    """Make it before the application is set up, since it adds hooks to it."""

    def __init__(self, app: web.Application) -> None:
        self._open: set[_Connection] = set()
        self._plain: OrderedDict[_Connection, None] = OrderedDict()
        """The one that has gone longest without a new request comes first."""
        self._starting: set[asyncio.Task[None]] = set()
        self._log = SparseLog()
        app.middlewares.insert(0, self._note_request)
        app.on_response_prepare.append(self._note_upgrade)

    async def keep_accepting(self, listener: socket.socket, server: web.Server) -> NoReturn:
        listener.setblocking(False)
        while True:
            for _ in range(ACCEPTS_AT_ONCE):
                if accepted := await self._accept(listener):
                    self._admit(accepted, server)
            await asyncio.sleep(0)  # An accept does not yield while callers are queueing.

    async def _accept(self, listener: socket.socket) -> socket.socket | None:
        try:
            # uvloop's own accept always waits a turn, which would let in one caller to a turn.
            with suppress(BlockingIOError):
                return listener.accept()[0]
            accepted, _ = await asyncio.get_running_loop().sock_accept(listener)
        except OSError as error:
            if error.errno in _EXHAUSTED:
                self._make_room()
            await asyncio.sleep(PAUSE_SECONDS)
            return None
        return accepted

    def _admit(self, accepted: socket.socket, server: web.Server) -> None:
        is_full = len(self._open) >= _most_connections() or len(self._plain) >= MOST_PLAIN
        if is_full and not self._make_room():
            accepted.close()
            return
        connection = _Connection(server, self._note_connection, self._forget)
        self._open.add(connection)
        task = asyncio.create_task(self._start(connection, accepted))
        self._starting.add(task)
        task.add_done_callback(self._starting.discard)

    async def _start(self, connection: _Connection, accepted: socket.socket) -> None:
        try:
            await asyncio.get_running_loop().connect_accepted_socket(lambda: connection, accepted)
        except OSError:
            accepted.close()
            self._forget(connection)

    def _make_room(self) -> bool:
        """A newcomer is likelier to be a player than the connection that has idled longest."""
        self._log.warn(
            "Too many connections (%d, of which %d are not websockets), so idle ones are closed,"
            " or else new ones. If they are players, raise the limit on open files (ulimit -n).",
            len(self._open),
            len(self._plain),
        )
        if not self._plain:
            return False
        idlest = next(iter(self._plain))
        self._forget(idlest)
        idlest.drop()
        return True

    def _note_connection(self, connection: _Connection) -> None:
        self._plain[connection] = None

    def _forget(self, connection: _Connection) -> None:
        self._open.discard(connection)
        self._plain.pop(connection, None)

    @web.middleware
    def _note_request(
        self, request: web.Request, handler: Handler
    ) -> Awaitable[web.StreamResponse]:
        """Not a coroutine, which every open websocket would keep in memory."""
        if isinstance(connection := request.protocol, _Connection):
            connection.await_body(request)
            if connection in self._plain:
                self._plain.move_to_end(connection)
        return handler(request)

    async def _note_upgrade(self, request: web.Request, response: web.StreamResponse) -> None:
        connection = request.protocol
        if isinstance(response, web.WebSocketResponse) and isinstance(connection, _Connection):
            self._plain.pop(connection, None)


def _most_connections() -> int:
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    if limit == resource.RLIM_INFINITY:
        return sys.maxsize
    return limit - min(SPARE_DESCRIPTORS, limit // 4)
