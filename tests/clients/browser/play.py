"""Whole turns and rounds, played through the screen."""

from playwright.async_api import expect

FREE_LEVER = ".lever[aria-disabled=false][aria-pressed=false]"
READY = ".moves .primary:not([aria-disabled])"
ROUND_OVER = "a[href^='#round-']"
OTHERS_TURNS_MS = 150_000


async def roll(guest):
    """Roll, and say whether the roll can be played."""
    page = guest.page
    await page.locator(READY).click()
    await expect(page.locator(READY)).to_have_count(0)
    return await page.locator(FREE_LEVER).count() > 0


async def pick_levers(guest, *, badly=False):
    """Tap the highest levers that can be part of the roll, or the lowest, until they add up."""
    free = guest.page.locator(FREE_LEVER)
    while await free.count():
        await (free.first if badly else free.last).click()


async def close_levers(guest):
    await guest.page.locator(READY).click()
    await expect(guest.page.locator(".lever[aria-pressed=true]")).to_have_count(0)


async def finish_turn(guest, *, badly=False):
    while await guest.page.locator(READY).count() and await roll(guest):
        await pick_levers(guest, badly=badly)
        await close_levers(guest)


async def gets_the_dice(guest):
    """False if the round ends first."""
    await guest.page.locator(f"{READY}, {ROUND_OVER}").wait_for(timeout=OTHERS_TURNS_MS)
    return await guest.page.locator(READY).count() > 0


async def take_turn(guest, *, badly=False):
    if await gets_the_dice(guest):
        await finish_turn(guest, badly=badly)


async def unmask(guests):
    """Kenneth, the others, and the location as the first of the others reads it."""
    cards = {guest: await guest.peek() for guest in guests}
    [kenneth] = [guest for guest, card in cards.items() if card[0].startswith("You are")]
    others = [guest for guest in guests if guest is not kenneth]
    return kenneth, others, cards[others[0]][0]


def voters(guests, accuser, suspect):
    """Clockwise from the seat after the accuser."""
    after = guests.index(accuser) + 1
    return [guest for guest in guests[after:] + guests[: after - 1] if guest is not suspect]
