"""Kenneth with cue cards and bots, from the first page to the review."""

import json

import pytest
from msgspec.structs import replace
from playwright.async_api import expect

from gamenight.schemas.decks import Location
from gamenight.schemas.kenneth import Accuse, AnswerCue, AskCue, Cue, UseDeck
from gamenight.schemas.room import AddBot, CallOff, Leave, Remove, Start
from tests.clients.browser.layout.viewer import FAULTS
from tests.clients.browser.party import SMALL_PHONE, SMALLEST_PHONE
from tests.clients.browser.stage import Stage
from tests.clients.browser.test_replays import READ_AND_DRAW, following_a_link
from tests.clients.test_exports import places_in
from tests.server.games.kenneth.rounds import dealt, exchange
from tests.support.replays import export_of
from tests.support.table import ANN, BOB, CAT, DAN, KENNETH, Table

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="session")]

LOW_PHONE = {"width": 375, "height": 553}
LONGEST_CARDS_FIT = """async (cards) => {
    const { translate } = await import("./static/lib/words.js");
    const longest = cards.map(translate).sort((a, b) => b.length - a.length);
    const buttons = [...document.querySelectorAll(".options button")];
    const words = buttons.map((button) => button.firstChild);
    const shown = words.map(({ data }) => data);
    words.forEach((node, place) => (node.data = longest[place]));
    const fits = buttons.at(-1).getBoundingClientRect().bottom + scrollY <= innerHeight;
    words.forEach((node, place) => (node.data = shown[place]));
    return fits;
}"""
TAKES_TAPS = "(button) => getComputedStyle(button).pointerEvents !== 'none'"
HOLD_ANIMATIONS = """addEventListener("animationstart", ({ target }) => {
    for (const animation of target.getAnimations()) animation.pause();
})"""


