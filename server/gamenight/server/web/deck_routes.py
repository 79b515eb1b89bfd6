"""Kenneth's decks over HTTP: those on offer, reading a host's file, and a room's own."""

import asyncio

from aiohttp import web

from gamenight.schemas.decks import MAX_DECK_BYTES, Deck, DeckList, Location
from gamenight.server.core.room import Room
from gamenight.server.games.kenneth import GAME
from gamenight.server.games.kenneth.decks.builtin import BUILTIN_DECKS
from gamenight.server.games.kenneth.decks.reading import read_deck
from gamenight.server.games.kenneth.decks.writing import deck_csv
from gamenight.server.games.kenneth.state import KennethState
from gamenight.server.web.allowances import Allowances
from gamenight.server.web.caller import caller_address
from gamenight.server.web.config import Config
from gamenight.server.web.responses import attachment, json_response
from gamenight.server.web.room_routes import RoomRoutes


class DeckRoutes:
    def __init__(self, rooms: RoomRoutes, config: Config, allowances: Allowances) -> None:
        self._rooms = rooms
        self._config = config
        self._allowances = allowances

    def table(self) -> list[web.RouteDef]:
        return [
            web.get("/api/decks", self._offered),
            web.post("/api/decks/check", self._check),
            web.get("/api/rooms/{code}/deck", self._room_deck),
            web.get("/api/rooms/{code}/deck.csv", self._download),
        ]

    async def _offered(self, request: web.Request) -> web.Response:
        return json_response(DeckList((*BUILTIN_DECKS, *self._config.decks)))

    async def _check(self, request: web.Request) -> web.Response:
        try:
            # One byte past the limit is enough for the reader to refuse the file by name.
            data = await request.content.readexactly(MAX_DECK_BYTES + 1)
        except asyncio.IncompleteReadError as whole:
            data = whole.partial
        address = caller_address(request, self._config)
        self._allowances.request(address)
        self._allowances.bulk(address, len(data))
        return json_response(await asyncio.to_thread(read_deck, data))

    async def _room_deck(self, request: web.Request) -> web.Response:
        async with self._rooms.room(request) as room:
            return json_response(Deck(room.code, _deck_of(room.history.room)))

    async def _download(self, request: web.Request) -> web.Response:
        async with self._rooms.room(request) as room:
            return web.Response(
                body=deck_csv(_deck_of(room.history.room)),
                headers=attachment(f"deck-{room.code}.csv"),
                content_type="text/csv",
                charset="utf-8",
            )


def _deck_of(room: Room) -> tuple[Location, ...]:
    state = room.state if room.game is GAME else room.shelved.get(GAME.id, GAME.initial)
    assert isinstance(state, KennethState)
    return state.deck
