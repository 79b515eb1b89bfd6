"""A group's own deck, house rules and languages."""

import json
from importlib.resources import files

import pytest
from playwright.async_api import expect

from gamenight.clients.api import Api
from gamenight.schemas.deck_csv import deck_csv
from gamenight.schemas.decks import Location
from gamenight.server.games.kenneth.decks.builtin import STANDARD_DECK
from gamenight.server.games.kenneth.decks.reading import read_deck
from tests.clients.browser.extra import Extra
from tests.clients.decks.samples import AWKWARD, TWO_READINGS

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="session")]


def catalogue(language, name):
    path = files("gamenight.clients") / "messages" / language / f"{name}.json"
    return json.loads(path.read_text(encoding="utf-8"))


async def open_editor(host):
    await host.page.get_by_role("button", name="Deck:").click()


def box(host):
    return host.dialog.get_by_label("Your own locations")


async def paste(host, text):
    await box(host).fill(text)
    await host.tap("Add to the deck")
    await expect(box(host)).to_have_value("")


async def expect_rows(host, *names):
    await expect(host.dialog.locator(".deck bdi")).to_have_text(list(names))


async def downloaded(host):
    async with host.page.expect_download() as download:
        await host.tap("Download the deck")
    return (await (await download.value).path()).read_bytes()


async def open_file(host, content):
    file = {"name": "places.txt", "mimeType": "text/plain", "buffer": content}
    await host.dialog.get_by_label("Open a file").set_input_files(file)


async def deck_of(party, host):
    return (await Api(party.url).room_deck(host.code)).locations


async def test_all_the_terms_are_fetched_only_once(party):
    [ann] = await party.table("Kenneth", "Ann")
    requested = []
    ann.page.on("request", lambda request: requested.append(request.url))
    for _ in range(2):
        await open_editor(ann)
        await ann.tap("Close")
    assert requested.count(f"{party.url}/terms/en.json") == 1


async def test_a_deck_is_pasted_corrected_interrupted_played_and_used_in_a_new_room(party):
    ann, *_ = await party.table("Kenneth", "Ann", Extra("Bob"), Extra("Cy"))
    await open_editor(ann)
    await paste(ann, "Our places:\n• Atic: Bat\n• Shed\n• <img onerror=a()>")
    await expect(ann.dialog).to_contain_text("Line 1: Skipped “Our places")
    await ann.tap("Keep only these", "Correct Atic")
    await ann.dialog.get_by_label("Location", exact=True).fill("Attic")
    await ann.tap("Done", "Correct Shed")
    await expect(ann.button("Done")).to_be_in_viewport()
    await ann.dialog.get_by_label("Roles, with commas").press_sequentially("Fox, Owl,")
    await box(ann).fill("Roof: Ca")

    link = ann.link
    await ann.page.close()
    ann = await party.guest("Ann", beside=ann)
    await ann.page.goto(link)
    await ann.tap(f"Return to {ann.code} as Ann")
    await open_editor(ann)
    await expect(ann.dialog.get_by_label("Roles, with commas")).to_have_value("Fox, Owl,")
    await expect(box(ann)).to_have_value("Roof: Ca")
    await paste(ann, "Roof: Cat")
    await ann.tap("Use this deck")
    await expect(ann.dialog).to_be_hidden()
    await ann.tap("Settings")
    await ann.dialog.get_by_label("Classic").check()
    await expect(ann.dialog).to_contain_text("everyone gets a last accusation")
    await ann.dialog.get_by_label("odd one out").fill("Mabel")
    await ann.tap("Save", "Start the round")
    listed = ann.page.locator(".locations li")
    await expect(listed).to_have_count(4)
    assert "<img onerror=a()>" in await listed.all_inner_texts()
    await ann.tap("Rules")
    await expect(ann.dialog).to_contain_text("Mabel cannot guess then")
    deck = await deck_of(party, ann)
    assert deck[:2] == (Location("Attic", ("Bat",)), Location("Shed", ("Fox", "Owl")))

    await ann.host(party.url, "Kenneth")
    assert ann.link != link
    await open_editor(ann)
    await ann.dialog.get_by_role("button", name="Only this: Attic, Shed").click()
    await ann.tap("Use this deck")
    await ann.sees("Deck: 4 locations")
    assert await deck_of(party, ann) == deck


async def test_only_this_gives_exactly_the_ready_made_deck_despite_an_own_namesake(party):
    [ann] = await party.table("Kenneth", "Ann")
    await open_editor(ann)
    await paste(ann, f"{STANDARD_DECK.locations[0].name}: landlord, quizmaster")
    await ann.dialog.get_by_text("Ready-made decks").click()
    await ann.dialog.get_by_role("button", name="Only this").first.click()
    assert read_deck(await downloaded(ann)).locations == STANDARD_DECK.locations


async def test_the_download_is_what_is_on_screen_and_reads_back_the_same(party):
    [ann] = await party.table("Kenneth", "Ann")
    await open_editor(ann)
    await open_file(ann, deck_csv(AWKWARD))
    await ann.tap("Correct =1+1")
    await ann.dialog.get_by_label("Location", exact=True).fill("=2+2")
    first, second, *rest = STANDARD_DECK.locations
    await ann.dialog.get_by_role("checkbox", name=first.name).first.uncheck()
    await ann.tap("Done", f"Correct {second.name}")
    for name in ("Changed", second.name):
        await ann.dialog.get_by_label("Location", exact=True).fill(name)
    await box(ann).fill("Roof\nShed")
    own = (Location("=2+2", AWKWARD[0].roles), *AWKWARD[1:], Location("Roof"), Location("Shed"))
    shown = (*own, second, *rest)
    file = await downloaded(ann)
    assert file == deck_csv(shown)
    assert read_deck(file).locations == shown
    await ann.tap("Use this deck")
    await ann.sees("Deck: 45 locations")
    assert await deck_of(party, ann) == shown


