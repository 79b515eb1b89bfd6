"""One room's past, fetched a page at a time. It needs no seat."""

from collections.abc import Awaitable
from typing import TYPE_CHECKING, TypeVar

from gamenight.clients.known_rooms import KnownRooms
from gamenight.clients.problems import Problem
from gamenight.schemas.errors import Refusal
from gamenight.schemas.evening import Evening
from gamenight.schemas.history import EveningList, Standings
from gamenight.schemas.replay import Replay, RoundList

if TYPE_CHECKING:  # A first screen should not wait for aiohttp.
    from gamenight.clients.api import Api

T = TypeVar("T")


class RoomHistory:
    """What it learns of the room's title, or of its being gone, goes into the list of rooms."""

    def __init__(self, api: "Api", code: str, rooms: KnownRooms) -> None:
        self.code = code
        self._rooms = rooms
        self._api = api

    async def standings(self, page: int = 1) -> Standings:
        standings = await self._newer_route(self._api.standings(self.code, page))
        self._rooms.note_title(self._api.url, self.code, standings.title)
        return standings

    async def evenings(self, page: int = 1) -> EveningList:
        return await self._newer_route(self._api.evenings(self.code, page))

    async def evening(self, number: int) -> Evening:
        return await self._newer_route(self._api.evening(self.code, number))

    async def rounds(self, page: int = 1, evening: Evening | None = None) -> RoundList:
        return await self._answer(self._api.rounds(self.code, page, evening))

    async def replay(self, number: int) -> Replay:
        return await self._answer(self._api.replay(self.code, number))

    async def _newer_route(self, request: Awaitable[T]) -> T:
        """A server from before there were evenings answers with a bare 404."""
        try:
            return await self._answer(request)
        except Refusal as refusal:
            if refusal.code != Problem.NOT_GAMENIGHT or refusal.details.get("status") != 404:
                raise
        await self.rounds()  # Any gamenight has this route, so its failure is the truer one.
        raise Refusal(Problem.OLDER_SERVER, url=self._api.url)

    async def _answer(self, request: Awaitable[T]) -> T:
        try:
            return await request
        except Refusal as refusal:
            if self._rooms.drop_if_gone(self._api.url, self.code, refusal):
                raise Refusal(Problem.ROOM_GONE, url=self._api.url, room=self.code) from refusal
            raise
