"""Dialogs, the browser's Back button, and the forms of settings."""

import pytest
from playwright.async_api import expect

from tests.clients.browser.extra import Extra

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def has_dialogs(guest, count):
    """Both on the screen and in the history."""
    await expect(guest.page.locator("dialog")).to_have_count(count)
    await guest.page.wait_for_function("(n) => (history.state?.dialogs ?? 0) === n", arg=count)


async def entries_behind(guest):
    return await guest.page.evaluate("navigation.currentEntry.index")


async def test_back_closes_dialogs_one_by_one_and_no_other_way_out_leaves_an_entry(party):
    [ann] = await party.table("Kenneth", "Ann")
    page, behind = ann.page, await entries_behind(ann)
    await ann.scroll_to_the_foot()
    await ann.tap("Menu", "Leave the room")
    scrolled = await page.evaluate("scrollY")
    await page.go_back()
    await has_dialogs(ann, 1)
    await expect(ann.button("Leave the room")).to_be_focused()
    await page.go_back()
    await has_dialogs(ann, 0)
    assert await page.evaluate("scrollY") == scrolled > 0

    for way_out in [lambda: ann.tap("Close"), lambda: page.keyboard.press("Escape"), page.reload]:
        await ann.tap("Menu")
        await has_dialogs(ann, 1)
        await way_out()
        await has_dialogs(ann, 0)
        await ann.in_room()
        assert await entries_behind(ann) == behind

    await ann.tap("Menu")
    await ann.follow("History")
    await ann.sees("To the room")
    assert await entries_behind(ann) == behind + 1
    await page.go_back()
    await ann.in_room()

    await ann.tap("Menu", "Leave the room", "Leave the room")
    await ann.sees("Pull up a chair")
    assert await entries_behind(ann) == behind + 1


async def test_a_seats_dialog_closes_when_its_player_leaves_and_takes_its_question_along(party):
    ann, bob, cy = await party.table("Kenneth", "Ann", Extra("Bob"), Extra("Cy"))
    await ann.open_seat("Bob")
    await ann.tap("Remove Bob")
    await cy.does("leave")
    await ann.sees("2 players")
    await has_dialogs(ann, 2)
    await bob.does("leave")
    await has_dialogs(ann, 0)


async def test_a_setting_that_is_empty_or_out_of_range_is_named(party):
    [ann] = await party.table("Kenneth", "Ann")
    await ann.tap("Settings")
    for label, text, complaint in [
        ("Name of the odd one out", "", "cannot be left empty."),
        ("Name of the odd one out", " \u200b", "cannot be left empty."),
        ("Minutes a round", "", "takes a whole number from 1 to 20."),
        ("Minutes a round", "21", "takes a whole number from 1 to 20."),
        ("Seconds to vote", "0", "takes a whole number from 1 to 3,600."),
    ]:
        field = ann.dialog.get_by_label(label)
        await field.fill(text)
        await ann.tap("Save")
        await expect(ann.problem).to_contain_text(f"“{label}” {complaint}")
        await expect(field).to_be_focused()
        await field.fill("5")
        await ann.tap("Dismiss")

    await ann.tap("Close", "Set a goal")
    await ann.dialog.get_by_role("spinbutton").fill("")
    await ann.tap("Save")
    await expect(ann.problem).to_contain_text("“Wins” takes a whole number from 1 to 99.")
