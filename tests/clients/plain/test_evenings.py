"""Tonight's table, the close of an evening, and a room's history, line by line."""

import time

import pytest

from gamenight.clients.api import Api
from gamenight.clients.device import Device
from gamenight.clients.plain.history import tell_history
from gamenight.clients.words import Words
from gamenight.schemas.errors import Refusal
from gamenight.schemas.evening import Award, Goal
from gamenight.schemas.history import Career, Plot, PlotLine, Standings, Stat
from gamenight.schemas.room import CallOff, HandOver, SetGoal, SetTitle, Start
from tests.support.evening import table_at
from tests.support.history import (
    NOON,
    evening_of,
    kenneth_round,
    released_server,
    short_evenings,
    sit_in,
)
from tests.support.plain import finish_box_round, people_at

GOAL_FORMS = "Type goal 3 wins, goal 5 rounds or goal none. The number can be from 1 to 99."


@pytest.fixture
async def table(shared_server):
    async with table_at([shared_server.url], "kenneth") as table:
        yield table


async def test_the_host_names_the_room_and_sets_a_goal_or_is_told_how(people):
    ann = await people.play("Ann", game="kenneth")
    for line, answer in [
        ("title [b]Fridays", "The room is now called [b]Fridays."),
        ("look", "The room is called [b]Fridays."),
        ("title Saturdays", "The room is now called Saturdays."),
        ("title", "Type title and then a name"),
        (f"title {'x' * 41}", "The limit is 40 characters."),
        ("title none", "The room no longer has a name."),
        ("tonight", "No evening is under way."),
        ("end-evening", "No evening is under way."),
        ("goal 3 wins", "The goal: first to 3 wins."),
        ("tonight", "Tonight: First to 3 wins."),
        ("goal 1 Round", "The goal is one round."),
        ("goal none", "The evening has no goal now."),
        *((f"goal {bad}", GOAL_FORMS) for bad in ["", "3", "0 wins", "100 wins", "² wins", "3 x"]),
    ]:
        assert answer in await ann.types(line)
    assert "end-evening" not in await ann.types("help")


async def test_the_table_is_told_once_after_each_round_that_counts(people, table):
    watcher = await people.watch(table.code)
    winner = await kenneth_round(table)
    await table.order(Start())
    await table.order(CallOff())
    await table.order(SetTitle("Fridays"))
    await watcher.hears("now called Fridays")
    assert [line for line in watcher.lines if line.startswith("Tonight")] == [
        "Tonight: 1 round played."
    ]
    assert f"  1. {winner}: 1 win.\n  2. " in await watcher.types("tonight")


async def test_the_deciding_round_is_told_before_the_winner_and_the_awards(people, table):
    watcher = await people.watch(table.code)
    await table.order(SetGoal(Goal("wins", 1)))
    winner = await kenneth_round(table)
    await watcher.hears("Best bluff")
    heard = "\n".join(watcher.lines)
    parts = ["was Kenneth", "Roles:", "wins the evening!", f"1. {winner}: 1 win.", "Awards:"]
    assert sorted(parts, key=heard.index) == parts
    assert heard.count("wins the evening!") == 1


async def test_the_close_is_told_even_if_the_awards_cannot_be_fetched(people, table, monkeypatch):
    async def fail(*_):
        raise Refusal("client.unreachable")

    monkeypatch.setattr(Api, "evening", fail)
    watcher = await people.watch(table.code)
    [winner] = await short_evenings(table, 1)
    await watcher.hears(f"{winner} wins the evening!")
    assert f"1. {winner}: 1 win." in await watcher.types("tonight")
    assert not watcher.find("Awards|server")


async def test_a_script_that_ends_the_evening_hears_its_awards(people, table):
    await kenneth_round(table)
    tess = await people.play("Tess", room=table.code)
    await table.order(HandOver(4))
    await tess.hears("Tess is now the host")
    tess.type_ahead("end-evening", "ok", None)
    await tess.task
    assert tess.find("wins the evening!")
    assert tess.find("Best bluff")


