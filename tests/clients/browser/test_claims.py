"""A player keeps one name and one row of totals, whatever happens to their device."""

import pytest
from playwright.async_api import expect

from tests.clients.browser.extra import Extra

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="session")]


async def test_a_seat_moves_to_a_new_phone_only_when_its_own_device_agrees(party):
    ann, old = await party.table("Kenneth", Extra("Ann"), "Bob")
    new = await party.guest("Bob")
    await old.tap("Rules")
    await new.claim(ann.link)
    await new.sees("Asking Bob’s old device")
    await expect(old.page).to_have_title(
        f"Someone on another device says they are Bob. · Room {ann.code} · gamenight"
    )
    await old.tap("No, keep them out")
    await expect(new.problem).to_contain_text("The table said no")

    await new.tap("Join", "That is me: I am Bob")
    await old.tap("Yes, let them in")
    await new.sees("Bob you")
    await expect(old.problem).to_contain_text("has moved to another device")
    await expect(old.button("That is me: I am Bob")).to_be_visible()


async def test_the_host_skips_or_lets_in_a_player_whose_phone_died_and_their_time_waits(party):
    bob, cy = Extra("Bob"), Extra("Cy")
    ann, *_ = await party.table("Kenneth", "Ann", bob, cy)
    await cy.go_home()
    await expect(ann.page.locator(".start-bar")).to_contain_text("would be dealt in: Cy")
    await ann.tap("Start the round")
    await ann.accuse(bob)
    await ann.scroll_to_the_foot()
    await expect(ann.button("Skip Cy")).to_be_in_viewport(ratio=1)

    new = await party.guest("Cy")
    await new.claim(ann.link)
    await new.sees("Waiting for Ann to let Cy in.")
    await expect(ann.page.locator(".prompt .heading")).to_contain_text("Time waits")
    await ann.tap("Yes, let them in")
    for screen in ann.dock, new.main:
        await expect(screen).to_contain_text("Cy’s seat moves to the new device in")
    await new.tap("Cancel")
    await expect(new.button("Join")).to_be_visible()
    await ann.tap("No, keep them out", "Skip Cy")
    await ann.sees("The round goes on.")


async def test_someone_who_renames_leaves_and_joins_again_keeps_one_row(party):
    ann, dee, cy = await party.table("Shut the Box", "Ann", "Dea", Extra("Cy"))
    await dee.tap("Menu", "Change my name")
    await dee.dialog.get_by_label("Your name").fill("Dee")
    await dee.tap("Save", "Close")
    await cy.go_home()
    await ann.tap("Start without those who are away")
    await ann.sees("Cy sitting out · away")
    await ann.tap("Menu", "Call off the round", "Call off the round")
    await dee.page.goto(party.url)
    await dee.tap(f"Return to {ann.code} as Dee")
    await dee.in_room()
    await dee.tap("Menu", "Leave the room", "Leave the room")
    totals = ann.page.locator(".panel", has_text="Totals").locator("tbody th")
    await expect(totals).to_have_text(["Ann", "Dee left"])

    stranger = await party.guest("Dee")
    await stranger.knock(ann.link)
    await expect(stranger.button("I am someone else")).to_be_visible()
    await dee.page.goto(ann.link)
    await dee.tap("Join")
    await dee.sees("Dee you")
    await expect(totals).to_have_text(["Ann", "Dee"])
    await dee.tap("Menu", "Sit out", "Close")
    await ann.sees("Dee sitting out")
    await dee.tap("Deal me in again")
    await ann.sees("Dee is in again.")


async def test_a_name_typed_without_its_accents_is_asked_about_and_may_be_someone_elses(party):
    [host] = await party.table("Kenneth", "Åsa")
    newcomer = await party.guest("Asa")
    await newcomer.knock(host.link)
    await expect(newcomer.button("That is me: I am Åsa")).to_be_visible()
    await newcomer.tap("I am someone else")
    await newcomer.sees("Asa you")


async def test_a_removed_player_is_told_why_and_stays_out_and_the_host_is_offered_the_lock(party):
    ann, bob = await party.table("Kenneth", "Ann", "Bob")
    await ann.open_seat("Bob")
    await ann.tap("Remove Bob", "Remove Bob")
    await expect(ann.dialog).to_contain_text("Bob could come back under another name.")
    await expect(bob.problem).to_contain_text("The host removed you")
    bob.name = "Rob"
    await bob.knock(ann.link)
    await expect(bob.problem).to_contain_text("The host removed you")
    await ann.tap("Lock the room")
    await ann.sees("1 player · Locked")
