import time

import pytest
from playwright.async_api import expect

from gamenight.clients.words import terms
from gamenight.schemas.decks import Location
from gamenight.schemas.kenneth import Accuse, Answer, Ask, Pass, UseDeck, Vote
from gamenight.schemas.room import AddBot, HandOver, Start
from gamenight.server.games.kenneth.decks.builtin import BUILTIN_DECKS
from tests.clients.browser import play
from tests.clients.browser.extra import Extra
from tests.clients.browser.party import SMALLEST_PHONE
from tests.clients.browser.stage import Stage
from tests.server.games.kenneth.rounds import agree, dealt
from tests.support.cue_rounds import kenneths_at
from tests.support.table import ANN, BOB, CAT, DAN, EVE, FAY, KENNETH, Table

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
    await bob.page.locator(".lineup button", has_text="Cy").click()
    crossed = ["Cy", await bob.page.locator(".locations .crossed").inner_text()]

    await bob.page.clock.install(time=time.time() + 300)
    await bob.page.reload()

    assert await bob.peek() == card
    await expect(bob.page.locator(".crossed")).to_have_text(crossed)
    await expect(bob.page.locator(".suspects .ruled-out bdi")).to_have_text("Cy")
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


async def test_with_two_kenneths_a_vote_shows_its_one_no_and_the_reveal_names_both(party):
    stage = Stage(party, dealt(kenneth=(CAT, DAN), players=6, kenneths=2))
    phone = await stage.phone(BOB)
    await phone.tap("Rules")
    await expect(phone.dialog).to_contain_text("Two of you are Kenneth")
    await phone.tap("Close")
    stage.act(ANN, Accuse(DAN))
    await phone.sees("It takes a yes from all but one.")
    await phone.vote("no")
    await expect(phone.page.locator(".suspects li").nth(1)).to_contain_text("✕")
    stage.act(CAT, Vote(False))
    stage.act(FAY, Accuse(DAN))
    stage.act(ANN, Vote(False))
    await phone.sees("One more no ends it.")
    agree(stage.table, BOB, CAT, EVE)
    stage.show()
    await phone.sees("Caught! Dan was Kenneth, and so was Cat.")
    await expect(phone.page.locator(".reveal tbody tr", has_text="Kenneth")).to_have_count(2)
    await expect(phone.page.get_by_role("link", name="Replay this round")).to_be_visible()

    stage.act(ANN, AddBot("casual"))
    await expect(phone.page.locator(".circle")).to_contain_text("sitting out")
    await expect(phone.main).not_to_contain_text("Bots sit out unless")
    await expect(phone.main).not_to_contain_text("In from the next round")
    await expect(phone.button("Turn on cue cards")).to_have_count(0)


@pytest.mark.parametrize("kenneth", [BOB, DAN], ids=["kenneth", "innocent"])
async def test_a_classic_round_ends_in_true_words_whatever_the_card(party, kenneth):
    table = dealt(kenneth=kenneth, rules="classic", minutes=1)
    stage = Stage(party, table)
    table.act(CAT, Accuse(kenneth))
    table.act(table.shown.ballot.waiting[0], Vote(False))
    bob = await stage.phone(BOB)
    await bob.tap("Guess the location", table.view(BOB).setup.locations[0].text)
    table.wait(61)
    stage.act(ANN, Pass())
    await bob.sees("Accuse someone, or pass.")
    await bob.tap("Guess the location")
    await expect(bob.problem).to_contain_text("Time is up.")

    await bob.tap("Accuse someone", "Accuse Ann")
    await expect(bob.dialog).to_contain_text("Accuse Ann? This is your last call.")
    for player in BOB, CAT, DAN:
        if player == {BOB: DAN, DAN: BOB}[kenneth]:
            table.act(player, Accuse(kenneth))
            break
        table.act(player, Pass())
    agree(table, *table.shown.ballot.waiting)
    stage.show()
    await bob.sees("Cat gets the extra point, for being the first to accuse")


async def test_words_beyond_the_standard_deck_are_fetched_when_a_round_needs_them(party):
    table = Table(KENNETH)
    table.act(ANN, UseDeck(BUILTIN_DECKS[1].locations))
    table.act(ANN, Start())
    ann = await Stage(party, table).phone(ANN, locale="de")
    places = [terms("de")[place.text] for place in table.view(ANN).setup.locations]
    await expect(ann.page.locator(".locations li")).to_have_text(places)


