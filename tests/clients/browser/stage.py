"""Real pages at a table that is played in memory, where a test picks the deal and moves time."""

import json
from functools import partial

import msgspec

from gamenight.schemas.protocol import Ack, AnyCommand, View, Welcome


class Stage:
    def __init__(self, party, table):
        self.table = table
        self._party = party
        self._sockets = []

    async def phone(self, *players, **options):
        """A device that has these players' seats."""
        code, seats = self.table.room.code, self.table.room.seats
        guest = await self._party.guest(seats[players[0]].name, **options)
        saved = [
            {"name": seats[id_].name, "entrance": {"type": "resume", "token": id_, "room": code}}
            for id_ in players
        ]
        page = guest.page
        await page.add_init_script(
            f"sessionStorage['gamenight.seat.{code}'] = {json.dumps(json.dumps(saved))}"
        )
        await page.route_web_socket("**/ws", lambda ws: ws.on_message(partial(self._hear, ws)))
        await page.route("**/qr.svg*", lambda route: route.fulfill(body=""))
        await page.route("**/rounds/1", self._send_replay)
        await page.goto(f"{self._party.url}/{code}")
        await guest.in_room()
        return guest

    def show(self, acks=None):
        """Send every page the table as it is now."""
        table = self.table
        for socket, player in self._sockets:
            view = View(
                table.step,
                table.now,
                table.room_view,
                player,
                tuple(table.controls(player)),
                table.view(player),
                table.notices,
                (acks or {}).get(socket),
                talk=table.room.talk,
            )
            _send(socket, view)

    def act(self, player, command):
        self.table.act(player, command)
        self.show()

    def _hear(self, socket, text):
        message = json.loads(text)
        if message["type"] == "resume":
            self._sockets.append((socket, message["token"]))
            _send(socket, Welcome(1, self.table.room.code))
            self.show()
        elif message["type"] == "act":
            command = msgspec.convert(message["command"], AnyCommand)
            self.table.act(dict(self._sockets)[socket], command)
            self.show({socket: message["id"]})
        else:
            _send(socket, Ack("ping"))

    async def _send_replay(self, route):
        await route.fulfill(body=msgspec.json.encode(self.table.replay(1)))


def _send(socket, message):
    socket.send(msgspec.json.encode(message).decode())
