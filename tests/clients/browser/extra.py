"""Players whose screens no test looks at. They speak the protocol, and cost no browser."""

import asyncio

from tests.support.raw_client import SocketClient


class Extra(SocketClient):
    def __init__(self, name):
        super().__init__(socket=None)
        self.name = name
        self._inbox = asyncio.Queue()

    async def attend(self, http, url):
        """Connect, and keep reading, which answers the server's pings."""
        self.url = url
        self.socket = await http.ws_connect(f"{url}/ws")
        self._listening = asyncio.create_task(self._listen())

    async def go_home(self):
        await self.socket.close()
        await self._listening

    @property
    def link(self):
        return f"{self.url}/{self.code}"

    async def receive_text(self):
        return await asyncio.wait_for(self._inbox.get(), 30)

    async def does(self, kind, **fields):
        """Give a command as soon as it is offered."""
        await self._catch_up()
        await self.sees(lambda view: kind in _offers(view))
        assert await self.act(kind, **fields) is None

    async def peek(self):
        """The first line of the card, as a browser would word it."""
        await self.sees(lambda view: "round" in view and not view["round"].get("over"))
        location = self.view["round"]["hand"].get("location")
        return [location["text"] if location else "You are Kenneth"]

    async def ask(self, other):
        await self.does("kenneth.ask", player=await self.id_of(other))

    async def accuse(self, suspect):
        await self.does("kenneth.accuse", suspect=await self.id_of(suspect))

    async def vote(self, word):
        await self.does("kenneth.vote", agree=word == "yes")

    async def id_of(self, other):
        await self._catch_up()
        return next(seat["id"] for seat in self.view["room"]["seats"] if seat["name"] == other.name)

    async def _catch_up(self):
        while not self._inbox.empty():
            await self.receive()
        await self.send({"type": "ping"})
        await self.until(lambda message: message["type"] == "pong")

    async def _listen(self):
        async for frame in self.socket:
            self._inbox.put_nowait(frame.data)


def _offers(view):
    actions = view.get("round", {}).get("actions") or []
    return {offer["type"] for offer in [*view.get("controls", []), *actions]}
