"""Tonight's table, the podium, and finding last week's room again."""

import json

import pytest
from playwright.async_api import expect

from gamenight.schemas.history import PAGE_SIZE
from tests.clients.browser import play
from tests.clients.browser.extra import Extra
from tests.support.playing import play_box_round

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="session")]

TITLE = "<b>Friday</b> & co"


async def test_an_evening_ends_on_a_podium_and_is_found_again_without_its_code(party):
    guests = ann, bob, _ = await party.table("Shut the Box", "Ann", "Bob", Extra("Cat"))
    await ann.tap("Switch to Kenneth", "Name the room")
    await ann.dialog.get_by_label("The room’s name").fill(TITLE)
    await ann.tap("Save", "Set a goal")
    await ann.dialog.get_by_label("Wins", exact=True).fill("2")
    await ann.tap("Save")
    await bob.sees("First to 2 wins")

    await ann.tap("Start the round")
    kenneth, (accuser, voter), _ = await play.unmask(guests)
    await accuser.accuse(kenneth)
    await voter.vote("yes")
    await bob.sees("First to 2 wins · 1 round played")
    tonight = bob.page.locator("section", has_text="Tonight").locator("tbody th")
    await expect(tonight).to_have_text(
        [f"1 {accuser.name}", f"1 {voter.name}", f"3 {kenneth.name}"]
    )

    await ann.tap("Set a goal")
    await ann.dialog.get_by_label("Wins", exact=True).fill("1")
    await ann.tap("Save")
    await expect(ann.problem).to_contain_text("reached that goal already")
    await ann.tap("Close", "End the evening", "End the evening")
    podium = bob.page.locator(".podium")
    await bob.button("See the podium").or_(podium).click()  # It comes by itself in a few seconds.
    await expect(podium).to_contain_text(f"{accuser.name} and {voter.name} share the evening!")
    await expect(podium).to_contain_text(TITLE)
    await expect(podium.locator(".awards li")).to_have_text(
        [f"Sharpest accuser{accuser.name}Right accusations: 1 of 1"]
    )

    await bob.tap("Menu", "Leave the room", "Leave the room")
    await bob.follow(TITLE)
    await expect(bob.page.locator(".careers > li")).to_have_count(3)
    await expect(bob.page.locator(".careers > li").last).to_contain_text("Won as Kenneth0 of 1")
    await expect(bob.page.locator(".wins-plot polyline")).to_have_count(2)
    await bob.sees(f"Won by {accuser.name} and {voter.name}")
    await bob.follow("The deciding round")
    await bob.sees("Round 1 · Kenneth")


async def test_lists_are_fetched_a_page_at_a_time_and_a_failure_can_be_retried(party):
    [host] = await party.table("Shut the Box", Extra("Ann"))
    for _ in range(PAGE_SIZE + 1):
        await play_box_round([host])
        await host.does("end-evening")
    guest = await party.guest()
    await guest.page.route("**/evenings?*", lambda route: route.abort(), times=1)
    await guest.page.goto(f"{host.link}#history")
    await guest.tap("Try again")
    party.excuse("ERR_FAILED")
    await expect(guest.page.locator(".evening")).to_have_count(PAGE_SIZE)
    await guest.tap("Next")
    await expect(guest.page.locator(".evening")).to_have_count(1)
    await guest.follow("1 round")
    await guest.sees("Evening 1")
    await expect(guest.page.locator("a.game")).to_have_attribute("href", "#round-1")
    await guest.page.go_back()
    await guest.sees("Page 2 of 2")


async def test_the_first_page_lists_a_seat_saved_by_the_first_release_and_drops_a_lost_room(party):
    guest = await party.guest()
    seat = {"name": "Ann", "entrance": {"type": "resume", "token": "t" * 32, "room": "ZZZZZ"}}
    await guest.page.goto(f"{party.url}/")
    await guest.page.evaluate(
        "(seats) => (localStorage['gamenight.seats'] = seats)", json.dumps([seat])
    )
    await guest.page.reload()
    await guest.sees("Room ZZZZZ")
    await guest.tap("Return to ZZZZZ as Ann")
    await expect(guest.problem).to_contain_text("No room ZZZZZ")
    await expect(guest.main).not_to_contain_text("Your rooms")
