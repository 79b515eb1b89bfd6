"""Several players on one phone, beside others on their own."""

import pytest
from playwright.async_api import expect

from gamenight.schemas.room import Start
from gamenight.server.core.events import DeviceShared, LookingEnded
from tests.clients.browser import play
from tests.clients.browser.extra import Extra
from tests.clients.browser.stage import Stage
from tests.support.table import ANN, BOB, CAT, KENNETH, Table

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="session")]


def sharing(view):
    return [seat["name"] for seat in view["room"]["seats"] if seat.get("shared")]


async def test_players_on_one_phone_survive_a_reload_and_the_box_follows_the_dice(party):
    di, phone = await party.table("Shut the Box", Extra("Di"), "Ann")
    await phone.add_players("Bo", "Cy")
    await di.sees(lambda view: sharing(view) == ["Ann", "Bo", "Cy"])
    await phone.page.reload()
    await di.does("hand-over", player=await di.id_of(Extra("Cy")))
    await di.does("sit-out", player=di.view["you"], out=True)
    await phone.tap("Start the round")
    await phone.sees("Ann, your turn")
    await phone.tap("Menu", "Ann", "Take Ann off this device", "Take Ann off this device")
    await phone.sees("Bo, your turn")
    await play.roll(phone)
    await phone.sees("Bo rolled")

    await phone.tap("Menu", "Bo", "Take Bo off this device", "Take Bo off this device")
    await phone.sees("Your turn")
    await di.sees(lambda view: sharing(view) == [])


async def test_cards_go_round_one_phone_and_nothing_on_it_singles_out_kenneth(party):
    [phone] = await party.table("Kenneth", "Ann")
    await phone.add_players("Bo", "Cy")
    television = await party.spectator(phone)
    await phone.tap("Start the round")
    await television.sees("The clock waits while cards are passed round: Ann, Bo, and Cy.")
    cards = {}
    for name in "Ann", "Bo", "Cy":
        await phone.sees(f"Pass the phone to {name}")
        await expect(phone.page.locator(".face-up")).to_have_count(0)
        await expect(phone.button("I have seen my card")).to_be_disabled()
        await phone.page.locator("button.card").click()
        cards[name] = await phone.page.locator(".face-up > *").all_inner_texts()
        await phone.tap("I have seen my card")
    await television.sees("The clock is running.")
    [kenneth] = [name for name, card in cards.items() if card[0] == "You are Kenneth"]
    innocent, accuser = (name for name in cards if name != kenneth)

    await phone.page.locator("button.card").click()
    await phone.tap(innocent)
    assert await phone.peek() == cards[innocent]
    await phone.tap("I have seen my card")
    await expect(phone.page.locator(".locations button")).to_have_count(0)
    guessing = []
    for name in kenneth, innocent:
        await phone.tap("Guess the location")
        await expect(phone.dialog.locator(".stack button")).to_have_text(list(cards))
        await phone.tap(name)
        guessing.append(await phone.dialog.locator(".stack").inner_html())
        await phone.tap("Close")
    assert guessing[0] == guessing[1]

    await phone.tap("Accuse someone", accuser, *[f"Accuse {kenneth}"] * 2)
    await phone.sees(f"{innocent} votes now.")
    await phone.vote("no")
    await phone.tap("Guess the location", kenneth, cards[innocent][0], "Guess the location")
    await television.sees("guessed right")


async def test_the_phone_goes_on_round_once_the_clock_has_stopped_waiting(party):
    table = Table(KENNETH)
    table.store(*(DeviceShared(player, True) for player in (ANN, BOB, CAT)))
    table.act(ANN, Start())
    stage = Stage(party, table)
    phone = await stage.phone(ANN, BOB, CAT)
    await phone.peek()
    await phone.tap("I have seen my card")
    await phone.sees("Pass the phone to Bob")
    await phone.page.locator("button.card").click()
    table.store(LookingEnded())
    stage.show()
    await phone.sees("The wait for cards is over.")
    await expect(phone.page.locator(".passing .face-up")).to_be_visible()
    await phone.tap("I have seen my card")
    await phone.page.reload()
    await phone.sees("Pass the phone to Cat")
    await phone.tap("Later")
    await expect(phone.button("Accuse someone")).to_be_enabled()


async def test_everyone_sees_who_is_awaited_and_that_player_can_move_to_another_phone(party):
    di, bo, phone = await party.table("Shut the Box", Extra("Di"), Extra("Bo"), "Ann")
    await di.does("sit-out", player=di.view["you"], out=True)
    await di.does("start")
    await bo.go_home()
    await expect(phone.page.locator(".dock")).to_have_text("Waiting for Bo, who is away.")

    await phone.tap("Menu", "Add a player on this device", "Move Bo to this device")
    await di.does("approve-claim", claim=1)

    await phone.sees("Bo, your turn")
