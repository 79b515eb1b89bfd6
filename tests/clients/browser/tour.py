"""A walk through every screen, for the accessibility test and for screenshots."""

from playwright.async_api import expect

from tests.clients.browser import play
from tests.clients.browser.extra import Extra

OUR_PLACES = """Our places
• The allotment: Gardener, Slug, Nosy neighbour
• Granny’s kitchen: Cook, Taster, Cat
• The night bus
"""


async def tour(party):
    """Stops at each screen, giving its name and the guest who is looking at it."""
    guests = [await party.guest("Ann"), await party.guest("Žofie"), Extra("Bob 🐺"), Extra("نور")]
    host, friend, *extras = guests
    await host.page.goto(f"{party.url}/")
    await host.sees("Pull up a chair")
    yield "home", host
    await host.open_room("Shut the Box")
    await friend.page.goto(host.link)
    await friend.give_name()
    yield "join", friend
    await friend.tap("Join")
    await friend.in_room()
    television = await party.spectator(host)

    async for stop in _shut_the_box(host, friend, television):
        yield stop
    await host.tap("Switch to Kenneth")
    await party.seat(host.link, *extras)
    async for stop in _lobby(host, television):
        yield stop
    async for stop in _kenneth(guests, television):
        yield stop
    async for stop in _people(host, friend):
        yield stop
    async for stop in _evening(host, television):
        yield stop


async def _shut_the_box(host, friend, television):
    await host.configure("12", "Hints", Stake=5)
    await host.tap("Start the round")
    await play.roll(host)
    await play.pick_levers(host)
    yield "box-hints", host
    await host.tap("Menu", "Call off the round", "Call off the round")
    await host.configure("9", Stake=5)
    await host.tap("Start the round")
    await play.take_turn(friend, badly=True)
    if await play.gets_the_dice(host):
        playable = await _second_roll(host)
        yield "box", host
        yield "television-box", television
        if playable:
            await play.pick_levers(host)
            await play.close_levers(host)
            await play.finish_turn(host, badly=True)
    await host.sees("Replay and review")
    yield "box-result", host
    await friend.follow("Replay and review")
    await friend.sees("Luck")
    yield "review", friend
    await friend.follow("To the room")


async def _second_roll(guest):
    await play.roll(guest)  # No roll is unplayable on a full box.
    await play.pick_levers(guest)
    await play.close_levers(guest)
    return await play.roll(guest)


async def _lobby(host, television):
    await host.sees("4 players")
    yield "lobby", host
    yield "television-lobby", television
    for name, labels in [("rules", ["Rules"]), ("menu", ["Menu"]), ("settings", ["Settings"])]:
        await host.tap(*labels)
        yield name, host
        await host.tap("Close")
    await host.open_seat("Bob")
    yield "seat", host
    await host.tap("Close")
    await host.page.get_by_role("button", name="Deck:").click()
    await host.dialog.get_by_label("Your own locations").fill(OUR_PLACES)
    await host.tap("Add to the deck", "Correct The night bus")
    yield "deck", host
    await host.tap("Close")


async def _kenneth(guests, television):
    host = guests[0]
    await host.tap("Start the round")
    kenneth, others, _ = await play.unmask(guests)
    await host.page.locator(".locations button").nth(2).click()
    await host.page.locator("button.card").click()
    yield "kenneth", host
    await host.tap("Guess the location")
    yield "guess", host
    await host.tap("Close")
    accuser = others[-1]  # An extra, so that whoever Kenneth is, a phone gets to vote.
    await accuser.accuse(kenneth)
    first, second = play.voters(guests, accuser, kenneth)
    await first.sees("Your vote")
    yield "vote", first
    yield "television-kenneth", television
    await first.vote("yes")
    await second.vote("yes")
    await host.sees("Caught!")
    yield "reveal", host
    yield "television-reveal", television

    await host.configure("Typed")
    await host.tap("Start the round")
    await host.page.get_by_label("Your question").fill("Would you bring a coat?")
    await host.tap("Ask Žofie")
    await guests[1].page.get_by_label("Your answer").fill("Only in winter.")
    yield "typed", guests[1]
    await expect(television.page.locator(".conversation p", has_text="coat")).to_be_in_viewport(
        ratio=1
    )
    await host.tap("Menu")
    await host.follow("Replays")
    await host.sees("Caught!")
    yield "rounds", host
    await host.follow("Round 3")
    await host.tap("Step forward")
    await expect(host.page.locator(".voting")).to_be_visible()
    yield "replay", host


async def _people(host, friend):
    """The friend's seat moves to the host's phone, which the two then share."""
    await host.follow("To the room")
    await host.say("Back in a minute!")
    await expect(host.dialog).to_contain_text("Ann: Back in a minute!")
    yield "chat", host
    await host.tap("Close", "Menu", "Call off the round", "Call off the round")
    await host.tap("Add a player on this device")
    await host.dialog.get_by_label("Their name").fill(friend.name)
    await host.tap("Add")
    await expect(host.problem).to_contain_text("is taken")
    yield "claim-offer", host
    await host.tap(f"That is me: I am {friend.name}")
    await expect(friend.dock).to_contain_text("Your seat would move there.")
    yield "claim", friend
    await friend.tap("Yes, let them in")
    await host.sees("Žofie this device")
    await host.tap("Start the round")
    await host.sees("Pass the phone to Ann")
    yield "passing", host


async def _evening(host, television):
    await host.tap("Menu", "Call off the round", "Call off the round", "Set a goal")
    yield "goal", host
    await host.tap("Close", "End the evening", "End the evening")
    await expect(host.page.locator(".awards")).to_be_visible()
    yield "podium", host
    await expect(television.page.locator(".awards")).to_be_visible()
    yield "television-podium", television
    await host.follow("History")
    await host.sees("The deciding round")
    yield "history", host
    await host.follow("2 rounds")
    await host.sees("Caught!")
    yield "evening", host
    await host.page.goto(host.link.removesuffix(host.code))
    await host.sees("Your rooms")
    yield "home-again", host
