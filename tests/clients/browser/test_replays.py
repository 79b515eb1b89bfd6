"""Replays and reviews, from a room's link and from an exported file."""

import json
from random import Random

import pytest
from playwright.async_api import expect

from gamenight.clients.exports import MAX_EXPORT_MEGABYTES, read_export
from tests.clients.browser.extra import Extra
from tests.clients.browser.party import PHONE, SMALL_PHONE, SMALLEST_PHONE, TELEVISION
from tests.clients.test_exports import places_in
from tests.support.paths import FIXTURES
from tests.support.replays import LONG_NAME, box_round, export_of, kenneth_round, misjudged

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="session")]

IN_CLEAR_VIEW = """(parts) => parts.length > 0 && parts.every((part) => {
    const edges = (element) => element.getBoundingClientRect();
    const [above, below] = [...document.querySelectorAll("header, .transport")].map(edges);
    return edges(part).top >= above.bottom && edges(part).bottom <= below.top;
})"""
ON_ONE_LINE_WITHIN_ITS_PLACE = """(parts) => parts.length > 0 && parts.every((part) => {
    const text = document.createRange();
    text.selectNodeContents(part);
    const [line, ...more] = text.getClientRects();
    const place = part.closest("td, div, svg, .miniature").getBoundingClientRect();
    return !line || (!more.length && line.left >= place.left - 1 && line.right <= place.right + 1);
})"""
CLEAR_OF_THE_LINE = """(labels) => labels.length > 0 && labels.every((label) => {
    const { x, width } = label.getBBox();
    const baseline = Number(label.getAttribute("y"));
    const line = label.closest("svg").querySelector("polyline");
    return Array.from({ length: line.getTotalLength() }, (_, along) => line.getPointAtLength(along))
        .every((point) => point.x < x || point.x > x + width || point.y > baseline + 2);
})"""
READ_AND_DRAW = """async (lines) => {
    const { readExport } = await import("/static/saved/export.js");
    const { problemOf } = await import("/static/net/http.js");
    const { replayTable } = await import("/static/screens/replay-table.js");
    let drawn = 0;
    for (const line of lines) {
        const rounds = await readExport(new File([line], "x")).catch((e) => problemOf(e) && []);
        for (const replay of rounds) {
            for (const frame of replay.frames)
                replayTable({ ...replay, frames: [frame] }, null, "Ann");
            replayTable(replay, null);
            drawn += 1;
        }
    }
    return drawn;
}"""


@pytest.fixture(scope="module")
def export():
    return export_of(box_round(hints=True), kenneth_round(3)).replace("Bob", "Žofie 🐺")


async def holds(guest, selector, check):
    await guest.page.locator(selector).first.wait_for()
    return await guest.page.locator(selector).evaluate_all(check)


async def choose(guest, content, name="night.jsonl"):
    data = content.encode() if isinstance(content, str) else content
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    await guest.page.get_by_label("Choose a file").set_input_files(file)


async def with_file(party, content, **options):
    guest = await party.guest(**options)
    await guest.page.goto(f"{party.url}/#file")
    await choose(guest, content)
    return guest


async def following_a_link(party, replay, **options):
    """A stranger, sent a link to a round that the server is made to have."""
    guest = await party.guest(**options)
    await guest.page.route("**/rounds/1", lambda route: route.fulfill(body=export_of(replay)))
    await guest.page.route("**/rounds?last=1", lambda route: route.fulfill(json={}))
    await guest.page.goto(f"{party.url}/{replay.room}#round-1")
    return guest


async def room_after_a_round(party, *names, **settings):
    """Everyone's time runs out, so they share the win. A stake of leavers stays in the pot."""
    host, *others = await party.table("Shut the Box", *map(Extra, names))
    settings = host.view["room"]["lobby"]["settings"] | {"move_seconds": 1, **settings}
    await host.does("configure", settings=settings)
    await host.does("start")
    for leaver in others[1:]:
        await leaver.does("leave")
    await host.sees(lambda view: view.get("round", {}).get("over"))
    return host


