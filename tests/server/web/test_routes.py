import json
import re
from io import BytesIO

import msgspec
import pytest
import segno
from aiohttp import ClientPayloadError

from gamenight.schemas.decks import MAX_DECK_BYTES, Deck, Location
from gamenight.schemas.evening import Evening
from gamenight.schemas.history import EveningList, Standings
from gamenight.schemas.replay import RoundList
from gamenight.server.store.log import Record
from tests.support.playing import play_box_round


async def finish_a_round(host):
    await host.act("start")
    await host.act("call-off")


async def test_only_finished_rounds_can_be_listed_replayed_and_exported(site):
    host, *_ = await site.table("kenneth", 3)
    room = f"/api/rooms/{host.code.lower()}"
    await finish_a_round(host)
    await host.act("start")

    _, listed = await site.get(f"{room}/rounds")
    _, first = await site.get(f"{room}/rounds/1")
    export = await (await site.http.get(f"{room}/export")).text()

    assert [listing["number"] for listing in listed["rounds"]] == [1]
    assert [json.loads(line) for line in export.splitlines()] == [first]
    for number in (2, 0, -1, 10**30):
        status, error = await site.get(f"{room}/rounds/{number}")
        assert (status, error["code"]) == (404, "no-such-round")


async def test_the_history_has_routes_that_fit_the_schema(site):
    players = host, _ = await site.table(count=2)
    room = f"/api/rooms/{host.code}"
    await play_box_round(players)

    async def body(route, kind):
        return msgspec.json.decode(await (await site.http.get(f"{room}/{route}")).read(), type=kind)

    assert (await body("standings", Standings)).rounds == 1
    assert (await body("evenings?page=1", EveningList)).evenings == (
        await body("evenings/1", Evening),
    )
    assert len((await body("rounds?page=1&first=1&last=1", RoundList)).rounds) == 1
    for number in (2, 0, -1, 10**30):
        status, error = await site.get(f"{room}/evenings/{number}")
        assert (status, error["code"]) == (404, "no-such-evening")


@pytest.mark.parametrize(
    "query",
    [
        "standings?page=0",
        "evenings?page=x",
        "rounds?last=",
        "rounds?first=²",
        f"rounds?page={10**30}",
    ],
)
async def test_a_page_that_is_no_number_is_refused_by_name(site, query):
    [host] = await site.table()
    status, error = await site.get(f"/api/rooms/{host.code}/{query}")
    assert (status, error["code"]) == (400, "malformed")
    assert re.split("[?=]", query)[1] in error["details"]["reason"]


@pytest.mark.parametrize("path", ["/api/rooms", "/api/rooms/", "/static/../healthz/x", "/static/"])
async def test_no_route_lists_rooms_or_files(site, path):
    assert (await site.http.get(path)).status == 404


async def test_a_games_settings_are_described_with_each_default_first(site):
    _, info = await site.get("/api/info")

    fields = {field["name"]: field for game in info["games"] for field in game["settings"]}

    assert fields["rules"]["choices"] == ["standard", "classic"]
    assert fields["minutes"] == {"type": "number", "name": "minutes", "least": 1, "most": 20}


async def test_a_wrong_code_is_named_but_markup_in_it_is_not(site):
    assert await site.get("/api/rooms/%3Cb%3Ex%1B/rounds") == (
        404,
        {"type": "error", "code": "no-such-room", "details": {"room": "BX"}},
    )
    assert not site.node.rooms


async def test_an_export_that_cannot_be_finished_is_cut_off_visibly(site):
    [host] = await site.table()
    await finish_a_round(host)
    await finish_a_round(host)
    log = site.logs[host.code]
    log[3] = Record(log[3].head, b"damaged")

    with pytest.raises(ClientPayloadError):
        await (await site.http.get(f"/api/rooms/{host.code}/export")).read()


async def test_the_qr_code_holds_the_invite_link_and_no_foreign_one(serve):
    site = await serve(public_url="https://games.example/night")
    [host] = await site.table()
    path = f"/api/rooms/{host.code}/qr.svg"
    expected = BytesIO()
    link = segno.make_qr(f"https://games.example/night/{host.code}")
    link.save(expected, kind="svg", light="#fff", border=3, omitsize=True)

    assert await (await site.http.get(path)).read() == expected.getvalue()
    assert (await site.http.get(path, params={"base": "https://other.example"})).status == 403


async def test_metrics_count_without_naming_rooms_or_players(site):
    host, guest = await site.table(count=2)
    await guest.act("start")

    metrics = await (await site.http.get("/metrics")).text()

    for line in ("rooms_open 1", "sockets_open 2", 'refusals_total{code="not-host"} 1'):
        assert f"gamenight_{line}.0\n" in metrics
    assert host.code not in metrics
    assert "Player" not in metrics


async def test_files_are_compressed_revalidated_and_protected(serve):
    site = await serve(site={"static/main.js": b"export {};"})

    first = await site.http.get("/static/main.js")
    again = await site.http.get("/static/main.js", headers={"If-None-Match": first.headers["ETag"]})

    assert (first.content_type, await first.read()) == ("text/javascript", b"export {};")
    assert first.headers["Content-Encoding"] == "gzip"
    assert "script-src 'self';" in first.headers["Content-Security-Policy"]
    assert again.status == 304


async def test_the_operators_decks_are_offered_after_the_built_in_ones(serve):
    site = await serve(decks=(Deck("Ours", (Location("Shed"), Location("Pier"))),))

    _, offered = await site.get("/api/decks")

    assert [len(deck["locations"]) for deck in offered["decks"]] == [40, 24, 2]


async def test_a_rooms_deck_downloads_and_reads_back_whatever_the_game(site):
    [host] = await site.table("kenneth")
    places = [{"name": "=Shed", "roles": ["Žofie"]}, {"name": "Pier"}]
    await host.act("kenneth.use-deck", locations=places)
    await host.act("choose-game", game="shut-the-box")

    download = await (await site.http.get(f"/api/rooms/{host.code}/deck.csv")).read()
    reading = await site.http.post("/api/decks/check", data=download)

    assert (await reading.json())["locations"] == places
    assert (await site.get(f"/api/rooms/{host.code}/deck"))[1]["locations"] == places


async def test_a_deck_over_the_limit_is_refused_by_name(site):
    response = await site.http.post("/api/decks/check", data=b"x" * (MAX_DECK_BYTES * 2))

    assert (response.status, (await response.json())["code"]) == (413, "deck.too-big")
