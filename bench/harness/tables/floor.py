"""A table on the floor, where a move only names its step."""

from uuid import uuid4

from aiohttp import ClientSession
from msgspec import json

from bench.harness.floor import Move, Update
from bench.harness.tables.table import PLAYERS, Table

_update = json.Decoder(Update)


class FloorTable(Table):
    _path: str

    async def seat_players(self, http: ClientSession) -> None:
        self._path = f"/{uuid4()}"
        for _ in range(PLAYERS):
            await self.add_spectator()

    async def add_spectator(self) -> None:
        await self.connect(len(self.sockets), self._path)

    def read(self, viewer: int, message: bytes) -> int:
        return _update.decode(message).step

    def send_move(self) -> None:
        self.sockets[self.step % PLAYERS].send(json.encode(Move(self.step)))
