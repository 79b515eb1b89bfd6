"""The spectator's screen on a television, and the notice for a browser that is too old."""

import re

import pytest
from msgspec.structs import replace
from playwright.async_api import expect

from gamenight.clients.languages import languages
from gamenight.schemas.base import Term
from gamenight.schemas.decks import MAX_LOCATIONS
from gamenight.schemas.room import Player
from gamenight.schemas.shut_the_box import BoxTotal
from tests.clients.browser import play
from tests.clients.browser.extra import Extra
from tests.clients.browser.layout.television import LEAST_TYPE, SIZES, Television
from tests.clients.browser.layout.viewer import FAULTS
from tests.clients.browser.party import PHONE, TELEVISION
from tests.clients.browser.programme import (
    LONG_NAMES,
    LONG_PLACE,
    MINUTE,
    NOW,
    PLACES,
    SHORT_NAMES,
    Programme,
)

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="session")]


async def test_all_hints_show_and_a_deck_shows_whole_or_only_as_a_number(party):
    television = await Television.switch_on(party)
    programme = Programme(television.code, LONG_NAMES, extreme=True)
    await television.show(programme.box_turn(hints=True), ".box-hints")
    assert len(await television.texts(".box-hints tbody tr")) == 15

    await television.show(programme.questions(typed=True), ".places")
    assert await television.texts(".places li") == [place.text for place in PLACES]
    places = tuple(Term(LONG_PLACE.format(number)) for number in range(MAX_LOCATIONS))
    for typed, selector in [(False, ":only-child"), (True, ":nth-child(2)")]:
        view = programme.questions(typed=typed, places=places)
        await television.show(view, f".places[data-shed]{selector}")
        assert await television.texts(".places :is(h2, li, p)") == [
            "500 locations",
            "The whole list is on your phone.",
        ]
        assert await television.faults() == []


async def test_answers_show_by_player_then_the_suspects_and_at_last_both_kenneths(party):
    television = await Television.switch_on(party)
    programme = Programme(television.code, SHORT_NAMES[:6])
    await television.show(programme.cue_cards(), ".hearing")
    assert await television.texts(".witness bdi") == SHORT_NAMES[:6]
    assert len(await television.texts(".exchange")) == 12
    await television.show(programme.cue_vote(), ".tile.refused")
    assert await television.texts(".exchange .number") == ["6", "12"]
    await television.show(programme.cue_reveal(), ".unmasking")
    assert await television.texts(".turned:first-child strong") == SHORT_NAMES[:2]
    assert await television.texts(".bluffs bdi") == SHORT_NAMES[:2]


async def test_the_leader_heads_the_totals_and_only_those_who_left_lose_their_rows(party):
    television = await Television.switch_on(party)
    programme = Programme(television.code, LONG_NAMES, extreme=True)
    view = programme.box_result(ago=MINUTE)
    departed = tuple(Player(id_, f"Guest {id_}") for id_ in range(21, 41))
    theirs = tuple(BoxTotal(guest.id, 99 if guest.id == 40 else 5, 0, 0) for guest in departed)
    lobby = replace(view.room.lobby, totals=view.room.lobby.totals + theirs)
    room = replace(view.room, lobby=lobby, departed=departed)

    await television.show(replace(view, room=room), ".totals")

    leader, *rest = await television.texts(".totals bdi")
    assert leader == "Guest 40"
    assert [name for name in rest if name in LONG_NAMES] == LONG_NAMES[::-1]
    assert await television.texts(".totals p") == [
        "More who have left are in the history.",
        "Pot: 2 chips",
    ]
    assert await television.faults() == []


async def test_a_result_has_the_stage_and_then_the_tables_or_the_podium_follow(party):
    television = await Television.switch_on(party)
    page = television.page
    programme = Programme(television.code, SHORT_NAMES)
    await page.clock.install(time=0)
    await page.clock.pause_at(60)
    await television.show(programme.reveal(), ".unmasking")
    await expect(page.locator(".ranking")).to_have_count(0)
    await page.clock.run_for(5000)
    await expect(page.locator(".unmasking, .tonight, .totals")).to_have_count(3)

    view = programme.box_result()
    deciding = replace(view, room=replace(view.room, evening=programme.evening(over=True)))
    await television.show(deciding, ".shut")
    await expect(page.locator(".podium")).to_have_count(0)
    await page.clock.run_for(8000)
    await television.guest.sees("Ann wins the evening!")
    await expect(page.locator(".confetti")).to_be_hidden()
    await page.emulate_media(reduced_motion="no-preference")
    await expect(page.locator(".confetti")).to_be_visible()

    await television.show(replace(deciding, now=NOW + 7 * 24 * 60 * MINUTE), ".invite-large")


async def test_twenty_who_share_first_place_all_stand_on_the_podium(party):
    television = await Television.switch_on(party)
    programme = Programme(television.code, LONG_NAMES, extreme=True)
    view = programme.closing()
    evening = view.room.evening
    standings = tuple(replace(each, place=1, wins=1) for each in evening.standings)
    evening = replace(evening, standings=standings, winners=programme.ids)
    await television.show(replace(view, room=replace(view.room, evening=evening)), ".awards")
    assert await television.texts(".place-1 bdi") == LONG_NAMES
    assert await television.faults() == []