@pytest.mark.parametrize("screen", [SMALL_PHONE, PHONE, TELEVISION], ids=str)
async def test_a_shared_replay_opens_on_the_box_and_play_brings_it_back(party, screen):
    guest = await following_a_link(party, box_round(levers=12), viewport=screen)
    await expect(guest.page.locator(".review")).to_have_count(5)
    assert await holds(guest, ".box", IN_CLEAR_VIEW)
    await expect(guest.page.get_by_label("Point of view")).to_have_count(0)
    await guest.scroll_to_the_foot()
    await guest.tap("Play")
    assert await holds(guest, ".box", IN_CLEAR_VIEW)
    await expect(guest.page.locator(".dice .die")).to_have_count(2)


@pytest.mark.parametrize(("screen", "players"), [(SMALL_PHONE, 3), (PHONE, 10), (TELEVISION, 10)])
async def test_a_replay_of_kenneth_keeps_the_newest_talk_and_the_roles_in_view(
    party, screen, players
):
    guest = await following_a_link(party, kenneth_round(players), viewport=screen)
    assert await holds(guest, ".suspects li", IN_CLEAR_VIEW)
    await guest.page.get_by_label("Position in the round").press("End")
    assert await holds(guest, ".reveal tbody tr", IN_CLEAR_VIEW)
    await guest.tap("Step back")
    await expect(guest.page.locator(".talk p").last).to_contain_text("The end")
    assert await holds(guest, ".suspects li, .talk p:last-child", IN_CLEAR_VIEW)


@pytest.mark.parametrize(
    ("locale", "written"),
    [
        ("en-GB", ["25 Dec 2026, 21:12", "Won by A, B and C"]),
        ("fi-FI", ["Dec 25, 2026, 9:12 PM", "Won by A, B, and C"]),
    ],
)
async def test_dates_and_lists_follow_the_browsers_variant_of_the_language(party, locale, written):
    guest = await party.guest(locale=locale, timezone_id="UTC")
    await guest.page.goto(party.url)
    await guest.sees("Shut the Box")
    shown = await guest.page.evaluate("""async () => {
        const { date, loadChapter, t } = await import("./static/lib/words.js");
        await loadChapter("history");
        const time = date(Date.UTC(2026, 11, 25, 21, 12), { timeStyle: "short" });
        return [time.replace(/\\s/g, " "), t("history.won-by", { names: [..."ABC"] })];
    }""")
    assert shown == written


async def test_a_long_location_stays_whole_beside_a_replays_clock_or_under_it(party):
    guest = await following_a_link(party, kenneth_round(3), viewport=SMALL_PHONE)
    for word in "Återvinningscentral", "Kreuzfahrtschiffskabine":
        lines = await guest.page.locator(".desk .card strong").evaluate(
            """(place, word) => {
                place.textContent = word;
                const range = new Range();
                range.selectNodeContents(place);
                return range.getClientRects().length;
            }""",
            word,
        )
        assert lines == 1
    assert await guest.fits_the_screen()


async def test_a_turn_cut_short_says_what_happened_and_its_plots_end_at_its_score(party):
    guest = await following_a_link(party, box_round())
    for name, ending in [("Bob", "Time ran out"), ("Cat", "Left the round"), ("Dan", "called off")]:
        review = guest.page.locator(".review", has=guest.page.get_by_role("heading", name=name))
        await expect(review).to_contain_text(ending)
        await expect(review).not_to_contain_text("No mistakes")
        score = await review.locator(".figures dd").last.inner_text()
        await expect(review.locator(".plot svg").last).to_contain_text(f"{score}End")
    figures = guest.page.locator(".review").nth(1).locator(".figures div")
    await expect(figures).to_have_text(
        ["Expected score11", "Luck0", "Skill0", "Stopping early-34", "Score45"]
    )
    await guest.sees("Luck is the points that the dice saved")


@pytest.mark.parametrize("length", [40, 68, 250])
async def test_a_replay_shows_a_typed_question_whole_with_its_names(party, length):
    replay = kenneth_round(3, question=("Who would you bring along, and why? " * 7)[:length])
    guest = await following_a_link(party, replay, viewport=SMALLEST_PHONE)
    await guest.page.locator("[type=range]").fill("3")
    await guest.sees(f"asks {LONG_NAME}")
    is_whole = "([line]) => line.offsetHeight <= line.closest('.talk, .put').offsetHeight"
    assert await holds(guest, ".floor :is(.talk p:last-child, .put)", is_whole)


