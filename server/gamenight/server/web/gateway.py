"""The websocket route: lets sockets in, reads their messages, and notices when they die."""

import asyncio
from collections import Counter
from hmac import compare_digest

from aiohttp import WSCloseCode, WSMsgType, web

from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.protocol import Act, Create, Entrance, Ping, Pong, Resume
from gamenight.server.runtime.node import Node
from gamenight.server.runtime.socket_handler import SocketHandler
from gamenight.server.runtime.viewer import encode
from gamenight.server.store.log import StoreUnavailable
from gamenight.server.web.allowances import BULK_BYTES, Allowances, rate_bucket, too_fast
from gamenight.server.web.caller import caller_address, url_to_share
from gamenight.server.web.config import Config
from gamenight.server.web.frames import command_id, is_utf8, read_message
from gamenight.server.web.handshake import Handshakes
from gamenight.server.web.outbox import Outbox
from gamenight.server.web.responses import store_unavailable
from gamenight.server.web.websocket import WebSocket

SWEEP_SECONDS = 10.0


class Gateway:
    def __init__(self, node: Node, config: Config, allowances: Allowances) -> None:
        self._node = node
        self._config = config
        self._allowances = allowances
        self._handshakes = Handshakes(config)
        self._outbox = Outbox(config.limits.backlog_bytes)
        self._by_address: Counter[str] = Counter()
        self.sockets: set[WebSocket] = set()
        self.refusals: Counter[str] = Counter()

    async def handle(self, request: web.Request) -> web.StreamResponse:
        config = self._config
        if (refusal := self._handshakes.refusal_of(request)) is not None:
            return refusal
        if request.transport is None:
            raise web.HTTPBadRequest
        address = caller_address(request, config)
        spawn = self._node.services.spawn
        socket = WebSocket(request.transport, self._outbox, config.limits, spawn)
        handler = SocketHandler(
            self._node, socket, url_to_share(request, config), config.limits.spectators
        )
        await socket.prepare(request)
        if self._by_address[address] >= config.limits.sockets:
            # Refused inside the socket, because a browser cannot read a refused handshake.
            self._refuse(socket, Refusal(ErrorCode.TOO_MANY_SOCKETS, limit=config.limits.sockets))
            await socket.close_or_drop(WSCloseCode.TRY_AGAIN_LATER)
            return socket
        self._by_address[address] += 1
        self.sockets.add(socket)
        try:
            # In a task of its own, each message wakes one coroutine and not aiohttp's whole stack.
            await asyncio.create_task(self._converse(socket, handler, address))
        finally:
            handler.end()
            self.sockets.remove(socket)
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]
        return socket

    async def sweep(self) -> None:
        """One timer for all sockets, where aiohttp's heartbeat would reset one on each message."""
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            for socket in self.sockets:
                if socket.is_entering:
                    # Its room is queueing to be rebuilt. We read nothing meanwhile, so we cannot
                    # tell if the client is silent, and it must not think that we are.
                    socket.send(encode(Pong(self._node.services.now())))
                else:
                    socket.check_pulse()
            self._allowances.forget_idle()

    async def send_everyone_elsewhere(self) -> None:
        closings = [socket.close_or_drop(WSCloseCode.GOING_AWAY) for socket in self.sockets]
        await asyncio.gather(*closings)

    async def _converse(self, socket: WebSocket, handler: SocketHandler, address: str) -> None:
        limits = self._config.limits
        bucket = rate_bucket(limits)
        while True:
            socket.is_entering = False
            kind, data, _ = await socket.receive()
            socket.silent_sweeps = 0
            in_time = bucket.take()
            if kind is not WSMsgType.TEXT and kind is not WSMsgType.BINARY:
                if not in_time:
                    socket.drop()
                elif await _still_open_after(kind, data, socket):
                    continue
                return
            if not data.isascii() and kind is WSMsgType.TEXT and not is_utf8(data):
                await socket.close_or_drop(WSCloseCode.INVALID_TEXT)  # RFC 6455, section 8.1.
                return
            try:
                if not in_time:
                    raise too_fast(bucket.wait_ms(), limits)
                if BULK_BYTES < len(data) <= limits.message_bytes:
                    self._allowances.bulk(address, len(data))
                message = read_message(data, limits)
                if isinstance(message, Act):
                    await handler.act(message)
                elif isinstance(message, Ping):
                    socket.send(encode(Pong(self._node.services.now())))
                else:
                    socket.is_entering = True
                    await self._enter(handler, message, address)
            except StoreUnavailable:
                self._refuse(socket, store_unavailable(), command_id(data))
            except Refusal as refusal:
                self._refuse(socket, refusal, command_id(data))
                if refusal.code == ErrorCode.NEWER_RELEASE:
                    socket.ask_to_redial()
                # A flood of bad messages waits on nothing else, so let other sockets have a turn.
                await asyncio.sleep(0)

    async def _enter(self, handler: SocketHandler, entrance: Entrance, address: str) -> None:
        with self._allowances.guessing(address, has_token=isinstance(entrance, Resume)):
            if isinstance(entrance, Create):
                key = self._config.create_key
                if key and not compare_digest(key.encode(), (entrance.key or "").encode()):
                    raise Refusal(ErrorCode.CREATE_KEY)
                with self._allowances.new_room(address):
                    await handler.enter(entrance)
            else:
                await handler.enter(entrance, lambda: self._allowances.claim(address))

    def _refuse(self, socket: WebSocket, refusal: Refusal, command: str | None = None) -> None:
        self.refusals[refusal.code] += 1
        socket.send(encode(refusal.as_error(command)))


async def _still_open_after(kind: WSMsgType, data: bytes, socket: WebSocket) -> bool:
    """Answer a control frame."""
    if kind is WSMsgType.PING:
        try:
            await socket.pong(data)
        except ConnectionError:
            return False
    return kind in (WSMsgType.PING, WSMsgType.PONG)