async def test_the_history_is_read_a_page_at_a_time(people, table):
    winners = await short_evenings(table, 21)
    watcher = await people.watch(table.code)
    first = await watcher.types("history")
    assert "Evening 21, " in first
    assert "Evening 1, " not in first
    for line, answer in [
        ("history", "Page 1 of 2. For the next, type history 2."),
        ("history 2", f"1 round. Won by {winners[0]}.\nPage 2 of 2."),
        ("history 3", "There are only 2 pages."),
        ("history x", "Type history, or history and the number of a page."),
        ("rounds 2", f"Rounds:\n  Round 1 · Kenneth: {winners[0]} was Kenneth"),
        ("evening", "Evening 21, "),
        ("evening 2", "For the deciding round, type replay 2."),
        ("evening 2 2", "There is only one page."),
        ("evening 22", "has no evening 22."),
        ("evening last", "Type evening and its number."),
        ("standings", "All-time standings: 21 evenings, 21 rounds."),
        ("wins", "After 21 rounds, on "),
        ("replay", "round 21: Kenneth."),
        ("replay x", "from 1 to 21."),
    ]:
        assert answer in await watcher.types(line)


async def test_a_room_that_was_left_is_found_without_its_code(people, table):
    await table.order(SetTitle("Fridays"))
    [winner] = await short_evenings(table, 1)
    tess = await people.play("Tess", room=table.code)
    tess.type_ahead("leave", "ok", None)
    await tess.task

    back = people.launch(at_keyboard=True, url=None)
    await back.hears(r"^  3 Fridays, \w+ \d+, \d{4}$")
    assert f"1. {winner}: 1 win, 1 round." in await back.types("3")
    assert "type replay 1" in await back.types("evening 1")
    assert f"{winner} was Kenneth" in await back.types("replay 1")
    assert "join: Take a seat" in await back.types("help")
    assert "Which game?" in await back.types("back")
    assert "You are Tess." in await back.types("3", "join")


async def test_older_rooms_are_on_further_pages_and_one_that_is_gone_is_dropped(people):
    for at, letter in enumerate("BCDFGH"):
        sit_in(letter * 5, at, url=people.url)
    ann = people.launch(at_keyboard=True)
    assert "BBBBB" not in await ann.types()
    assert "8 Room BBBBB" in await ann.types("more")
    assert "no longer has room BBBBB" in await ann.types("8")
    assert len(Device().rooms.latest_first()) == 5


async def test_an_older_server_still_plays_and_says_what_it_lacks(tmp_path):
    with released_server(tmp_path) as server:
        async with people_at(server.url) as people:
            [ann] = await people.round_of("shut-the-box", "Ann")
            await finish_box_round([ann])
            for line in ("tonight", "history", "standings", "title x", "goal none", "end-evening"):
                assert "is too old to keep evenings" in await ann.types(line)
            assert "Round 1 · Shut the Box" in await ann.types("rounds")


def test_a_whole_history_is_told_in_the_players_language():
    stats = (Stat("box.sum.luck", -0.01, signed=True), Stat("kenneth.as", 1, 2))
    plot = Plot((0, 9), (NOON, NOON), (PlotLine(1, "Ann\x1b", (0, 3)),))
    standings = Standings("BBBBB", 9, 1, (Career(1, "Ann\x1b", 1, 9, 3, stats=stats),), plot, 1, 1)
    evening = evening_of({"Ann\x1b": 3}, [Award("box.luckiest", ("Ann\x1b",), 1234.56)])
    told = "\n".join(tell_history(standings, [evening], Words("de")))
    assert "1. Ann�: 3 Siege, 9 Runden.\n    Glück: 0; Siege als Kenneth: 1 von 2." in told
    assert "Dezember 2026: 9 Runden. Gewonnen von Ann�." in told
    assert "1.234,6" in told
    assert "\x1b" not in told


def test_two_players_of_one_name_are_told_apart():
    players = tuple(Career(n, "Ann", n, 2, 2 - n, namesake=n) for n in (1, 2))
    told = tell_history(Standings("BBBBB", 2, 1, players, Plot(), 1, 1), [], Words())
    assert told[3:5] == ["  1. Ann (1): 1 win, 2 rounds.", "  2. Ann (2): 0 wins, 2 rounds."]


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="Windows cannot change its time zone.")
def test_a_date_is_that_of_the_devices_time_zone(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "Pacific/Auckland")
        time.tzset()
        shown = Words("sv").date(NOON, "long")
    time.tzset()
    assert shown == "26 december 2026"
