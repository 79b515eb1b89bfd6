import time

import pytest
from playwright.async_api import expect

from tests.clients.browser import play
from tests.clients.browser.extra import Extra

pytestmark = pytest.mark.asyncio(loop_scope="session")

LOOKS = """(root) => [root, ...root.querySelectorAll("*")].map((element) => {
    const { color, background, font } = getComputedStyle(element);
    const box = element.matches(".card > *") ? null : element.getBoundingClientRect().toJSON();
    return [element.tagName, element.className, element.ariaDisabled, color, background, font, box];
})"""


async def test_kenneths_screen_looks_like_anyones_and_only_kenneths_guess_is_sent(party):
    players = await party.table("Kenneth", *map(Extra, ["Ann", "Bob", "Cy", "Di"]))
    await players[0].does("start")
    unmasked, others, location = await play.unmask(players)
    # The host has a pause button and the first turn, so the fair comparison is between two others.
    if unmasked is players[0]:
        await unmasked.ask(others[0])
        await unmasked.does("hand-over", player=await unmasked.id_of(others[0]))
    kenneth, innocent = await party.phone_for(unmasked), await party.phone_for(others[-1])

    async def looks(guest):
        await guest.page.evaluate("scrollTo(0, 0)")
        card, buttons = (guest.page.locator(part) for part in ["button.card", ".desk .buttons"])
        seen = [await card.evaluate(LOOKS), await buttons.evaluate(LOOKS)]
        await card.click()
        seen.append(await card.evaluate(LOOKS))
        await card.click()
        await guest.tap("Guess the location")
        seen.append(await guest.dialog.evaluate(LOOKS))
        await guest.tap("Close")
        return seen

    assert await looks(kenneth) == await looks(innocent)
    await innocent.guess(location)
    await expect(innocent.problem).to_contain_text("Only Kenneth can guess")
    assert not [frame for frame in innocent.sent if "kenneth.guess" in frame]
    await kenneth.guess(location)
    await innocent.sees("guessed right")


async def test_a_reload_keeps_seat_card_and_crossings_and_a_wrong_clock_does_not_matter(party):
    ann, bob, _ = await party.table("Kenneth", "Ann", "Bob", Extra("Cy"))
    await ann.tap("Start the round")
    card = await bob.peek()
    await expect(bob.page.locator(".desk")).not_to_contain_text(card[0])
    await bob.page.locator(".locations button").nth(3).click()
    crossed = await bob.page.locator(".crossed").inner_text()

    await bob.page.clock.install(time=time.time() + 300)
    await bob.page.reload()

    assert await bob.peek() == card
    await expect(bob.page.locator(".crossed")).to_have_text(crossed)
    await expect(ann.page.locator(".crossed")).to_have_count(0)
    before, shown, after = [await guest.seconds_left() for guest in (ann, bob, ann)]
    assert before + 1 >= shown >= after - 1
    await bob.page.locator("button.card").click()
    await bob.page.clock.run_for(6000)
    assert await bob.page.locator(".card.face-up").count() == 0


async def test_others_moves_take_neither_focus_nor_typed_text_and_move_no_button(party):
    ann, bob, cy = await party.table("Kenneth", "Ann", Extra("Bob"), "Cy")
    await ann.configure("Typed", "Question ideas")
    await ann.tap("Start the round", "Give me an idea")
    await expect(ann.page.locator(".prompt q")).to_contain_text("?")
    question = ann.page.get_by_label("Your question")
    await question.fill("Is <img src=x onerror=alert(1)>")
    places = "all => all.map((each) => each.getBoundingClientRect().top + scrollY)"
    fixtures = ann.page.locator(".desk button, .suspects li, .floor input, .locations button")
    before = await fixtures.evaluate_all(places)

    await bob.accuse(ann)
    await ann.sees("Cy votes now.")
    assert await fixtures.evaluate_all(places) == before
    await cy.tap("Vote no")
    await ann.sees("Your turn")

    await expect(question).to_be_focused()
    await ann.page.keyboard.type(" [bold]?")
    await ann.page.locator(".suspects button", has_text="Cy").click()
    await ann.tap("Ask Cy")
    await expect(question).to_have_value("")
    await expect(cy.page.get_by_label("Your answer")).to_be_in_viewport(ratio=1)
    await cy.page.get_by_label("Your answer").fill("Yes")
    await cy.tap("Answer")
    said = ["Ann asks Cy: Is <img src=x onerror=alert(1)> [bold]?", "Cy answers: Yes"]
    for guest in ann, cy:
        await expect(guest.page.locator(".talk p")).to_have_text(said)
        await expect(guest.page.locator(".talk img")).to_have_count(0)
