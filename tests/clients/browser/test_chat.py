import pytest
from playwright.async_api import expect

from tests.clients.browser.extra import Extra
from tests.clients.browser.party import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_chat_takes_no_room_until_used_wipes_no_news_and_loses_no_refused_line(party):
    ann, bob = await party.table("Shut the Box", Extra("Ann"), "Bob")
    await ann.does("start")
    await ann.does("box.roll", dice=2)
    await expect(bob.page.locator(".talk")).to_have_count(0)
    await bob.tap("Rules")
    await ann.does("say", text="<b>Good</b> luck")
    await expect(bob.page.locator(".talk p")).to_have_text("Ann: <b>Good</b> luck")
    await expect(bob.page.locator(".talk").get_by_text("Ann")).to_have_css("font-weight", "700")
    await expect(bob.page.locator(".bubble")).to_have_text("1")
    await expect(bob.page.locator(".news")).to_contain_text("Ann rolled")
    await bob.tap("Close")

    await bob.say("la" * 141)
    await expect(bob.problem).to_contain_text("too long")
    await expect(bob.dialog.get_by_label("Say something")).to_have_value("la" * 141)
    await ann.does("set-chat", on=False)
    await expect(bob.dialog).to_contain_text("The host has turned chat off.")
    await expect(bob.page.locator(".bubble")).to_have_text("")


async def test_all_of_a_rounds_talk_is_one_conversation_to_the_reveal_and_in_the_replay(party):
    players = await party.table("Kenneth", *map(Extra, ["Ann", "Bob", "Cy"]))
    ann = players[0]
    watcher = await party.spectator(ann, PHONE)
    await ann.does(
        "configure", settings=ann.view["room"]["lobby"]["settings"] | {"questions": "typed"}
    )
    await ann.does("start")
    await ann.does("say", text="Ready?")
    said = ["Ann: Ready?"]
    for number in range(9):
        asker, asked = players[number % 3], players[(number + 1) % 3]
        await asker.does("kenneth.ask", player=await asker.id_of(asked), text=f"{number}?")
        await asked.does("kenneth.answer", text="Yes")
        said += [f"{asker.name} asks {asked.name}: {number}?", f"{asked.name} answers: Yes"]
    lines = watcher.page.locator(".talk p")
    await expect(lines).to_have_text(said)
    await expect(lines.last).to_be_in_viewport()
    await ann.does("call-off")
    await watcher.sees("called off")
    await expect(lines).to_have_text(said)

    await ann.does("hide", player=await ann.id_of(players[1]))
    await expect(lines.nth(2)).to_have_text("Anon 1 answers: Anon 1")
    await players[2].does("rename", name="Cyd")
    await watcher.page.goto(f"{ann.link}#round-1")
    await watcher.tap("Read it all")
    await expect(watcher.dialog.locator(".talk p")).to_have_count(len(said))
    await expect(watcher.dialog).not_to_contain_text("Cyd")


async def test_a_first_line_out_of_view_is_unread_and_its_author_can_be_hidden_once_gone(party):
    ann, rude = await party.table("Shut the Box", "Ann", Extra("Rude"))
    await ann.page.set_viewport_size({"width": 360, "height": 400})
    await rude.does("say", text="Something rude")
    await expect(ann.page.locator(".bubble")).to_have_text("1")
    await rude.does("leave")

    await ann.page.locator(".bubble").click()
    await ann.tap("Hide Rude", "Hide Rude")

    await expect(ann.page.locator(".talk p")).to_have_text("Anon 1: Anon 1")
