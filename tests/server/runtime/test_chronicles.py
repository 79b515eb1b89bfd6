"""A room's history is read a page at a time, from rows that can always be derived again."""

import asyncio

import pytest

from gamenight.clients.exports import parse_export
from gamenight.schemas.errors import Refusal
from gamenight.schemas.history import PAGE_SIZE
from gamenight.server.core.exported_history import history_of
from gamenight.server.core.scoreboard import LAPSE_MS
from gamenight.server.runtime import finished_rounds, past
from gamenight.server.runtime.derived import CHRONICLE, evening_key
from tests.support.nodes import LocalNode, in_virtual_time
from tests.support.playing import (
    call_off_rounds,
    count_reads,
    play_box_round,
    stop_with_all_saved,
)
from tests.support.raw_client import in_step
from tests.support.virtual_time import virtual_now


async def play_evenings(players, count, rounds=1):
    for _ in range(count):
        for _ in range(rounds):
            await play_box_round(players)
        assert await players[0].act("end-evening") is None
        await in_step(players)


async def history(node, code, page=1):
    async with node.reading(code) as room:
        standings = await node.chronicles.standings(room.history, page)
        return standings, await node.chronicles.evenings(room.history, page)


@in_virtual_time
async def test_a_room_with_no_round_that_counts_has_an_empty_history():
    node = LocalNode()
    [host] = await node.table()
    await call_off_rounds(host, 2)
    standings, listed = await history(node, host.code)
    assert (standings.players, standings.plot.lines, standings.pages) == ((), (), 1)
    assert (listed.evenings, listed.pages) == ((), 1)
    with pytest.raises(Refusal, match="no-such-evening"):
        await node.chronicles.evening(node.rooms[host.code].history, 1)


@in_virtual_time
async def test_the_history_agrees_with_the_live_table_and_with_the_export():
    node = LocalNode()
    players = host, *_ = await node.table(count=3)
    await play_evenings(players, 2, rounds=3)
    await call_off_rounds(host, 1)
    await play_box_round(players)

    standings, listed = await history(node, host.code)

    assert [(e.number, e.rounds, e.over) for e in listed.evenings] == [
        (3, 1, False),
        (2, 3, True),
        (1, 3, True),
    ]
    assert list(listed.evenings[0].winners) == host.view["room"]["evening"]["winners"]
    won = {total["player"]: total["won"] for total in host.view["room"]["lobby"]["totals"]}
    assert {player.id: player.wins for player in standings.players} == won
    async with node.reading(host.code) as room:
        export = b"\n".join([line async for line in node.replays.all(room.history)])
    from_file, evenings = history_of(parse_export(export, ""), node.services.games, virtual_now())
    assert from_file == standings
    assert tuple(evening for _, evening in reversed(evenings)) == listed.evenings


@in_virtual_time
async def test_an_evening_is_over_once_it_has_lapsed():
    skipped = 0
    node = LocalNode(now=lambda: virtual_now() + skipped)
    players = host, *_ = await node.table()
    await play_box_round(players)
    skipped = LAPSE_MS
    assert [evening.over for evening in (await history(node, host.code))[1].evenings] == [True]


@in_virtual_time
async def test_evenings_and_rounds_come_in_pages_with_the_newest_first():
    node = LocalNode()
    players = host, *_ = await node.table()
    await play_evenings(players, PAGE_SIZE + 2)
    pages = [(await history(node, host.code, page))[1] for page in (1, 2, 3)]
    assert [[evening.number for evening in page.evenings] for page in pages] == [
        list(range(PAGE_SIZE + 2, 2, -1)),
        [2, 1],
        [],
    ]
    assert [page.pages for page in pages] == [2, 2, 2]

    async def rounds(*query):
        return [listing["number"] for listing in await node.rounds(host.code, *query)]

    assert await rounds(1) == list(range(3, PAGE_SIZE + 3))
    assert (await rounds(2), await rounds(3)) == ([1, 2], [])
    assert (await rounds(1, 4, 6), await rounds(None, 21, 99)) == ([4, 5, 6], [21, 22])
    assert await rounds(1, 6, 4) == await rounds(1, 99) == []


@in_virtual_time
async def test_the_standings_come_in_pages_and_keep_those_whom_the_room_no_longer_lists():
    node = LocalNode()
    [host] = await node.table()
    for number in range(PAGE_SIZE + 3):
        guest = await node.connect()
        await guest.enter("join", name=f"Guest {number}", room=host.code)
        await in_step([host, guest])
        await play_box_round([host, guest])
        await host.act("remove", player=guest.view["you"])
    first, second = [(await history(node, host.code, page))[0] for page in (1, 2)]
    assert (len(first.players), len(second.players), first.pages) == (PAGE_SIZE, 4, 2)
    rows = [*first.players, *second.players]
    assert len({row.id for row in rows}) == PAGE_SIZE + 4
    assert [row.place for row in rows] == [1 + sum(o.wins > r.wins for o in rows) for r in rows]


