"""Serving the routes that games declare, within the same limits as the server's own."""

import asyncio
from collections.abc import Iterable
from functools import partial

from aiohttp import web

from gamenight.schemas.errors import Refusal
from gamenight.server.core.game import AnyGame
from gamenight.server.core.routes import ContentRoute, Download, RoomRoute, Route, UploadRoute
from gamenight.server.web.allowances import Allowances
from gamenight.server.web.caller import caller_address
from gamenight.server.web.config import Config
from gamenight.server.web.responses import attachment, json_response
from gamenight.server.web.room_routes import RoomRoutes
from gamenight.server.web.worker import in_another_process

PATIENCE_SECONDS = 30
"""How long an upload may take, its wait in the queue included."""


class GameRoutes:
    def __init__(self, rooms: RoomRoutes, config: Config, allowances: Allowances) -> None:
        self._rooms = rooms
        self._config = config
        self._allowances = allowances
        self._one_process = asyncio.Lock()
        self._one_thread = asyncio.Lock()

    def table(self, games: Iterable[AnyGame]) -> list[web.RouteDef]:
        return [self._served(game, route) for game in games for route in game.routes]

    def _served(self, game: AnyGame, route: Route) -> web.RouteDef:
        match route:
            case ContentRoute():
                return web.get(route.path, partial(self._content, route))
            case RoomRoute():
                return web.get(route.path, partial(self._about_room, game, route))
            case UploadRoute():
                return web.post(route.path, partial(self._upload, route))

    async def _content(self, route: ContentRoute, request: web.Request) -> web.Response:
        return json_response(route.answer(self._config.decks))

    async def _about_room(
        self, game: AnyGame, route: RoomRoute, request: web.Request
    ) -> web.Response:
        async with self._rooms.room(request) as live:
            room = live.history.room
        state = room.state if room.game is game else room.shelved.get(game.id, game.initial)
        async with self._one_thread:
            answer = await asyncio.to_thread(route.answer, live.code, state)
        if not isinstance(answer, Download):
            return json_response(answer)
        return web.Response(
            body=answer.body,
            headers=attachment(answer.filename),
            content_type=answer.content_type,
            charset="utf-8",
        )

    async def _upload(self, route: UploadRoute, request: web.Request) -> web.Response:
        try:
            # One byte past the limit is enough for the game to refuse the file by name.
            body = await request.content.readexactly(route.max_bytes + 1)
        except asyncio.IncompleteReadError as whole:
            body = whole.partial
        address = caller_address(request, self._config)
        self._allowances.request(address)
        self._allowances.bulk(address, len(body))
        query = {name: request.query.getall(name) for name in request.query}
        if route.is_quick(body):
            async with self._one_thread:
                return json_response(await asyncio.to_thread(route.answer, body, query))
        try:
            async with asyncio.timeout(PATIENCE_SECONDS), self._one_process:
                return json_response(await in_another_process(partial(route.answer, body, query)))
        except TimeoutError:
            raise Refusal(route.too_slow, limit=PATIENCE_SECONDS) from None
