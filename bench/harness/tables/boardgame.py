"""A table on boardgame.io: its lobby API, then Socket.IO's text packets over a websocket."""

from aiohttp import ClientSession
from msgspec import Raw, Struct, field, json

from bench.harness.processes import HOST
from bench.harness.tables.box import legal_moves
from bench.harness.tables.table import PLAYERS, Table

OPENED, PING, PONG, JOIN, EVENT = b"0", b"2", b"3", b"40/box,", b"42/box,"


class Box(Struct):
    playing: bool
    open: int
    total: int


class Context(Struct, rename="camel"):
    current_player: str


class State(Struct):
    box: Box = field(name="G")
    ctx: Context
    step: int = field(name="_stateID")


class Sync(Struct):
    state: State


_update = json.Decoder(tuple[str, str, State, Raw])
_sync = json.Decoder(tuple[str, str, Sync])


class BoardgameTable(Table):
    _match: str
    _credentials: list[str]
    _state: State

    async def seat_players(self, http: ClientSession) -> None:
        lobby = f"http://{HOST}:{self.ports[0]}/games/box"
        async with http.post(f"{lobby}/create", json={"numPlayers": PLAYERS}) as reply:
            self._match = (await reply.json())["matchID"]
        self._credentials = []
        for seat in range(PLAYERS):
            player = {"playerID": str(seat), "playerName": f"Player {seat}"}
            async with http.post(f"{lobby}/{self._match}/join", json=player) as reply:
                self._credentials.append((await reply.json())["playerCredentials"])
            await self.connect(seat, "/socket.io/?EIO=4&transport=websocket")

    def read(self, viewer: int, message: bytes) -> int | None:
        if message.startswith(b'["update"', len(EVENT)):
            self._state = _update.decode(message[len(EVENT) :])[2]
            return self._state.step
        if message.startswith(b'["sync"', len(EVENT)):
            self._state = _sync.decode(message[len(EVENT) :])[2].state
            return self._state.step
        if message == PING:
            self.sockets[viewer].send(PONG)
        elif message.startswith(OPENED):
            self.sockets[viewer].send(JOIN)
        elif message.startswith(JOIN):
            self._emit(viewer, "sync", self._match, str(viewer), self._credentials[viewer], PLAYERS)
        return None

    def send_move(self) -> None:
        box, player = self._state.box, self._state.ctx.current_player
        name, argument = self.random.choice(legal_moves(box.playing, box.open, box.total))
        payload = {
            "type": name,
            "args": [argument],
            "playerID": player,
            "credentials": self._credentials[int(player)],
        }
        action = {"type": "MAKE_MOVE", "payload": payload}
        self._emit(int(player), "update", action, self.step, self._match, player)

    def _emit(self, viewer: int, *event: object) -> None:
        self.sockets[viewer].send(EVENT + json.encode(event))