async def test_a_plots_labels_stand_clear_of_its_line(party):
    guest = await following_a_link(party, box_round())
    assert await holds(guest, ".plot text:not(.axis)", CLEAR_OF_THE_LINE)


async def test_a_cost_is_measured_against_the_move_beside_it_and_an_old_excuse_is_dropped(party):
    guest = await with_file(party, export_of(misjudged()))
    await guest.follow("Round 1")
    await expect(guest.page.locator(".costliest")).to_contain_text(
        "It cost 1.5 points on average. The chance to beat 9 fell from 50% to 25%."
    )
    await expect(guest.page.locator(".review tbody tr")).to_have_text(
        [
            "1Close 3, 4 ✕ MistakeClose 71.5 points25% chance",
            "2Close 3, 4 Best for a low scoreClose 710% chance",
            "3Close 3, 4 ✕ MistakeClose 73 points",
        ]
    )


@pytest.mark.parametrize("locale", ["en", "de", "es", "sv"])
async def test_scores_of_fifteen_figures_and_levers_of_two_stay_whole(party, locale):
    replay = box_round(levers=12, scoring="digits", stake=5)
    guest = await following_a_link(party, replay, viewport=SMALL_PHONE, locale=locale)
    await guest.page.locator("[type=range]").press("End")
    await expect(guest.page.locator(".scores")).to_contain_text("123456789101112")
    await guest.sees(LONG_NAME)
    for figures in [".figures dd", ".scores strong", ".miniature span", ".plot text"]:
        assert await holds(guest, figures, ON_ONE_LINE_WITHIN_ITS_PLACE), figures
    assert await guest.fits_the_screen()


async def test_a_replay_that_failed_to_load_is_retried_downloaded_and_leads_to_its_evening(party):
    host = await room_after_a_round(party, "Ann")
    guest = await party.guest()
    await guest.page.route("**/rounds/1", lambda route: route.abort(), times=1)
    await guest.page.goto(f"{host.link}#round-1")
    await expect(guest.problem).to_contain_text("cannot be reached")
    party.excuse("ERR_FAILED")
    await guest.tap("Try again")
    async with guest.page.expect_download() as download:
        await guest.tap("Download this round")
    file = await (await download.value).path()
    assert [(each.room, each.number) for each in read_export(file)] == [(host.code, 1)]
    assert file.read_bytes().count(b"\n") == 1
    await guest.follow("Evening 1")
    await expect(guest.page).to_have_url(f"{host.link}#evening-1")


async def test_chips_left_in_the_pot_are_shown_with_the_totals(party):
    host = await room_after_a_round(party, "Ann", "Bob", "Cy", stake=1)
    phone = await party.phone_for(host)
    await expect(phone.page.locator(".aside")).to_contain_text("Pot: 1 chip")


async def test_a_file_is_opened_from_the_menu_paged_and_played_with_nothing_uploaded(party):
    line = export_of(kenneth_round(3))
    lines = [line.replace('"number":1,', f'"number":{number},', 1) for number in range(1, 24)]
    guest = await party.guest()
    await guest.page.goto(party.url)
    await guest.tap("Menu")
    await guest.follow("Open an exported file")
    requests = []
    guest.page.on("request", lambda request: requests.append(request))
    await choose(guest, "".join(lines))
    await guest.sees("night.jsonl · 23 rounds")
    await expect(guest.page.locator("a.game")).to_have_count(20)
    await guest.tap("Next")
    await guest.follow("Round 22")
    await guest.tap("Step forward")
    await guest.sees("Ann asks Bob")
    await guest.page.go_back()
    await expect(guest.page.locator("a.game")).to_have_count(3)
    assert {request.method for request in requests} == {"GET"}
    assert not [request.url for request in requests if "/api/" in request.url]


