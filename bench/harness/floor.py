"""The floor: the least that aiohttp and msgspec can do for a move. No rules, seats or store.

Each message is decoded, and answered by one update, the same for everyone in the room.
"""

import sys
from collections import defaultdict

from aiohttp import WSMsgType, web
from msgspec import Struct, json

# About the size of what gamenight shows a spectator.
TABLE = "x" * 200


class Move(Struct):
    step: int


class Update(Struct):
    step: int
    table: str = TABLE


rooms: defaultdict[str, list[web.WebSocketResponse]] = defaultdict(list)
decode_move = json.Decoder(Move).decode


async def relay(request: web.Request) -> web.WebSocketResponse:
    socket = web.WebSocketResponse(compress=False)
    await socket.prepare(request)
    viewers = rooms[request.match_info["room"]]
    viewers.append(socket)
    try:
        await socket.send_frame(json.encode(Update(0)), WSMsgType.TEXT)
        async for message in socket:
            update = json.encode(Update(decode_move(message.data).step + 1))
            for viewer in viewers:
                await viewer.send_frame(update, WSMsgType.TEXT)
    finally:
        viewers.remove(socket)
    return socket


if __name__ == "__main__":
    app = web.Application()
    app.router.add_get("/{room}", relay)
    web.run_app(app, host="127.0.0.1", port=int(sys.argv[1]), access_log=None)
