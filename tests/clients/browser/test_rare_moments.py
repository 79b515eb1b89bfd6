"""What a real server gives only after minutes or under strain, so here the test plays its part."""

import json
import re

import msgspec
import pytest
from playwright.async_api import expect

from gamenight.schemas import kenneth
from gamenight.schemas.base import Term
from gamenight.schemas.errors import Error
from gamenight.schemas.protocol import RoundView, View, Welcome
from gamenight.schemas.room import Player, RoomView, SeatView, TakeOver
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

CODE, NOW = "BCDFG", 1_000_000
NAMES = {1: "Ann", 2: "Bob", 3: "Cy"}
WELCOME = Welcome(1, CODE)


def last_call(player, actions=(), **news):
    """As Ann sees it, under classic rules."""
    settings = kenneth.KennethSettings(rules="classic")
    seats = tuple(SeatView(*seat) for seat in NAMES.items())
    room = RoomView(CODE, "kenneth", 1, seats, kenneth.KennethLobby(settings, (), 2), 0)
    call = kenneth.LastCall(player, deadline=NOW + 3_600_000)
    round = RoundView(
        1,
        tuple(Player(*seat) for seat in NAMES.items()),
        kenneth.KennethSetup(settings, (Term("Sauna"), Term("Café"))),
        kenneth.KennethPlaying(kenneth.Clock(left_ms=0), turn=3, last_call=call, guess_barred=True),
        hand=kenneth.Card(Term("Sauna")),
        actions=actions,
    )
    return View(seq=player, now=NOW, room=room, you=1, round=round, **news)


class Script:
    """The server's end of a guest's socket."""

    def __init__(self):
        self.heard = []

    def answer(self, socket):
        self.socket = socket
        socket.on_message(lambda text: self.heard.append(json.loads(text)))

    def says(self, *messages):
        for message in messages:
            self.socket.send(msgspec.json.encode(message).decode())

    async def hears(self, kind):
        def first():
            return next((message for message in self.heard if message["type"] == kind), None)

        message = await eventually(first)
        self.heard.clear()
        return message


async def scripted(party, view):
    ann, server = await party.guest("Ann"), Script()
    await ann.page.route_web_socket("**/ws", server.answer)
    await ann.knock(f"{party.url}/{CODE}")
    await server.hears("join")
    server.says(WELCOME, view)
    return ann, server


async def test_the_last_call_offers_an_accusation_or_a_pass_in_turn_and_no_guess(party):
    ann, server = await scripted(party, last_call(2))
    await ann.sees("Time is up. Bob has a last accusation.")
    await expect(ann.button("Accuse someone")).to_be_disabled()
    await expect(ann.button("Guess the location")).to_be_disabled()
    await expect(ann.button("Pass")).to_be_hidden()

    server.says(last_call(1, (kenneth.Accuse(2), kenneth.Accuse(3), kenneth.Pass())))
    await ann.sees("Time is up. Accuse someone, or pass.")
    await expect(ann.page.locator(".prompt button")).to_have_text(["Accuse someone", "Pass"])
    await expect(ann.page.locator(".prompt .countdown")).to_contain_text(re.compile("60:00|59:"))
    await ann.tap("Pass")
    assert (await server.hears("act"))["command"] == {"type": "kenneth.pass"}
    await ann.tap("Accuse someone", "Accuse Cy", "Accuse Cy")
    assert (await server.hears("act"))["command"] == {"type": "kenneth.accuse", "suspect": 3}


async def test_taking_over_from_an_absent_host_needs_no_scrolling(party):
    ann, server = await scripted(party, last_call(2, controls=(TakeOver(),)))
    await expect(ann.button("Take over as host")).to_be_in_viewport(ratio=1)
    await ann.tap("Take over as host")
    assert (await server.hears("act"))["command"] == {"type": "take-over"}


async def test_an_outage_says_that_a_move_waits_and_leaves_no_old_news_behind(party):
    news = (kenneth.LastCallPassed(3),)
    ann, server = await scripted(party, last_call(1, (kenneth.Pass(),), notices=news))
    await ann.tap("Pass")
    move = await server.hears("act")
    await server.socket.close()
    await expect(ann.page.locator("header")).to_contain_text("Your move will be sent.")
    await server.hears("resume")
    server.says(Error("store-unavailable", retry_ms=1))
    await expect(ann.problem).to_be_visible()

    await server.hears("resume")
    server.says(WELCOME, last_call(2))
    assert await server.hears("act") == move
    await ann.sees("Bob has a last accusation.")
    await expect(ann.problem).to_be_hidden()
    await expect(ann.main).not_to_contain_text("Cy passes")


async def test_a_request_that_came_too_fast_is_made_again_unnoticed(party):
    [ann] = await party.table("Kenneth", "Ann")
    too_fast = msgspec.to_builtins(Error("too-fast", retry_ms=1))
    await ann.page.route("**/check?*", lambda it: it.fulfill(status=429, json=too_fast), times=2)
    await ann.page.get_by_role("button", name="Deck:").click()
    await ann.dialog.get_by_label("Your own locations").fill("Sauna\nAttic")
    await ann.tap("Add to the deck")
    await expect(ann.dialog).to_contain_text("Added 2 locations.")
    await expect(ann.problem).to_be_hidden()
    assert len(party.complaints) == 2
    party.excuse("429")
