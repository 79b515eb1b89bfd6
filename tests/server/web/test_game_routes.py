import asyncio
import os
import time
from functools import partial

import pytest

from gamenight.schemas.decks import MAX_LOCATIONS
from gamenight.server.web import game_routes
from gamenight.server.web.worker import in_another_process

LONG = "\n" * 8192


@pytest.mark.parametrize("padding", ["", LONG], ids=["short", "long"])
async def test_a_deck_is_read_in_the_way_asked_for(site, padding):
    text = f"Mill - Cat\nInn - Cook{padding}"

    response = await site.http.post("/api/decks/check?reading=whole", data=text)

    reading = await response.json()
    assert reading["locations"] == [{"name": "Mill - Cat"}, {"name": "Inn - Cook"}]
    assert (reading["reading"], reading["others"]) == ("whole", ["split"])


@pytest.mark.parametrize(
    ("query", "text", "expected"),
    [
        ("?part=1", "Attic: Bat", [{"name": "Attic", "roles": ["Bat"]}]),
        ("?part=1", "Forge:\n- Farmer\n- Owner", [{"name": "Forge", "roles": ["Farmer", "Owner"]}]),
        ("?part=1", "Attic\n  Cook", [{"name": "Attic", "roles": ["Cook"]}]),
        ("?part=1", "Forge\n  Mint", [{"name": "Forge"}, {"name": "Mint"}]),
        ("?part=1", "Town:\n- Forge\n- Mint", [{"name": "Forge"}, {"name": "Mint"}]),
        ("?part=1&reading=roles-below", "Attic:\n- Bat", [{"name": "Attic", "roles": ["Bat"]}]),
        ("?part=1", "", "deck.too-few"),
        ("?part=0", "Attic: Bat", "deck.too-few"),
        ("", "Attic: Bat", "deck.too-few"),
    ],
)
async def test_one_location_is_enough_only_for_a_part_of_a_deck(site, query, text, expected):
    answer = await (await site.http.post(f"/api/decks/check{query}", data=text)).json()

    assert answer.get("locations", answer.get("code")) == expected


async def test_a_file_that_takes_too_long_is_refused(site, monkeypatch):
    monkeypatch.setattr(game_routes, "PATIENCE_SECONDS", 0)

    response = await site.http.post("/api/decks/check", data=f"Mill\nInn{LONG}")

    assert (await response.json())["code"] == "deck.too-slow"


async def test_other_rooms_move_while_a_large_deck_is_checked(site):
    [host], [other] = await site.table("kenneth"), await site.table()
    deck = [{"name": f" Place {number}"} for number in range(MAX_LOCATIONS)]

    using = asyncio.create_task(host.act("kenneth.use-deck", locations=deck))
    assert await other.act("start") is None

    assert not using.done()
    assert await using is None
    _, stored = await site.get(f"/api/rooms/{host.code}/deck")
    assert stored["locations"][0] == {"name": "Place 0"}


async def test_a_job_runs_in_another_process():
    assert int(await in_another_process(os.getpid)) != os.getpid()


async def test_a_cancelled_job_is_not_waited_for():
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(in_another_process(partial(time.sleep, 3600)), 0.05)
