"""The full-screen client under Textual's pilot, and other players to share its table."""

import asyncio
from contextlib import asynccontextmanager
from types import SimpleNamespace

from rich.cells import cell_len
from textual import events

from gamenight.clients.launch import Launch
from gamenight.clients.session import new_token
from gamenight.clients.terminal import playing
from gamenight.schemas.kenneth import KennethSettings
from gamenight.schemas.protocol import PROTOCOL_VERSION, Claim, Join
from gamenight.schemas.room import CallOff, Configure, Start
from tests.support.evening import Player, Table, table_at
from tests.support.waiting import eventually


class User:
    """Someone at the keyboard, who knows only what the screen shows."""

    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text.replace("\N{LEFT-TO-RIGHT MARK}", "") for strip in self.strips]

    @property
    def screen(self):
        return "\n".join(self.lines)

    async def sees(self, *texts):
        await self.sees_that(lambda screen: all(text in screen for text in texts), texts)

    async def sees_no(self, text):
        await self.sees_that(lambda screen: text not in screen, f"no {text}")

    async def sees_that(self, condition, wanted="that"):
        try:
            return await eventually(lambda: condition(self.screen))
        except AssertionError:
            raise AssertionError(f"never saw {wanted} in:\n{self.screen}") from None

    def press(self, *keys):
        """All at once, as a quick typist's keys arrive. The pilot would wait between them."""
        for key in keys:
            name = "space" if key == " " else key
            self.app.post_message(events.Key(name, key if len(key) == 1 else None))

    def paste(self, text):
        self.app.post_message(events.Paste(text))

    async def click(self, text):
        await self.sees(text)
        y, line = next((y, line) for y, line in enumerate(self.lines) if text in line)
        await self.pilot.click(offset=(cell_len(line[: line.index(text)]), y))

    async def choose(self, item):
        """From the room's menu."""
        self.press("m")
        await self.click(item)


@asynccontextmanager
async def using(app, size=(80, 24)):
    async with app.run_test(size=size) as pilot:
        yield User(pilot)


@asynccontextmanager
async def seated(url, **launch):
    """A user named Tess who has got into a room."""
    async with using(playing(Launch(url=url, **{"name": "Tess"} | launch))) as user:
        await user.sees("Room ")
        user.room = user.lines[0].split()[1]
        yield user


@asynccontextmanager
async def guests(url, room, *names):
    table = Table()
    try:
        for name in names:
            await table.seat([url], Join(PROTOCOL_VERSION, new_token(), name, room))
        yield table.players
    finally:
        for player in table.players:
            await player.go_home()


@asynccontextmanager
async def in_a_round(server, *, via=None, as_kenneth=None, **settings):
    """Ana hosts and asks first. Tess, at the terminal, votes after Bo and before Ana."""
    async with (
        table_at([server.url], "kenneth", ["Ana", "Bo"]) as table,
        seated(via or server.url, room=table.code) as user,
    ):
        await table.order(Configure(KennethSettings(**settings)))
        await table.order(Start())
        while as_kenneth not in (
            None,
            all(each.view.round.hand.location for each in table.players),
        ):
            await table.order(CallOff())
            await table.order(Start())
        await user.sees(f"Round {table.host.view.round.number} ", "Your card")
        place = next(filter(None, (each.view.round.hand.location for each in table.players)))
        ana, bo = table.players
        yield SimpleNamespace(user=user, ana=ana, bo=bo, code=table.code, location=place.text)


@asynccontextmanager
async def claimant(url, room, name):
    """Another device, which says that it is the player called `name`."""
    player = Player([url], Claim(PROTOCOL_VERSION, new_token(), name, room), asyncio.Event())
    try:
        yield player
    finally:
        await player.go_home()


async def moves(player, command):
    """The player makes the move as soon as it is on offer, with any text filled in."""

    def on_offer():
        actions = player.view.round.actions if player.view.round else ()
        return any(isinstance(action, type(command)) for action in actions)

    await eventually(on_offer)
    assert await player.send(command) is None
