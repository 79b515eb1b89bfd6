import asyncio
import itertools

import pytest
from playwright.async_api import expect

from gamenight.schemas.room import Start
from tests.clients.browser import play
from tests.clients.browser.stage import Stage
from tests.support.table import ANN, BOB, BOX, Table

pytestmark = pytest.mark.asyncio(loop_scope="session")

IS_UNCOVERED = """(part) => {
    const { x, y, height } = part.getBoundingClientRect();
    return part.contains(document.elementFromPoint(x + 20, y + height / 2));
}"""


async def rolled(guest):
    dice = guest.page.locator(".dice .die")
    await expect(dice).to_have_count(2)
    return await dice.evaluate_all("dice => dice.map((die) => die.childElementCount)")


async def test_only_levers_that_can_be_part_of_the_roll_can_be_tapped(party):
    [ann] = await party.table("Shut the Box", "Ann")
    await ann.configure("Hints")
    await ann.tap("Start the round", "Roll two dice")
    total = sum(await rolled(ann))
    sets = [s for n in range(1, 5) for s in itertools.combinations(range(1, 10), n)]
    moves = [levers for levers in sets if sum(levers) == total]
    usable = sorted({lever for move in moves for lever in move})

    assert await ann.page.locator(play.FREE_LEVER).all_inner_texts() == list(map(str, usable))
    await expect(ann.page.locator(".lever.unusable")).to_have_count(9 - len(usable))
    await expect(ann.button("Close levers")).to_be_disabled()
    await expect(ann.page.locator(".hints tbody tr")).to_have_count(len(moves))
    await ann.page.locator(".hints .marked button").first.click()
    await ann.sees(f"{total} of {total}")
    await expect(ann.page.locator(play.READY)).to_contain_text("Close")


async def test_your_turn_shows_your_own_full_box_and_the_last_roll_in_its_tray(party):
    table = Table(BOX, players=2)
    table.act(ANN, Start())
    while table.shown.player == ANN:
        table.act(ANN, table.actions(ANN)[0])
    last = table.shown.last
    assert 0 < len(last.open) < 9
    stage = Stage(party, table)
    ann, bob = await stage.phone(ANN), await stage.phone(BOB)
    left_open = list(map(str, last.open))

    await expect(ann.page.locator(".lever:not(.closed)")).to_have_text(left_open)
    await expect(bob.page.locator(".lever:not(.closed)")).to_have_count(9)
    await expect(bob.page.locator(".last-roll span:not(.closed)")).to_have_text(left_open)
    faces = bob.page.locator(".last-roll .die")
    assert await faces.evaluate_all("all => all.map((die) => die.childElementCount)") == [
        *last.dice
    ]
    await bob.tap("Roll two dice")
    await expect(bob.page.locator(".last-roll")).to_have_count(0)


async def test_hints_show_only_with_a_choice_and_keep_their_headings_when_scrolled(party):
    table = Table(BOX, players=6, hints=True, levers=12)
    table.act(ANN, Start())
    stage = Stage(party, table)
    ann = await stage.phone(ANN, viewport={"width": 320, "height": 568})
    await ann.tap("Roll two dice")
    headings, last = ann.page.locator(".hints thead"), ann.page.locator(".hints button").last
    await last.evaluate("button => button.scrollIntoView()")
    await expect(last).to_be_in_viewport(ratio=1)
    assert await headings.evaluate(IS_UNCOVERED)
    bench, row = await ann.page.locator(".bench").bounding_box(), await headings.bounding_box()
    assert row["y"] == pytest.approx(bench["y"] + bench["height"], abs=1)

    stage.act(ANN, table.actions(ANN)[0])
    await expect(ann.button("Roll two dice")).to_be_visible()
    await expect(headings).to_have_count(0)


async def test_a_round_can_be_played_by_keyboard_alone(party):
    ann = await party.guest()
    keys = ann.page.keyboard

    async def tab_to(selector):
        await ann.page.locator(selector).first.wait_for()
        for _ in range(40):
            if await ann.page.locator(f"{selector}:focus").count():
                return
            await keys.press("Tab")
        pytest.fail(f"Tab never reaches {selector}")

    await ann.page.goto(party.url)
    await tab_to("[name=name]")
    await keys.type("Ann\n")
    for selector in [".start-bar button", play.READY]:
        await tab_to(selector)
        await keys.press("Enter")
    await rolled(ann)
    await expect(ann.button("Close levers")).to_be_focused()
    while await ann.page.locator(play.FREE_LEVER).count():
        await tab_to(play.FREE_LEVER)
        await keys.press("Space")
    await tab_to(play.READY)
    await keys.press("Enter")
    await expect(ann.button("Roll two dice")).to_be_focused()
    await expect(ann.page.locator("[aria-live][aria-atomic]")).to_contain_text("Your turn")


async def test_tapping_twice_or_in_two_tabs_gives_one_deal_and_one_roll(party):
    [ann] = await party.table("Shut the Box", await party.guest("Ann", animated=True))
    twin = await party.guest(beside=ann, animated=True)
    await twin.page.goto(ann.link)
    await twin.tap(f"Return to {ann.code} as Ann")
    await ann.button("Start the round").dblclick()
    buttons = [await tab.button("Roll two dice").element_handle() for tab in (ann, twin)]
    await asyncio.gather(*(button.evaluate("b => { b.click(); b.click() }") for button in buttons))

    assert await rolled(ann) == await rolled(twin)
    await ann.tap("Menu", "Call off the round", "Call off the round")
    await ann.sees("called off")
    export = await ann.page.request.get(f"{party.url}/api/rooms/{ann.code}/export")
    [only_round] = (await export.text()).splitlines()
    assert only_round.count('"box.rolled"') == 1


@pytest.mark.slow
async def test_someone_alone_plays_a_bot_in_one_tap_and_learns_their_costliest_move(party):
    ann = await party.guest("Ann")
    await ann.page.goto(party.url)
    await ann.give_name()
    await ann.tap("Play an expert bot")
    await ann.sees("expert bot")
    await play.take_turn(ann, badly=True)
    await ann.page.locator(play.ROUND_OVER).click()

    replay = await ann.page.request.get(f"{party.url}/api/rooms/{ann.code}/rounds/1")
    review = (await replay.json())["summary"]["turns"][0]["review"]
    mistakes = [decision for decision in review["decisions"] if decision["mistake"]]
    lesson = ann.page.locator(".lesson")
    if worst := max(mistakes, key=lambda decision: decision["cost"], default=None):
        await expect(lesson).to_contain_text(f"Costliest moveMove {worst['move']}")
        await expect(lesson).to_be_in_viewport()
    else:
        await expect(lesson).to_contain_text("No mistakes.")
    plotted = ann.page.locator(".plot").first.locator("circle, .mistake")
    await expect(plotted).to_have_count(len(review["odds"]))


async def test_on_a_phone_that_lies_on_its_side_a_whole_turn_is_in_view(party):
    table = Table(BOX, players=2)
    table.act(ANN, Start())
    ann = await Stage(party, table).phone(ANN, viewport={"width": 844, "height": 340})
    for part in (".headline", ".rail", ".tray", ".moves"):
        await expect(ann.page.locator(part)).to_be_in_viewport(ratio=1)
    await expect(ann.dock).to_have_count(0)
