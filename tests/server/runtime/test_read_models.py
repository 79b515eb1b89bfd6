"""What a room's state no longer holds is in the read models, which can always be derived again."""

import asyncio

import pytest

from gamenight.server.core.read_models import FormerPlayer, RoundResult
from gamenight.server.core.room import LISTED_DEPARTED
from gamenight.server.runtime import finished_rounds, history, past
from gamenight.server.runtime.derived import LATEST
from gamenight.server.runtime.node import LINGER_SECONDS
from tests.support.memory_store import MemoryStore
from tests.support.nodes import LocalNode, in_virtual_time
from tests.support.playing import (
    call_off_rounds,
    count_reads,
    play_box_round,
    stop_with_all_saved,
)
from tests.support.raw_client import in_step
from tests.support.virtual_time import virtual_now


async def facts(node, code, kind):
    async with node.reading(code) as room:
        return [fact async for fact in past.facts(room.history, node.services, kind)]


async def have_guests(node, host, count):
    """Each joins, stakes a chip in a round, and leaves it to the host."""
    guests = []
    for _ in range(count):
        guests.append(guest := await node.connect())
        await guest.enter("join", name=f"Guest {host.view['seq']:04}", room=host.code)
        await in_step([host, guest])
        await host.act("start")
        await host.act("remove", player=guest.view["you"])
        while not host.view["round"].get("over"):
            fields = dict(host.view["round"]["actions"][0])
            await host.act(fields.pop("type"), **fields)
    return guests


@in_virtual_time
async def test_each_finished_round_has_a_result_that_suits_any_game():
    node = LocalNode()
    players = host, *_ = await node.table(count=3)
    await play_box_round(players)
    box_winners = host.table["winners"]
    await host.act("choose-game", game="kenneth")
    await call_off_rounds(host, 1)
    began = virtual_now()
    await host.act("start")
    await host.sees(lambda view: view["round"].get("over"))

    box, called_off, kenneth = await facts(node, host.code, RoundResult)

    assert (box.game, list(box.winners), box.called_off) == ("shut-the-box", box_winners, False)
    assert (called_off.number, called_off.winners, called_off.called_off) == (2, (), True)
    assert (kenneth.game, kenneth.winners) == ("kenneth", (host.table["kenneth"],))
    assert (kenneth.began_at, kenneth.ended_at) == (began, began + 8 * 60_000)
    assert [player.name for player in kenneth.players] == ["Player 1", "Player 2", "Player 3"]


@in_virtual_time
async def test_a_summary_is_read_without_the_log_unless_the_room_has_moved_on(monkeypatch):
    node = LocalNode()
    host, guest = await node.table(count=2)
    await call_off_rounds(host, 2)
    await asyncio.sleep(1)
    await host.act("choose-game", game="kenneth")
    reader, size = LocalNode(node.disk), sum(len(r.data) for r in node.disk.logs[host.code])

    summary = await past.summary(host.code, reader.services)

    assert (summary.code, summary.game, summary.rounds) == (host.code, "kenneth", 2)
    assert (len(summary.players), summary.last_active, summary.log_bytes) == (
        2,
        virtual_now(),
        size,
    )
    await host.act("remove", player=2)
    for player in (host, guest):
        player.handler.end()
    await asyncio.sleep(LINGER_SECONDS + 1)
    reads = count_reads(reader, monkeypatch)
    assert (len((await past.summary(host.code, reader.services)).players), reads) == (1, [])
    assert await past.summary("BCDFG", reader.services) is None


@in_virtual_time
async def test_views_and_snapshots_list_the_latest_departed_and_a_read_model_keeps_the_rest():
    node = LocalNode()
    [host] = await node.table()
    await host.configure(stake=1)
    sizes = []
    for _ in range(2):
        await have_guests(node, host, 30)
        await asyncio.sleep(1)
        sizes.append(len(node.disk.cached[host.code][LATEST]))

    room = host.view["room"]
    former = await facts(node, host.code, FormerPlayer)

    assert [player["id"] for player in room["departed"]] == list(range(42, 62))
    assert len(room["lobby"]["totals"]) == 1 + LISTED_DEPARTED
    assert sizes[1] < sizes[0] * 1.05
    assert [each.player.id for each in former] == list(range(2, 42))
    assert former[0].totals == {"shut-the-box": {"player": 2, "won": 0, "shut": 0, "chips": -1}}
    chips = sum(total["chips"] for total in room["lobby"]["totals"])
    assert (chips + room["lobby"]["pot"], room["lobby"]["unlisted_chips"]) == (40, -40)


@pytest.mark.parametrize("cache_is_lost", [False, True])
@in_virtual_time
async def test_a_join_sent_again_long_after_its_player_was_removed_takes_no_new_seat(cache_is_lost):
    node = LocalNode()
    [host] = await node.table()
    first, *_ = await have_guests(node, host, 25)
    await stop_with_all_saved(node)
    if cache_is_lost:
        node.disk.cached[host.code] = {LATEST: node.disk.cached[host.code][LATEST]}

    again = await LocalNode(node.disk).connect()

    answer = await again.enter("join", name="Guest", room=host.code, token=first.token)
    assert answer["code"] == "no-seat"


