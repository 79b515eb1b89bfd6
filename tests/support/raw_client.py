"""A client that speaks the protocol as plain JSON, so that tests see just what is on the wire."""

import itertools
import json

_numbers = itertools.count()


def fresh_token():
    return f"token-{next(_numbers):020}"


class RawClient:
    """Subclasses give `send` and `receive_text`."""

    view = None

    async def receive(self):
        message = json.loads(await self.receive_text())
        if message["type"] == "view":
            self.view = message
        elif message["type"] == "update":
            moved = {key: message.get(key) for key in ("table", "hand", "actions")}
            self.view = self.view | {"seq": message["seq"], "round": self.view["round"] | moved}
        if message["type"] in ("update", "notices"):
            talk = self.view.get("talk", []) + message.get("talk", [])
            self.view = self.view | {"seq": message["seq"], "talk": talk}
        return message

    async def until(self, condition):
        """The next message that meets the condition."""
        while not condition(message := await self.receive()):
            pass
        return message

    async def sees(self, condition):
        """The view, once it meets the condition."""
        while not condition(self.view):
            await self.receive()
        return self.view

    async def error(self):
        return await self.until(lambda message: message["type"] == "error")

    async def enter(self, kind, **fields):
        """The view, or the error."""
        if kind != "watch":
            self.token = fields.setdefault("token", fresh_token())
        await self.send({"type": kind, "protocol": 1, **fields})
        self.welcome = await self.receive()
        return await self.receive() if self.welcome["type"] == "welcome" else self.welcome

    async def act(self, kind, *, id_=None, step=None, **fields):
        """None once the command is acknowledged, or else the error's code."""
        id_ = id_ or f"command-{next(_numbers)}"
        step = self.view["seq"] if step is None else step
        await self.send(
            {"type": "act", "id": id_, "step": step, "command": {"type": kind, **fields}}
        )
        answer = await self.until(lambda message: id_ in (message.get("ack"), message.get("id")))
        return answer.get("code")

    async def configure(self, **changes):
        return await self.act(
            "configure", settings=self.view["room"]["lobby"]["settings"] | changes
        )

    @property
    def code(self):
        return self.view["room"]["code"]

    @property
    def table(self):
        return self.view["round"]["table"]


class SocketClient(RawClient):
    def __init__(self, socket):
        self.socket = socket

    async def send(self, message):
        await self.socket.send_str(message if isinstance(message, str) else json.dumps(message))

    async def receive_text(self):
        return await self.socket.receive_str(timeout=30)


async def seat_players(connect, game, count):
    """A new room's players, the host first. `connect` gives each of them a client."""
    players = [await connect() for _ in range(count)]
    await players[0].enter("create", name="Player 1", game=game)
    for number, player in enumerate(players[1:], 2):
        await player.enter("join", name=f"Player {number}", room=players[0].code)
    await in_step(players)
    return players


async def in_step(players):
    newest = max(player.view["seq"] for player in players)
    for player in players:
        await player.sees(lambda view: view["seq"] >= newest)