def long_round(players, answers, **settings):
    """Everyone is asked in turn, and the answers take turns too."""
    table = dealt(players=players, cue_cards=True, **settings)
    for number in range(answers):
        exchange(table, table.shown.turn % players + 1, answer=number // 2 % 3)
    table.act(ANN, CallOff())
    return table.replay(1)


def dossier(guest, name):
    return guest.page.locator(".dossiers > li", has=guest.page.locator("bdi", has_text=name))


async def test_bots_sit_out_until_the_advice_is_taken_and_one_tap_seats_three(party):
    ann = await party.guest("Ann", viewport=LOW_PHONE)
    await ann.host(party.url, "Kenneth")
    await ann.tap("Add an expert bot")
    advice = ann.page.get_by_text("Bots sit out unless you play with cue cards.")
    await expect(advice).to_be_in_viewport(ratio=1)
    await ann.sees("sitting out")
    await ann.tap("Turn on cue cards")
    await expect(advice).to_be_hidden()
    await expect(ann.main).not_to_contain_text("sitting out")

    await ann.page.goto(party.url)
    await ann.tap("Play three expert bots")
    await expect(ann.page.locator(".options button")).to_have_count(4)
    await expect(ann.page.locator(".dossiers > li", has_text="expert")).to_have_count(3)


@pytest.mark.parametrize("before", [(), (Start(), CallOff())], ids=["lobby", "after-a-round"])
async def test_beside_start_the_host_learns_that_bots_replace_the_deck_and_the_cure(party, before):
    table = Table(KENNETH, 3, cue_cards=True)
    own = tuple(Location(name) for name in ("Shed", "Attic", "Cellar", "Porch", "Yard", "Roof"))
    for command in AddBot("casual"), *before, UseDeck(own):
        table.act(ANN, command)
    stage = Stage(party, table)
    ann = await stage.phone(ANN, viewport=SMALLEST_PHONE)
    warning = ann.page.locator(".start-bar .call")
    await expect(warning).to_contain_text("uses the standard deck. Remove the bots")
    await expect(warning).to_be_in_viewport(ratio=1)
    stage.act(ANN, Remove(DAN))
    await expect(warning).to_have_count(0)


@pytest.mark.parametrize("name", ["Anne-Charlotte Lindqvist", "Wolfeschlegelsteinhausen"])
async def test_a_long_name_shows_whole_in_the_choice_of_whom_to_ask(party, name):
    table = Table(KENNETH, 3, names=("Ann", "Bob", name), cue_cards=True)
    table.act(ANN, Start())
    ann = await Stage(party, table).phone(ANN, viewport=SMALLEST_PHONE)
    await ann.page.get_by_label("Whom to ask").select_option(str(CAT))
    await expect(ann.page.locator(".picker span")).to_have_text(f"Ask {name}")
    assert await ann.page.evaluate(FAULTS, {"inView": [".picker", ".options button"]}) == []


async def test_at_a_full_table_the_review_is_two_taps_from_the_result_with_no_scrolling(party):
    table = dealt(players=10, cue_cards=True)
    exchange(table, BOB)
    table.act(ANN, CallOff())
    bob = await Stage(party, table).phone(BOB, viewport=SMALLEST_PHONE)
    await expect(bob.page.get_by_role("link", name="Replay and review")).to_be_in_viewport(ratio=1)
    await bob.follow("Replay and review")
    await expect(bob.button("Review")).to_be_in_viewport(ratio=1)
    await bob.tap("Review")
    await expect(bob.page.locator(".giveaways")).to_be_in_viewport(ratio=1)


async def test_advice_that_holds_nothing_up_is_the_hosts_and_is_fixed_over_nothing(party):
    table = Table(KENNETH, 9)
    stage = Stage(party, table)
    ann, bob = await stage.phone(ANN), await stage.phone(BOB)
    for commands in [], [Start(), CallOff()]:
        for command in commands:
            stage.act(ANN, command)
        await expect(ann.page.locator(".panel .call")).to_contain_text("With this many players")
        await expect(ann.page.locator(".start-bar .call")).to_have_count(0)
        await bob.sees("Waiting for Ann to start.")
        await expect(bob.main).not_to_contain_text("With this many players")
    await ann.tap("Play with two")
    for player in range(4, 10):
        stage.act(player, Leave())
    await expect(bob.page.locator(".panel .call")).to_contain_text("it takes 6 players")


async def test_one_tap_asks_and_one_answers_and_the_evidence_stays_to_the_reveal(party):
    table = dealt(cue_cards=True, questions="typed")
    stage, cards = Stage(party, table), table.view(ANN).setup.cue_cards
    ann = await stage.phone(ANN, viewport=LOW_PHONE)
    options, whom = ann.page.locator(".options button"), ann.page.get_by_label("Whom to ask")
    offer = table.shown.offer
    await expect(options).to_have_text([cards[card].question.text for card in offer])
    await expect(ann.page.locator(".floor input")).to_have_count(0)
    await options.nth(2).click()
    await ann.sees("Bob is answering.")
    assert table.shown.cues == (Cue(ANN, BOB, offer[2]),)

    stage.act(BOB, AnswerCue(1))
    exchange(table, CAT)
    stage.act(CAT, AskCue(ANN, table.shown.offer[0]))
    await expect(options).to_have_count(3)
    await options.nth(2).click()
    await expect(whom).to_have_value(str(DAN))  # Who has yet to answer.
    assert table.shown.cues[-1].answer == 2
    await whom.select_option(label="Ask Bob")
    await options.first.click()
    await ann.sees("Bob is answering.")

    said = cards[offer[2]].answers[1].text
    await expect(dossier(ann, "Bob").locator(".exchange strong")).to_have_text([said])
    stage.act(DAN, Accuse(BOB))
    await expect(ann.page.locator(".case").get_by_text(said)).to_be_in_viewport(ratio=1)
    await expect(ann.page.locator(".case .tally")).to_have_text("Dan ✓ accuser")
    stage.act(ANN, CallOff())
    await expect(ann.page.get_by_role("link", name="Replay and review")).to_be_visible()
    await expect(dossier(ann, "Bob")).to_contain_text(said)


async def test_a_shared_phone_fits_the_longest_cards_and_new_ones_ignore_a_late_tap(party):
    table = dealt(cue_cards=True)
    stage, cards = Stage(party, table), table.view(ANN).setup.cue_cards
    phone = await stage.phone(ANN, BOB, viewport=LOW_PHONE, locale="de", animated=True)
    options = phone.page.locator(".options button")
    questions = [{"text": card.question.text, "builtin": True} for card in cards]
    answers = [{"text": each.text, "builtin": True} for card in cards for each in card.answers]
    await expect(options).to_have_count(4)
    assert await phone.page.evaluate(LONGEST_CARDS_FIT, questions)
    await expect(phone.page.locator(".cross")).to_have_count(0)

    await options.first.click(trial=True)
    await phone.page.evaluate(HOLD_ANIMATIONS)
    await options.first.click()
    await expect(options).to_have_count(3)
    assert not await options.first.evaluate(TAKES_TAPS)
    assert await phone.page.evaluate(LONGEST_CARDS_FIT, answers)
    await options.first.press("Enter")
    await expect(options).to_have_count(4)
    assert not await options.first.evaluate(TAKES_TAPS)
    assert table.shown.cues[0].answer == 0


async def test_the_review_names_both_giveaways_and_plots_each_of_twenty_players(party):
    replay = long_round(20, 45)
    review = replace(replay.summary.review, gave_place_away=44, gave_kenneth_away=2)
    replay = replace(replay, summary=replace(replay.summary, review=review))
    guest = await following_a_link(party, replay, viewport=SMALL_PHONE)
    giveaways = guest.page.locator(".giveaways > div")
    for row, place in enumerate([review.gave_place_away, review.gave_kenneth_away]):
        await expect(giveaways.nth(row)).to_contain_text(review.answers[place].answer.text)
        await expect(giveaways.nth(row)).to_contain_text(f"Answer {place + 1} took")
    await expect(guest.page.locator(".multiples svg")).to_have_count(20)
    suspicion = review.answers[-1].after.suspicion["Dan"]
    await expect(guest.page.locator(".guilty figcaption")).to_have_text(
        f"Dan ★ Kenneth {suspicion:.0%}"
    )
    await expect(guest.page.locator(".review tbody tr")).to_have_count(45)
    expected = [f"Odd here. Likelier: {a.expected.text}" for a in review.answers if a.expected]
    assert expected
    await expect(guest.page.locator(".review .odd")).to_have_text(expected)
    assert await guest.fits_the_screen()


async def test_no_edit_to_a_cue_a_card_or_a_review_breaks_the_page(party):
    replay = long_round(6, 2, kenneth=(CAT, DAN), kenneths=2)
    guest = await following_a_link(party, replay)
    await expect(guest.page.locator(".cued, .findings")).to_have_count(2)
    line = json.loads(export_of(replay))
    line["frames"] = [line["frames"][3], line["frames"][-1]]
    asked, over = (frame["table"] for frame in line["frames"])
    line["setup"]["cue_cards"][2:] = []
    line["setup"]["locations"][2:] = []
    for table in asked, over:
        for place, cue in enumerate(table["cues"]):
            cue["card"] = place
    line["summary"]["review"]["answers"][1:] = []
    line["summary"]["review"] |= {"gave_place_away": 0, "gave_kenneth_away": 0}
    assert await guest.page.evaluate(READ_AND_DRAW, [json.dumps(line)]) == 1

    lines = []
    for part in asked, over, line["setup"]["cue_cards"], line["summary"]:
        for holder, key in list(places_in(part)):
            kept = holder[key]
            for holder[key] in None, 7, {"toString": 1}:
                lines.append(json.dumps(line))
            holder[key] = kept
    assert 0 < await guest.page.evaluate(READ_AND_DRAW, lines) < len(lines)