@in_virtual_time
async def test_a_player_who_is_no_longer_listed_gets_their_totals_back_by_a_claim():
    node = LocalNode()
    [host] = await node.table()
    await host.configure(stake=1)
    first, *_ = await have_guests(node, host, 25)
    phone, name = await node.connect(), first.view["room"]["seats"][1]["name"]
    await phone.enter("claim", name=name, room=host.code)

    await host.act("approve-claim", claim=1)

    lobby = host.view["room"]["lobby"]
    assert lobby["totals"][-1] == {"player": 2, "won": 0, "shut": 0, "chips": -1}
    assert lobby["unlisted_chips"] == -4


def lose_all_but_the_snapshot(rows):
    for key in rows.keys() - {LATEST}:
        del rows[key]


def lose_one_row(rows):
    del rows["round 17"]


def damage_the_milestones_and_a_row(rows):
    for key in [*(key for key in rows if key.startswith("snapshot ")), "round 29"]:
        rows[key] = rows[key][:-1]


@pytest.mark.parametrize(
    "harm", [lose_all_but_the_snapshot, lose_one_row, damage_the_milestones_and_a_row]
)
@in_virtual_time
async def test_rows_that_are_lost_are_derived_again(harm, monkeypatch):
    monkeypatch.setattr(history, "MILESTONE_BYTES", 3000)
    monkeypatch.setattr(past, "ROWS_TO_A_PAGE", 8)
    node = LocalNode()
    [host] = await node.table()
    await call_off_rounds(host, 30)
    told = await node.rounds(host.code), await node.export(host.code)
    await stop_with_all_saved(node)
    rows = node.disk.cached[host.code]
    saved = dict(rows)
    harm(rows)

    restarted = LocalNode(node.disk)

    assert (await restarted.rounds(host.code), await restarted.export(host.code)) == told
    await stop_with_all_saved(restarted)
    assert all(rows[key] == saved[key] for key in saved if key.startswith("round"))
    assert rows[LATEST] == saved[LATEST]


@in_virtual_time
async def test_rows_of_rounds_that_a_failover_lost_are_not_believed():
    node = LocalNode()
    [host] = await node.table()
    await call_off_rounds(host, 3)
    await stop_with_all_saved(node)
    lost_rows = {key: row for key, row in node.disk.cached[host.code].items() if "round" in key}
    del node.disk.logs[host.code][3:]
    after = LocalNode(node.disk)
    again = await after.resume(host)
    for _ in range(3):
        await play_box_round([again])
    await stop_with_all_saved(after)
    node.disk.cached[host.code] |= lost_rows
    restarted = LocalNode(node.disk)

    async with restarted.reading(host.code) as room:
        assert b"called-off" not in await restarted.replays.one(room.history, 2)
    endings = [listing["result"]["ending"] for listing in await restarted.rounds(host.code)]
    assert [ending == "called-off" for ending in endings] == [True, False, False, False]


@in_virtual_time
async def test_a_replay_reads_from_the_nearest_milestone_and_only_once(monkeypatch):
    monkeypatch.setattr(history, "MILESTONE_BYTES", 3000)
    node = LocalNode()
    [host] = await node.table()
    await call_off_rounds(host, 100)
    async with node.reading(host.code) as room:
        reads = count_reads(node, monkeypatch)

        first = await node.replays.one(room.history, 70)
        assert 0 < len(reads) < 20
        reads.clear()

        assert await node.replays.one(room.history, 70) == first
        assert len(reads) == 1  # The check that the round is still in the log.


@in_virtual_time
async def test_only_a_few_replays_are_built_at_once_and_the_queue_has_an_end(monkeypatch):
    monkeypatch.setattr(finished_rounds, "MOST_WAITING", 6)
    node = LocalNode()
    [host] = await node.table()
    await call_off_rounds(host, 8)
    real_fold, folding, most = past.fold_page, set(), []

    async def fold_slowly(earlier, services, limit):
        folding.add(earlier)
        most.append(len(folding))
        await asyncio.sleep(1)
        folding.remove(earlier)
        return await real_fold(earlier, services, limit)

    monkeypatch.setattr(past, "fold_page", fold_slowly)
    asked = []
    for number in range(1, 9):
        asked.append(asyncio.create_task(node.replays.one(node.rooms[host.code].history, number)))
        await asyncio.sleep(0.01)

    answers = await asyncio.gather(*asked, return_exceptions=True)

    assert max(most) == finished_rounds.READ_AT_ONCE
    assert [getattr(answer, "code", None) for answer in answers] == (
        [None] * 6 + ["too-many-replays"] * 2
    )


@in_virtual_time
async def test_a_store_with_only_logs_keeps_its_read_models_in_the_nodes_memory(monkeypatch):
    node = LocalNode(store_type=MemoryStore)
    [host] = await node.table()
    await call_off_rounds(host, 50)
    host.handler.end()
    await asyncio.sleep(LINGER_SECONDS + 1)
    reads = count_reads(node, monkeypatch)

    assert len(await node.rounds(host.code)) == 50
    assert len(reads) < 5
    assert not node.disk.cached
