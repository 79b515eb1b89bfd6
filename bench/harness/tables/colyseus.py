"""A table on Colyseus: its matchmaker, then binary messages and state patches."""

from functools import cache

from aiohttp import ClientSession
from msgspec import msgpack

from bench.harness.processes import HOST
from bench.harness.tables.box import Move, legal_moves
from bench.harness.tables.table import PLAYERS, Table
from bench.harness.websocket import BINARY

JOIN_ROOM, ROOM_DATA, ROOM_STATE, ROOM_STATE_PATCH = 10, 13, 14, 15
SWITCH_STRUCTURE, CLEAR, FIELD_BITS = 0xFF, 10, 0x3F

# The schema in peers/colyseus.js: the bytes in each field, and in an item of each array by its id.
FIELD_WIDTHS = (4, 1, 1, 2, 1, 1, 1, 4, 1, 1)
ITEM_WIDTHS = {1: 1, 2: 4}
MOVES, PLAYING, PLAYER, OPEN, TOTAL = range(5)


def changed_fields(patch: bytes) -> dict[int, int]:
    """What a patch sets in the root. The arrays do not bear on the next move, and are skipped."""
    fields = {}
    at, array = 1, 0
    while at < len(patch):
        operation = patch[at]
        at += 1
        if operation == SWITCH_STRUCTURE:
            array = patch[at]
            at += 1
        elif not array:
            field = operation & FIELD_BITS
            start, at = at, at + FIELD_WIDTHS[field]
            fields[field] = int.from_bytes(patch[start:at], "little")
        elif operation != CLEAR:
            at += 1 + ITEM_WIDTHS[array]
    return fields


@cache
def _encode(move: Move) -> bytes:
    return bytes([ROOM_DATA]) + b"".join(map(msgpack.encode, move))


class ColyseusTable(Table):
    _fields: dict[int, int]
    _latest: tuple[bytes, int | None] = (b"", None)

    async def seat_players(self, http: ClientSession) -> None:
        self._fields = {}
        request = "create/box"
        for seat in range(PLAYERS):
            url = f"http://{HOST}:{self.ports[0]}/matchmake/{request}"
            async with http.post(url, json={}) as reply:
                reserved = await reply.json()
            await self.connect(
                seat, "/{processId}/{roomId}?sessionId={sessionId}".format(**reserved)
            )
            request = f"joinById/{reserved['roomId']}"

    def read(self, viewer: int, message: bytes) -> int | None:
        if message[0] in (ROOM_STATE_PATCH, ROOM_STATE):
            if message != self._latest[0]:  # All four are sent the same patch.
                changed = changed_fields(message)
                self._fields |= changed
                self._latest = (message, changed.get(MOVES))
            return self._latest[1]
        if message[0] == JOIN_ROOM:
            self.sockets[viewer].send(bytes([JOIN_ROOM]), BINARY)
        else:
            self.fail(f"the server sent {message!r}")
        return None

    def send_move(self) -> None:
        fields = self._fields
        move = self.random.choice(legal_moves(bool(fields[PLAYING]), fields[OPEN], fields[TOTAL]))
        self.sockets[fields[PLAYER]].send(_encode(move), BINARY)