async def test_a_card_s_size_does_not_tell_what_is_on_it(party):
    roles = ("Neighbour who only came over to borrow the lawnmower again",)
    table = Table(KENNETH, players=3)
    table.act(ANN, UseDeck(tuple(Location(f"Summer house {n}", roles) for n in range(3))))
    table.act(ANN, Start())
    stage = Stage(party, table)
    [kenneth] = kenneths_at(table)
    innocent = kenneth % 3 + 1
    host = innocent % 3 + 1  # The host's desk has a button more.
    if host != ANN:
        table.act(ANN, HandOver(host))
    pages = [(await stage.phone(player)).page for player in (kenneth, innocent)]
    for height in (568, 700):
        boxes = []
        for page in pages:
            await page.set_viewport_size({"width": 320, "height": height})
            await expect(page.locator(".desk.low")).to_have_count(int(height == 568))
            await page.evaluate("document.documentElement.style.fontSize = '20px'")
            await page.locator("button.card").click()
            boxes.append(await page.locator(".face-up").bounding_box())
            await page.locator("button.card").click()
        assert boxes[0] == boxes[1]


async def test_on_a_low_screen_a_typed_question_s_target_is_picked_without_scrolling(party):
    table = Table(KENNETH, questions="typed")
    table.act(ANN, Start())
    ann = await Stage(party, table).phone(ANN, viewport={"width": 375, "height": 553})
    await ann.page.get_by_label("Whom to ask").select_option("Dan")
    await expect(ann.button("Ask Dan")).to_be_in_viewport(ratio=1)
    await ann.page.locator(".suspects button", has_text="Cat").click()
    await expect(ann.page.get_by_label("Your question")).to_be_focused()
    await expect(ann.page.get_by_label("Whom to ask")).to_have_value(str(CAT))


async def test_a_typed_question_takes_the_room_that_the_prompt_leaves_and_the_field_stays(party):
    table = dealt(questions="typed")
    stage = Stage(party, table)
    bob, cat = [await stage.phone(id_, viewport=SMALLEST_PHONE) for id_ in (BOB, CAT)]
    field = cat.page.get_by_label("Your question")
    await expect(field).to_have_attribute("placeholder", "Draft a question")
    before = await field.bounding_box()

    stage.act(ANN, Ask(BOB, "Would you say that the people here are glad to have come? " * 3))
    for guest in bob, cat:
        await expect(guest.page.locator(".floor .question")).to_be_in_viewport(ratio=1)
    assert await field.bounding_box() == before
    stage.act(BOB, Answer("Mostly."))
    await expect(bob.page.get_by_placeholder("Your question")).to_be_in_viewport(ratio=1)


async def test_a_shared_phone_follows_others_answers_and_keeps_its_draft_until_its_turn(party):
    stage = Stage(party, dealt(questions="typed"))
    shared = await stage.phone(CAT, DAN)
    await shared.page.get_by_placeholder("Draft a question").fill("Is it cold?")

    stage.act(ANN, Ask(BOB, "Is it loud?"))
    await expect(shared.page.locator(".talk .question")).to_contain_text("Is it loud?")
    await expect(shared.page.get_by_label("Your question")).to_have_value("Is it cold?")

    stage.act(BOB, Answer("Very."))
    stage.act(BOB, Ask(DAN, "Is it dark?"))
    await expect(shared.page.get_by_label("Your answer")).to_have_value("")
    stage.act(DAN, Answer("At night."))
    await expect(shared.page.get_by_label("Your question")).to_have_value("Is it cold?")


async def test_typing_on_after_being_asked_does_not_scroll_the_question_away(party):
    stage = Stage(party, dealt(questions="typed"))
    bob = await stage.phone(BOB)
    await bob.page.get_by_label("Your question").press_sequentially("Is it")
    stage.act(ANN, Ask(BOB, "Who pays?"))
    await expect(bob.page.get_by_label("Your answer")).to_be_visible()
    await bob.page.evaluate(
        "addEventListener('keydown', (event) => { window.scrolls = !event.defaultPrevented; })"
    )
    await bob.page.keyboard.type("cold ")
    assert await bob.page.evaluate("scrolls") is False

    await bob.page.locator(".put").click()
    await bob.page.keyboard.type(" ")
    assert await bob.page.evaluate("scrolls") is True