@in_virtual_time
async def test_a_first_look_reads_no_more_of_an_old_room_than_of_a_young_one(monkeypatch):
    monkeypatch.setattr("gamenight.server.runtime.history.MILESTONE_BYTES", 3000)
    costs = []
    for evenings in (PAGE_SIZE + 1, 6 * PAGE_SIZE):
        node = LocalNode()
        players = host, *_ = await node.table()
        await play_evenings(players, evenings)
        await stop_with_all_saved(node)
        again = LocalNode(node.disk)
        reads = count_reads(again, monkeypatch)
        assert (await history(again, host.code))[0].rounds == evenings
        costs.append(len(reads))
    assert max(costs) < PAGE_SIZE


@pytest.mark.parametrize("key", [CHRONICLE, evening_key(2)])
@pytest.mark.parametrize("damage", [lambda row: None, lambda row: row[:-1]])
@in_virtual_time
async def test_a_row_that_is_lost_or_damaged_is_derived_again(key, damage):
    node = LocalNode()
    players = host, *_ = await node.table(count=2)
    await play_evenings(players, 3)
    before = await history(node, host.code)
    await stop_with_all_saved(node)
    cached = node.disk.cached[host.code]
    cached[key] = damage(cached[key])
    assert await history(LocalNode(node.disk), host.code) == before


@in_virtual_time
async def test_rounds_that_a_failover_lost_leave_the_history():
    node = LocalNode()
    players = host, *_ = await node.table(count=2)
    await play_evenings(players, 1)
    before, kept = await history(node, host.code), host.view["seq"]
    await play_evenings(players, 2)
    await history(node, host.code)
    await stop_with_all_saved(node)
    del node.disk.logs[host.code][kept:]
    assert await history(LocalNode(node.disk), host.code) == before


@in_virtual_time
async def test_a_table_that_asks_for_the_awards_at_once_is_counted_once(monkeypatch):
    costs = []
    for askers in (1, 10):
        node = LocalNode()
        players = host, *_ = await node.table(count=2)
        await play_evenings(players, 1, rounds=5)
        reads, held = count_reads(node, monkeypatch), node.rooms[host.code].history
        await asyncio.gather(*(node.chronicles.evening(held, 1) for _ in range(askers)))
        costs.append(len(reads))
    assert costs[1] < 2 * costs[0]


@in_virtual_time
async def test_the_standings_take_a_new_name_and_a_hidden_one_leaves_every_page():
    node = LocalNode()
    players = host, guest = await node.table(count=2)
    await play_evenings(players, 2, rounds=4)
    await history(node, host.code)
    await host.act("rename", name="Ann")
    standings, listed = await history(node, host.code)
    assert {player.name for player in standings.players} == {"Ann", "Player 2"}
    assert {row.name for row in listed.evenings[1].standings} == {"Player 1", "Player 2"}

    assert any("Player 2" in award.names for each in listed.evenings for award in each.awards)
    await host.act("hide", player=guest.view["you"])
    assert "Player 2" not in repr(await history(node, host.code))


@in_virtual_time
async def test_the_round_in_play_is_not_in_the_history():
    node = LocalNode()
    players = host, *_ = await node.table(count=3)
    await play_box_round(players)
    await host.act("choose-game", game="kenneth")
    before = await history(node, host.code)
    await host.act("start")
    assert await history(node, host.code) == before


@in_virtual_time
async def test_an_evening_that_ends_while_it_is_being_read_is_not_over_a_round_too_soon(
    monkeypatch,
):
    node = LocalNode()
    players = host, _ = await node.table(count=2)
    await host.act("set-goal", goal={"kind": "rounds", "count": 2})
    await play_box_round(players)
    real_fold = past.fold_page

    async def fold_slowly(*arguments):
        await asyncio.sleep(60)
        return await real_fold(*arguments)

    monkeypatch.setattr(past, "fold_page", fold_slowly)
    asking = asyncio.create_task(node.chronicles.evening(node.rooms[host.code].history, 1))
    await asyncio.sleep(1)
    await play_box_round(players)
    evening = await asking
    assert (evening.rounds, evening.over) == (1, False)


@in_virtual_time
async def test_those_who_wait_for_one_rooms_history_count_towards_the_limit(monkeypatch):
    monkeypatch.setattr(finished_rounds, "MOST_WAITING", 6)
    node = LocalNode()
    players = host, *_ = await node.table()
    await play_box_round(players)
    asked = [node.chronicles.standings(node.rooms[host.code].history, 1) for _ in range(20)]
    answers = await asyncio.gather(*asked, return_exceptions=True)
    assert 1 < sum(not isinstance(answer, Refusal) for answer in answers) <= 6