async def test_a_live_round_shrinks_the_code_and_keeps_its_secrets_until_the_reveal(party):
    players = await party.table("Kenneth", *map(Extra, ["Ann", "Bob", "Cy"]))
    ann = players[0]
    television = await party.spectator(ann)
    page = television.page
    large = await page.locator(".qr").bounding_box()
    await ann.does("set-title", text="<b>Friday</b>")
    await ann.does("start")
    await television.sees("<b>Friday</b> · Kenneth · Round 1")
    assert (await page.locator(".qr").bounding_box())["width"] < large["width"] / 2
    await ann.does("lock", locked=True)
    await expect(page.locator(".qr")).to_have_count(0)

    kenneth, [accuser, voter], location = await play.unmask(players)
    await accuser.accuse(kenneth)
    await expect(page.locator(".awaited bdi")).to_have_text(voter.name)
    assert location not in await television.main.text_content()
    await voter.vote("no")
    await television.sees(f"{voter.name} votes no.")
    await voter.accuse(kenneth)
    await accuser.vote("yes")
    await expect(page.locator(".turned strong")).to_have_text([kenneth.name, location])


async def test_a_television_left_on_a_replay_returns_when_a_round_begins(party):
    ann, _ = await party.table("Shut the Box", Extra("Ann"), Extra("Bob"))
    await ann.does("start")
    await ann.does("call-off")
    television = await party.spectator(ann)
    await television.page.goto(f"{ann.link}#round-1")
    await expect(television.page.get_by_label("Position in the round")).to_be_visible()
    await ann.does("start")
    await expect(television.page.locator(".tv[data-phase=playing]")).to_be_visible()


async def test_the_history_and_a_replay_are_as_legible_on_a_television_as_the_room(party):
    players = await party.table("Kenneth", *map(Extra, ["Ann", "Bob", "Cy"]))
    ann = players[0]
    await ann.does("start")
    kenneth, [accuser, voter], _ = await play.unmask(players)
    await accuser.accuse(kenneth)
    await voter.vote("yes")
    page = (await party.spectator(ann, SIZES["1920x1080"])).page
    for address, shows in {"history": ".evening", "round-1": ".suspects"}.items():
        await page.goto(f"{ann.link}#{address}")
        await page.locator(shows).wait_for()
        faults = await page.evaluate(FAULTS, {"leastType": LEAST_TYPE})
        assert [fault for fault in faults if not re.search("page scrolls|off the", fault)] == []


async def test_beside_typed_talk_a_short_list_of_locations_has_the_whole_width(party):
    television = await Television.switch_on(party)
    view = Programme(television.code, SHORT_NAMES).questions(typed=True, places=PLACES[:6])
    await television.show(view, ".places")
    places = await television.page.locator(".places li").all()
    assert len({(await place.bounding_box())["x"] for place in places}) == 1
    assert await television.faults() == []


async def test_a_long_name_on_the_table_makes_the_type_smaller_and_stays_whole(party):
    television = await Television.switch_on(party)
    # The second long name sits at the side, where it narrows the table.
    names = ["Wolfeschlegelsteinhausen", "Ann", "Wolfeschlegelsteinhauser", *"BCDEFGH"]
    await television.show(Programme(television.code, names).vote(), ".charge")
    # With no names to excuse, any broken word is a fault.
    assert await television.faults(names=[]) == []


async def test_a_spectator_has_the_header_and_on_a_phone_the_room_that_scrolls(party):
    [ann] = await party.table("Shut the Box", Extra("Ann"))
    spectator = await party.spectator(ann, PHONE)
    await spectator.in_room()
    fetched = await spectator.page.evaluate("performance.getEntries().map(({ name }) => name)")
    assert not [name for name in fetched if "television" in name]

    await spectator.page.set_viewport_size(TELEVISION)
    await ann.does("say", text="Hello")
    await expect(spectator.page.locator(".tv .conversation")).to_have_text("Ann: Hello")
    await expect(spectator.page.locator(".bubble")).to_have_text("")
    await spectator.tap("Rules", "Close")
    await spectator.page.locator(".bubble").click()
    await expect(spectator.dialog).to_contain_text("Ann: Hello")
    await spectator.tap("Close", "Menu")
    await spectator.follow("Take a seat")
    await spectator.sees("You are invited")


@pytest.mark.parametrize(
    "ageing",
    [
        "delete HTMLScriptElement.prototype.noModule",
        "delete Object.hasOwn",
        "CSS.supports = (condition) => !condition.includes(':has')",
        None,
    ],
    ids=["modules", "library", "styles", "syntax"],
)
async def test_a_browser_that_is_too_old_is_told_so_in_every_language(party, ageing):
    page = (await party.guest(viewport=TELEVISION)).page
    if ageing:
        await page.add_init_script(ageing)
    else:
        script = {"body": "const from = the future;", "content_type": "text/javascript"}
        await page.route("**/main.js", lambda route: route.fulfill(**script))

    await page.goto(f"{party.url}/BCDFG#watch", wait_until="commit")

    await expect(page.locator("div[lang=en]")).to_contain_text(re.compile("too old.*cast", re.S))
    for language in languages():
        await expect(page.locator(f"div[lang={language}]")).to_contain_text("HDMI")
    await page.wait_for_load_state()
    assert await page.evaluate(FAULTS, {"leastType": LEAST_TYPE}) == []
    party.excuse("Unexpected identifier|hasOwn")


async def test_a_script_that_does_not_arrive_is_not_blamed_on_the_browser(party):
    page = (await party.guest()).page
    await page.route("**/main.js", lambda route: route.abort())
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    await page.goto(f"{party.url}/")
    assert not [url for url in requests if url.endswith("old-browser.html")]
    await party.close()
    party.excuse("ERR_FAILED")