async def test_a_file_reads_the_same_however_it_was_saved(party, export):
    guest = await with_file(party, "")
    await guest.sees("has no rounds")
    forms = {
        "bom": export.encode("utf-8-sig"),
        "powershell": export.replace("\n", "\r\n").encode("utf-16"),
        "big-endian": export.encode("utf-16-be"),
        "old-mac": export.replace("\n", "\r"),
        "blank-lines": "\n" + export.replace("\n", " \n\n\t\n"),
        "joined": b"".join(line.encode("utf-8-sig") for line in export.splitlines(keepends=True)),
        "later-release": export.replace('"notices":[', '"mood":1,"notices":[{"type":"confetti"},'),
    }
    for name, content in forms.items():
        await choose(guest, content, name)
        await guest.sees(f"{name} · 2 rounds")
        await guest.follow("Shut the Box")
        await guest.sees("Žofie 🐺")
        await guest.tap("All rounds")


async def test_a_file_that_cannot_be_read_is_refused_with_its_line(party, export, tmp_path):
    good = export.encode()
    faults = {
        "is not what “gamenight export” writes: line 1": b"PK\x03\x04\xff\xfe",
        "is cut short in line 2": good[:-40],
        "cut short in line 2;": export.encode("utf-16")[:-41],
        "Line 1 of 3 comes from a newer": good.replace(b'"version":1', b'"version":2', 1),
        "Line 2 of 4 comes from a newer": good.replace(b'"game":"kenneth"', b'"game":"../x"'),
        "Line 2 of 5 is damaged": good.replace(b"Only a coat", b"Only a \xff"),
        "Line 2 of 6 is damaged": good.replace(b"}\n{", b"}\nhello\n{"),
        "Line 1 of 7 is damaged": good.replace(b'"levers":9', b'"levers":9000000000'),
        "Line 2 of 8 is damaged": good.replace(b'"game":"kenneth"', b'"game":"shut-the-box"'),
    }
    guest = await with_file(party, good)
    for name, (message, content) in enumerate(faults.items()):
        await choose(guest, content, str(name))
        await expect(guest.problem).to_contain_text(message)
    with (tmp_path / "big").open("wb") as big:
        big.truncate(MAX_EXPORT_MEGABYTES * 2**20 + 1)
    await guest.page.get_by_label("Choose a file").set_input_files(tmp_path / "big")
    await expect(guest.problem).to_contain_text(f"over the limit of {MAX_EXPORT_MEGABYTES} MB")


async def test_no_edited_value_breaks_the_page(party, export):
    guest = await with_file(party, export)
    for game, part in [("Kenneth", ".suspects"), ("Shut the Box", ".review")]:
        await guest.follow(f"· {game}")
        await guest.page.locator(part).first.wait_for()
        await guest.tap("All rounds")
    random, lines = Random(1), []
    values = [None, -1, 7, 1e300, "", "constructor", [], [[]], {}, {"toString": 1}]
    for line in map(json.loads, export.splitlines()):
        line["frames"] = [*line["frames"][:3], line["frames"][-1]]
        for holder, key in random.sample(list(places_in(line)), 150):
            kept, holder[key] = holder[key], random.choice(values)
            lines.append(json.dumps(line))
            holder[key] = kept
    assert 0 < await guest.page.evaluate(READ_AND_DRAW, lines) < len(lines)


@pytest.mark.parametrize("version", sorted(FIXTURES.iterdir()), ids=lambda folder: folder.name)
async def test_every_stored_export_plays_to_its_end(party, version):
    guest = await with_file(party, (version / "export.jsonl").read_bytes())
    for place, replay in enumerate(read_export(version / "export.jsonl")):
        await guest.page.locator("a.game").nth(place).click()
        await guest.page.get_by_label("Position in the round").press("End")
        await guest.sees(f"{len(replay.frames)} / {len(replay.frames)}")
        for turn in getattr(replay.summary, "turns", ()):
            await expect(guest.page.locator(".reviews")).to_contain_text(str(turn.score))
        for said in (notice for frame in replay.frames for notice in frame.notices):
            await guest.sees(getattr(said, "text", ""))
        await guest.tap("All rounds")
