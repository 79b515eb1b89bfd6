"""What anyone with a room's code can read over HTTP. No route lists rooms."""

import re
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import lru_cache
from io import BytesIO

import segno
from aiohttp import web

from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.server.runtime.live_room import LiveRoom
from gamenight.server.runtime.node import Node
from gamenight.server.store.log import StoreUnavailable
from gamenight.server.web.allowances import Allowances
from gamenight.server.web.caller import caller_address, is_own_url
from gamenight.server.web.config import Config
from gamenight.server.web.responses import attachment, json_response

MAX_BASE_URL = 300


class RoomRoutes:
    def __init__(self, node: Node, config: Config, allowances: Allowances) -> None:
        self._node = node
        self._config = config
        self._allowances = allowances

    def table(self) -> list[web.RouteDef]:
        return [
            web.get("/api/rooms/{code}/rounds", self._rounds),
            web.get("/api/rooms/{code}/rounds/{number:-?[0-9]{1,100}}", self._round),
            web.get("/api/rooms/{code}/standings", self._standings),
            web.get("/api/rooms/{code}/evenings", self._evenings),
            web.get("/api/rooms/{code}/evenings/{number:-?[0-9]{1,100}}", self._evening),
            web.get("/api/rooms/{code}/export", self._export, allow_head=False),
            web.get("/api/rooms/{code}/qr.svg", self._qr_code),
        ]

    @asynccontextmanager
    async def room(self, request: web.Request) -> AsyncIterator[LiveRoom]:
        """The room that the request's path names."""
        address = caller_address(request, self._config)
        self._allowances.request(address)
        async with AsyncExitStack() as stack:
            with self._allowances.guessing(address):
                room = await stack.enter_async_context(
                    self._node.reading(request.match_info["code"])
                )
            yield room

    async def _rounds(self, request: web.Request) -> web.Response:
        page, first, last = (_number(request, name) for name in ("page", "first", "last"))
        async with self.room(request) as room:
            listing = await self._node.replays.listing(room.history, page, first or 1, last)
            return json_response(listing)

    async def _round(self, request: web.Request) -> web.Response:
        async with self.room(request) as room:
            number = int(request.match_info["number"])
            return json_response(await self._node.replays.one(room.history, number))

    async def _standings(self, request: web.Request) -> web.Response:
        page = _number(request, "page") or 1
        async with self.room(request) as room:
            return json_response(await self._node.chronicles.standings(room.history, page))

    async def _evenings(self, request: web.Request) -> web.Response:
        page = _number(request, "page") or 1
        async with self.room(request) as room:
            return json_response(await self._node.chronicles.evenings(room.history, page))

    async def _evening(self, request: web.Request) -> web.Response:
        async with self.room(request) as room:
            number = int(request.match_info["number"])
            return json_response(await self._node.chronicles.evening(room.history, number))

    async def _export(self, request: web.Request) -> web.StreamResponse:
        async with self.room(request) as room:
            replays = self._node.replays.all(room.history)
            response = web.StreamResponse(headers=attachment(f"gamenight-{room.code}.jsonl"))
            response.content_type = "application/jsonl"
            await response.prepare(request)
            try:
                async for replay in replays:
                    await response.write(replay + b"\n")
            except (StoreUnavailable, Refusal, ConnectionError):
                # Too late for an error status. A cut connection cannot pass for a whole export.
                if request.transport:
                    request.transport.abort()
            return response

    async def _qr_code(self, request: web.Request) -> web.Response:
        config = self._config
        own_base = config.public_url or f"{request.scheme}://{request.host}"
        base = request.query.get("base", own_base).rstrip("/")
        if len(base) > MAX_BASE_URL or not (
            base.isprintable() and is_own_url(base, request, config)
        ):
            raise Refusal(ErrorCode.FOREIGN_ORIGIN)
        async with self.room(request) as room:
            return web.Response(body=_qr_svg(f"{base}/{room.code}"), content_type="image/svg+xml")


def _number(request: web.Request, name: str) -> int | None:
    text = request.query.get(name)
    if text is not None and not re.fullmatch("[1-9][0-9]{0,8}", text):
        reason = f"`{name}` must be a whole number from 1, of at most nine digits"
        raise Refusal(ErrorCode.MALFORMED, reason=reason)
    return int(text) if text else None


@lru_cache(maxsize=64)
def _qr_svg(link: str) -> bytes:
    image = BytesIO()
    segno.make_qr(link).save(image, kind="svg", light="#fff", border=3, omitsize=True)
    return image.getvalue()
