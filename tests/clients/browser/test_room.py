"""Getting in, and the host's controls."""

import re

import pytest
from playwright.async_api import expect

from tests.clients.browser.extra import Extra
from tests.support.server import ServerProcess

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="session")]

MARKUP = "<img src=x onerror=a()>"


async def test_a_typed_code_or_a_pasted_link_leads_to_the_room(party):
    [ann] = await party.table("Kenneth", Extra("Ann"))
    bob = await party.guest("Bob")
    await bob.page.goto(party.url)
    field = bob.page.get_by_label("Room code")
    await field.fill("aaaaa")
    await bob.tap("Join")
    await expect(bob.problem).to_contain_text("No room AAAAA")
    party.excuse("404")

    for typed in [f" {ann.code.lower()} ", f"{ann.link}/?from=chat#x"]:
        await field.fill(typed)
        await bob.tap("Join")
        await expect(bob.page.locator("h1")).to_contain_text(ann.code)
        await bob.page.go_back()


async def test_a_host_lands_on_the_invitation_and_a_guest_on_the_table(party):
    ann, bob = await party.table("Kenneth", "Ann", "Bob")
    for guest, first in (ann, ".invitation"), (bob, ".circle"):
        parts = (".invitation", ".circle")
        tops = {part: (await guest.page.locator(part).bounding_box())["y"] for part in parts}
        assert min(tops, key=tops.get) == first


async def test_the_emblem_on_the_table_has_only_the_room_that_long_names_leave(party):
    names = ["Wolfeschlegelsteinhausen", "María de los Ángeles", "Bo", "Cy"]
    ann, *_ = await party.table("Kenneth", "Ann", *map(Extra, names))
    await ann.sees("5 players")
    emblem = await ann.page.locator(".circle ol").evaluate(
        "(seats) => parseFloat(getComputedStyle(seats, '::before').width)"
    )
    seats = ann.page.locator(".circle li")
    right, left = await seats.nth(1).bounding_box(), await seats.nth(4).bounding_box()
    assert 0 < emblem < right["x"] - left["x"] - left["width"]


async def test_a_name_stays_text_or_is_refused_and_can_be_corrected(party):
    [host] = await party.table("Kenneth", MARKUP)
    guest = await party.guest()
    await guest.page.goto(host.link)
    refusals = {f"{MARKUP.upper()} ": "is taken", "\x1b[31mred": "control", "a\u202eb": "control"}
    for guest.name, refusal in refusals.items():
        await guest.give_name()
        await guest.tap("Join")
        await expect(guest.problem).to_contain_text(refusal)
        await expect(guest.page.get_by_label("Your name")).to_have_value(guest.name)
    guest.name = "[bold]"
    await guest.give_name()
    await guest.tap("Join")
    await expect(guest.page.locator(".circle bdi")).to_have_text([MARKUP, "[bold]"])


async def test_two_tabs_are_two_players_and_a_closed_tab_gets_its_seat_back(party):
    [ann] = await party.table("Kenneth", "Ann")
    bob = await party.guest("Bob", beside=ann)
    await bob.join(ann.link)
    await ann.page.reload()
    await ann.sees("Ann you · host")
    await bob.page.close()
    await ann.sees("Bob away")

    again = await party.guest(beside=ann)
    await again.page.goto(ann.link)
    await expect(again.page.get_by_label("Your name")).to_have_value("")
    returns = [f"Return to {ann.code} as {name}" for name in ["Ann", "Bob"]]
    await expect(again.page.locator(".primary")).to_have_text(returns)
    await again.tap(f"Return to {ann.code} as Bob")
    await again.sees("Bob you")
    await ann.sees("2 players")


async def test_the_host_reorders_locks_gives_a_seat_away_removes_and_leaves(party):
    ann, bob, cy = await party.table("Shut the Box", "Ann", "Bob", "Cy")
    seats = cy.page.locator(".circle bdi")
    await ann.open_seat("Cy")
    await ann.tap("One seat back", "Close")
    await expect(seats).to_have_text(["Ann", "Cy", "Bob"])

    await bob.page.goto("about:blank")
    await ann.sees("Bob away")
    await ann.open_seat("Bob")
    await ann.tap("Give Bob’s seat to Cy", "Give Bob’s seat to Cy")
    await expect(seats).to_have_text(["Ann", "Cy"])
    await ann.tap("Add a casual bot", "Menu", "Lock the room", "Close")
    await cy.sees("3 players · Locked")
    await bob.page.goto(ann.link)
    await expect(bob.problem).to_contain_text("has moved to another device")
    await bob.tap("Join")
    await expect(bob.problem).to_contain_text("The room is locked")

    await ann.tap("Menu", "Leave the room", "Leave the room")
    await ann.sees("Pull up a chair")
    await expect(ann.main).not_to_contain_text("Return to")
    await cy.tap("Take over as host")
    await cy.open_seat("casual bot")
    for _ in ["choose", "confirm"]:
        await cy.dialog.get_by_role("button", name="Remove").click()
    await expect(seats).to_have_text(["Cy"])


async def test_a_server_with_a_create_key_asks_for_it(party, tmp_path):
    with ServerProcess(tmp_path, "--create-key", "open sesame") as server:
        ann = await party.guest("Ann")
        await ann.page.goto(server.url)
        await ann.give_name()
        key = ann.page.get_by_label("This server’s key")
        await key.fill("guess")
        await ann.tap("Host Kenneth")
        await expect(ann.problem).to_contain_text("needs its key")
        await key.fill("open sesame")
        await ann.tap("Host Kenneth")
        await ann.in_room()
        await party.close()


async def test_the_lobby_shows_the_command_for_the_ssh_door(party, tmp_path):
    with ServerProcess(tmp_path, "--ssh-address", "games.example.org:2222") as server:
        ann = await party.guest("Ann")
        await ann.host(server.url, "Kenneth")
        command = ann.page.get_by_label("From a terminal")
        await expect(command).to_have_value(re.compile(r"^ssh -t -p 2222 games.example.org \w{5}$"))
        await ann.page.close()