async def test_adding_a_list_again_or_another_reading_of_one_undoes_no_correction(party):
    [ann] = await party.table("Kenneth", "Ann")
    await open_editor(ann)
    await paste(ann, "Atic\nShed\nRoof: Cat")
    await ann.tap("Keep only these", "Correct Atic")
    await ann.dialog.get_by_label("Location", exact=True).fill("Attic")
    await ann.dialog.get_by_role("checkbox", name="Shed").uncheck()
    await paste(ann, "Atic\nShed\nRoof: Owl\nPier")
    told = ["Added Pier.", "Given new roles: Roof", "Already in the deck: Attic"]
    await expect(ann.dialog.locator("strong")).to_have_text([*told, "Still left out: Shed"])
    await expect(ann.dialog).to_contain_text("Roof Cat, Owl")

    own = ("Attic", "Shed", "Roof", "Pier")
    await paste(ann, TWO_READINGS)
    await expect_rows(ann, *own, "Town", "Country")
    await ann.tap("Read the headings as groups")
    await expect_rows(ann, *own, "Forge", "Mint", "Byre", "Tarn")
    await ann.tap("Undo")
    await expect(ann.dialog).to_contain_text("Chosen: 3 of 4")


async def test_escape_back_and_refusals_lose_nothing_and_discarding_asks_first(party):
    [ann] = await party.table("Kenneth", "Ann")
    await open_editor(ann)
    await open_file(ann, "Café;Barista;Poet\r\nSauna;Stoker;Swimmer\r\n".encode("utf-16"))
    await ann.tap("Keep only these", "New location")
    await ann.page.keyboard.type("café")
    await ann.tap("Use this deck")
    await expect(ann.problem).to_contain_text("duplicate")
    await box(ann).fill("x" * 61)
    await ann.tap("Remove", "Remove", "Add to the deck")
    await expect(ann.problem).to_contain_text("60 characters")
    await expect(ann.problem).to_be_in_viewport()
    party.excuse("status of 4")

    await ann.page.keyboard.press("Escape")
    await ann.page.wait_for_function("() => !history.state?.dialogs")
    await ann.page.go_back()
    await ann.page.go_forward()
    await ann.sees("Deck: 40 locations")
    await open_editor(ann)
    await ann.tap("Discard changes", "Cancel")
    await expect_rows(ann, "Café", "Sauna")
    await expect(box(ann)).to_have_value("x" * 61)
    await ann.tap("Discard changes", "Discard changes")
    await expect(ann.dialog).to_contain_text("Chosen: 40 of 40")
    await expect(box(ann)).to_have_value("")


async def test_the_editor_says_when_the_browser_cannot_keep_the_draft(party):
    [ann] = await party.table("Kenneth", "Ann")
    await open_editor(ann)
    await ann.page.evaluate("() => { Storage.prototype.setItem = () => { throw Error(); }; }")
    await paste(ann, "Attic")
    warning = ann.dialog.get_by_text("cannot save your changes")
    await expect(warning).to_be_in_viewport()
    await expect(ann.dialog).not_to_contain_text("keeps your changes")

    await ann.page.evaluate("() => { Storage.prototype.setItem = () => {}; }")
    await paste(ann, "Shed")
    await expect(warning).to_be_hidden()
    await expect(ann.dialog).to_contain_text("Chosen: 42 of 42")


async def test_each_player_reads_the_same_locations_in_their_own_language(party):
    [ann] = await party.table("Kenneth", "Ann")
    phones = {"sv": await party.guest("Bo", locale="sv-FI")}
    phones["es"] = await party.guest("Paz", locale="es-MX")
    await ann.sees("Waiting for 2 more players.")
    await phones["sv"].join(ann.link)
    await ann.sees("Waiting for 1 more player.")
    await phones["es"].join(ann.link)
    await ann.tap("Start the round")
    await ann.sees("Locations")
    english = await ann.page.locator(".locations li").all_inner_texts()

    await ann.tap("Menu")
    await ann.dialog.get_by_label("Language").select_option("de")
    await expect(ann.page.locator("html")).to_have_attribute("lang", "de")
    await ann.page.reload()
    for language, guest in {**phones, "de": ann}.items():
        terms = catalogue(language, "terms")
        await expect(guest.page.locator(".locations li")).to_have_text([terms[e] for e in english])
        await guest.sees(catalogue(language, "kenneth")["kenneth.card"])


async def test_two_tabs_share_one_draft_and_removing_a_row_asks_first(party):
    [ann] = await party.table("Kenneth", "Ann")
    other = await party.guest("Ann", beside=ann)
    await other.page.goto(ann.link)
    await other.tap(f"Return to {ann.code} as Ann")
    for tab in ann, other:
        await open_editor(tab)
    await paste(other, "Attic\nShed\nRoof")
    await ann.tap("Keep only these", "Correct Shed")
    await ann.dialog.locator(".deck").get_by_role("button", name="Remove").click()
    await ann.page.locator(".verdict").get_by_role("button", name="Remove").click()
    await expect_rows(other, "Attic", "Roof")
