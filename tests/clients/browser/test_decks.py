"""A group's own deck, house rules and languages."""

import json
from importlib.resources import files

import pytest
from playwright.async_api import expect

from tests.clients.browser.extra import Extra
from tests.clients.browser.tour import OUR_PLACES

pytestmark = pytest.mark.asyncio(loop_scope="session")


def catalogue(language, name):
    path = files("gamenight.clients") / "messages" / language / f"{name}.json"
    return json.loads(path.read_text(encoding="utf-8"))


async def open_editor(host):
    await host.page.get_by_role("button", name="Deck:").click()


async def test_a_pasted_list_is_corrected_combined_trimmed_played_and_downloaded(party):
    ann, bob, _ = await party.table("Kenneth", "Ann", "Bob", Extra("Cy"))
    await open_editor(ann)
    await ann.dialog.get_by_label("Your own locations").fill(f"{OUR_PLACES}• <img onerror=a()>")
    await ann.tap("Check the list")
    await expect(ann.dialog).to_contain_text("Understood 4 locations.")
    await expect(ann.dialog).to_contain_text("Line 1: Skipped “Our places”")
    await ann.tap("Correct The night bus")
    await ann.dialog.get_by_label("Location", exact=True).fill("The last tram")
    await ann.dialog.get_by_label("Roles, one a line").press_sequentially("Driver\nFox")
    await ann.dialog.get_by_role("checkbox", name="Granny").uncheck()
    await ann.dialog.get_by_label("Far-fetched").check()
    await expect(ann.dialog).to_contain_text("Chosen: 27 of 28")
    await ann.tap("Use this deck")
    await bob.sees("27 locations")

    await open_editor(ann)
    await ann.dialog.locator("fieldset input").first.uncheck()
    await expect(ann.dialog).to_contain_text("This replaces the room’s own deck.")
    async with ann.page.expect_download() as download:
        await ann.follow("Download the deck")
    saved = (await (await download.value).path()).read_text(encoding="utf-8-sig")
    assert "The last tram,Driver,Fox" in saved.replace('"', "")
    await ann.tap("Close")
    await ann.tap("Settings")
    await ann.dialog.get_by_label("Classic").check()
    await expect(ann.dialog).to_contain_text("everyone gets a last accusation")
    await ann.dialog.get_by_label("odd one out").fill("Mabel")
    await ann.tap("Save")
    await ann.tap("Start the round")
    listed = bob.page.locator(".locations li")
    await expect(listed).to_have_count(27)
    assert {"The last tram", "<img onerror=a()>"} < set(await listed.all_inner_texts())
    await bob.tap("Rules")
    await expect(bob.dialog).to_contain_text("Mabel cannot guess then")


async def test_a_refused_deck_says_why_and_loses_nothing(party):
    [ann] = await party.table("Kenneth", "Ann")
    await open_editor(ann)
    pasted = ann.dialog.get_by_label("Your own locations").first
    await pasted.fill("Only one place")
    await ann.tap("Check the list")
    await expect(ann.problem).to_contain_text("at least 2 locations")
    await expect(ann.problem).to_be_in_viewport()
    await expect(pasted).to_have_value("Only one place")
    party.excuse("status of 4")

    sheet = "Café;Barista;Poet\r\nSauna;Stoker;Swimmer\r\n".encode("utf-16")
    upload = {"name": "places.txt", "mimeType": "text/plain", "buffer": sheet}
    await ann.dialog.get_by_label("Open a file").set_input_files(upload)
    await expect(ann.dialog.locator(".deck bdi")).to_have_text(["Café", "Sauna"])
    await ann.tap("Correct Sauna")
    await ann.dialog.get_by_label("Location", exact=True).fill("café")
    await ann.tap("Use this deck")
    await expect(ann.problem).to_contain_text("duplicate")
    await ann.sees("Deck: 40 locations")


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
