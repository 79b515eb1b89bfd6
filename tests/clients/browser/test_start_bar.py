"""The bar at the foot says to each player only what concerns them now."""

import pytest
from playwright.async_api import expect

from gamenight.schemas.room import CallOff, EndEvening, Start
from gamenight.server.core import arrivals, claims
from tests.clients.browser.party import SMALLEST_PHONE
from tests.clients.browser.stage import Stage
from tests.support.table import ANN, BOB, CAT, KENNETH, Table

pytestmark = pytest.mark.asyncio(loop_scope="session")

CLAIM = "Someone on another device says they are Cat. Is that right?"


def claim_cats_seat(table):
    table.store(*claims.open_claim(table.room, "Cat", "hash", arrivals.STRANGER, table.attendance))


async def test_only_the_host_is_told_that_too_large_a_table_can_still_start(party):
    stage = Stage(party, Table(KENNETH, 11))
    ann, bob = await stage.phone(ANN), await stage.phone(BOB)
    await expect(ann.page.locator(".start-bar")).to_contain_text("you can still start")
    await expect(bob.page.locator(".start-bar")).to_have_text("Waiting for Ann to start.")


async def test_under_the_podium_nobody_is_said_to_be_waiting(party):
    table = Table(KENNETH, minutes=1)
    table.act(ANN, Start())
    table.wait(61)
    table.act(ANN, EndEvening())
    stage = Stage(party, table)
    bar = (await stage.phone(BOB)).page.locator(".start-bar")
    await expect(bar).to_have_text("Ann can start a new evening.")
    for command in Start(), CallOff():
        stage.act(ANN, command)
    await expect(bar).to_have_text("Waiting for Ann to start.")


async def test_while_the_host_is_asked_about_a_claim_the_bar_holds_only_start(party):
    table = Table(KENNETH)
    table.drop(CAT)
    table.wait(5)
    stage = Stage(party, table)
    ann = await stage.phone(ANN, viewport=SMALLEST_PHONE)
    await expect(ann.button("Start without those who are away")).to_be_visible()
    claim_cats_seat(table)
    stage.show()
    await expect(ann.dock).to_contain_text(CLAIM)
    await expect(ann.page.locator(".start-bar")).to_have_text("Start the round")
    await ann.tap("No, keep them out")
    await expect(ann.button("Start without those who are away")).to_be_visible()


async def test_a_seat_s_holder_is_asked_in_the_same_words_and_told_what_a_yes_does(party):
    table = Table(KENNETH)
    claim_cats_seat(table)
    cat = await Stage(party, table).phone(CAT, viewport=SMALLEST_PHONE)
    await expect(cat.dock.locator("p")).to_have_text([CLAIM, "Your seat would move there."])
