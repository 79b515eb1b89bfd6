"""A snapshot saves time, and changes nothing else."""

import asyncio
from dataclasses import replace

import pytest

from gamenight.server.core import snapshot
from gamenight.server.games import load_games
from gamenight.server.games.shut_the_box.state import Box, Ledger
from gamenight.server.runtime import loading, past
from gamenight.server.runtime.derived import LATEST
from gamenight.server.runtime.history import RECENT_COMMANDS, History
from gamenight.server.runtime.loading import Rebuild
from gamenight.server.runtime.services import REBUILDS_AT_ONCE, Services
from gamenight.server.store.log import StoreUnavailable
from tests.support.memory_store import MemoryStore
from tests.support.nodes import LocalNode, in_virtual_time
from tests.support.playing import (
    call_off_rounds,
    count_reads,
    play_box_round,
    stop_with_all_saved,
)
from tests.support.virtual_time import virtual_now

REMEMBERED = [name for name in History.__slots__ if name not in ("_services", "unsaved")]


def remembered(history):
    return {name: getattr(history, name) for name in REMEMBERED}


async def full_fold(disk, code):
    return await Rebuild(code, Services(MemoryStore(disk), load_games())).finish()


async def room_with_a_past(node):
    """Both games have been played, and a vote is going round."""
    players = host, *_ = await node.table(count=3)
    await host.configure(stake=5)
    for _ in range(3):
        await play_box_round(players)
    await host.act("choose-game", game="kenneth")
    await call_off_rounds(host, 60)
    await host.act("start")
    await host.act("kenneth.accuse", suspect=3)
    await stop_with_all_saved(node)
    return host


@in_virtual_time
async def test_a_cold_room_costs_its_snapshot_and_tail_and_equals_the_full_fold(monkeypatch):
    node = LocalNode()
    host = await room_with_a_past(node)
    restarted = LocalNode(node.disk)
    reads = count_reads(restarted, monkeypatch)

    again = await restarted.resume(host)

    assert again.view["round"] == host.view["round"] | {"hand": again.view["round"]["hand"]}
    assert len({record.head for record in reads}) == 3  # The snapshot's own entry, and two more.
    history = restarted.rooms[host.code].history
    assert remembered(history) == remembered(await full_fold(node.disk, host.code))


def lose_it(disk, code, monkeypatch):
    disk.cached.clear()


def flip_a_bit(disk, code, monkeypatch):
    disk.cached[code][LATEST] = disk.cached[code][LATEST].replace(b"Player 2", b"Player 3")


def cut_it_short(disk, code, monkeypatch):
    disk.cached[code][LATEST] = disk.cached[code][LATEST][:2]


def put_another_row_there(disk, code, monkeypatch):
    disk.cached[code][LATEST] = disk.cached[code]["round 1"]


def outdate_it(disk, code, monkeypatch):
    monkeypatch.setattr(snapshot, "SNAPSHOT_VERSION", snapshot.SNAPSHOT_VERSION + 1)


def lose_the_entries_under_it(disk, code, monkeypatch):
    del disk.logs[code][-4:]


@pytest.mark.parametrize(
    "harm",
    [
        lose_it,
        flip_a_bit,
        cut_it_short,
        put_another_row_there,
        outdate_it,
        lose_the_entries_under_it,
    ],
)
@in_virtual_time
async def test_a_snapshot_that_cannot_be_used_only_costs_time_and_is_replaced(harm, monkeypatch):
    node = LocalNode()
    host = await room_with_a_past(node)
    harm(node.disk, host.code, monkeypatch)
    truth = remembered(await full_fold(node.disk, host.code))

    for is_folded_whole in (True, False):
        restarted = LocalNode(node.disk)
        reads = count_reads(restarted, monkeypatch)
        await restarted.resume(host)

        assert remembered(restarted.rooms[host.code].history) == truth
        assert any(record.head.seq == 1 for record in reads) == is_folded_whole
        await stop_with_all_saved(restarted)


@in_virtual_time
async def test_a_snapshot_of_a_log_that_forked_under_the_same_numbers_is_not_believed():
    node = LocalNode()
    [host] = await node.table()
    await call_off_rounds(host, 1)
    await stop_with_all_saved(node)
    del node.disk.logs[host.code][1:]
    elsewhere = await LocalNode(node.disk, store_type=MemoryStore).resume(host)
    for locked in (False, True):
        await elsewhere.act("lock", locked=locked)

    room = (await LocalNode(node.disk).resume(host)).view["room"]

    assert (room["finished_rounds"], room["locked"]) == (0, True)


@pytest.mark.parametrize("command", ["add-bot", "start", "call-off"])
@in_virtual_time
async def test_a_command_sent_again_across_snapshots_is_acknowledged_and_not_repeated(command):
    node = LocalNode()
    [host] = await node.table()
    sent = {}
    for kind, fields in (("add-bot", {"level": "casual"}), ("start", {}), ("call-off", {})):
        sent[kind] = {"id_": kind, "step": host.view["seq"], **fields}
        await host.act(kind, **sent[kind])
    await call_off_rounds(host, RECENT_COMMANDS)
    await stop_with_all_saved(node)
    entries = len(node.disk.logs[host.code])

    again = await LocalNode(node.disk).resume(host)

    assert await again.act(command, **sent[command]) is None
    assert await again.act(command, **sent[command] | {"id_": "never sent"}) == "stale"
    assert len(node.disk.logs[host.code]) == entries


@in_virtual_time
async def test_a_command_sent_again_late_in_one_long_lobby_is_not_repeated():
    node = LocalNode()
    [host] = await node.table()
    await host.act("add-bot", id_="once", step=0, level="casual")
    for _ in range(2 * RECENT_COMMANDS):
        await host.act("lock", locked=True)

    assert await host.act("add-bot", id_="once", step=0, level="casual") is None
    assert len(node.rooms[host.code].history.room.seats) == 2


@in_virtual_time
async def test_a_game_that_has_no_snapshots_is_folded_whole():
    games = {id_: replace(game, snapshot_version=None) for id_, game in load_games().items()}
    node = LocalNode(games=games)
    host = await room_with_a_past(node)

    restarted = LocalNode(node.disk, games=games)

    assert LATEST not in node.disk.cached[host.code]
    assert (await restarted.resume(host)).table == host.table
    assert len(await restarted.export(host.code)) == 63


@in_virtual_time
async def test_a_state_that_does_not_fit_its_own_types_is_logged_and_folded_whole(caplog):
    box = load_games()["shut-the-box"]
    games = {box.id: replace(box, initial=Box(ledger=Ledger(unlisted_chips=0.5)))}
    node = LocalNode(games=games)
    [host] = await node.table()
    await call_off_rounds(host, 1)
    await stop_with_all_saved(node)

    assert (await LocalNode(node.disk, games=games).resume(host)).view["seq"] == 3
    assert "does not fit its types" in caplog.text


@in_virtual_time
async def test_a_search_for_an_old_command_keeps_no_other_move_waiting(monkeypatch):
    node = LocalNode()
    host, guest = await node.table(count=2)
    for _ in range(2 * RECENT_COMMANDS):
        await host.act("lock", locked=True)
    real_find, began = past.find_command, virtual_now()

    async def find_slowly(code, services, player, act, first):
        await asyncio.sleep(60 if first == 1 else 0)
        return await real_find(code, services, player, act, first)

    monkeypatch.setattr(past, "find_command", find_slowly)
    leaving = asyncio.create_task(guest.act("leave", step=0))
    await asyncio.sleep(1)

    assert await host.act("lock", locked=False) is None
    assert virtual_now() - began == 1000
    assert await leaving is None


@in_virtual_time
async def test_a_large_deck_is_stored_once_in_the_log_and_seldom_in_snapshots(monkeypatch):
    node = LocalNode()
    host, *_ = await node.table("kenneth", 3)
    deck = [{"name": f"{'Place ' * 9}{number}"} for number in range(500)]
    await host.act("kenneth.use-deck", locations=deck)
    saved = []
    monkeypatch.setattr(node.services.derived, "save", lambda code, rows: saved.extend(rows))

    await call_off_rounds(host, 40)

    _, _, _, with_deck, *rounds = (len(record.data) for record in node.disk.logs[host.code])
    assert sum(rounds) < with_deck
    assert 0 < saved.count(LATEST) <= 4


@in_virtual_time
async def test_a_rebuild_that_is_interrupted_goes_on_where_it_was(monkeypatch):
    monkeypatch.setattr(loading, "PAGE_ENTRIES", 7)
    node = LocalNode()
    [host] = await node.table()
    await host.act("start")
    for _ in range(98):
        await host.act("lock", locked=True)
    restarted = LocalNode(node.disk)
    store, firsts = restarted.services.store, []
    real_read = store.read

    async def fail_every_fifth_read(room, first, limit):
        firsts.append(first)
        if len(firsts) % 5 == 0:
            raise StoreUnavailable("timed out")
        return await real_read(room, first, limit)

    monkeypatch.setattr(store, "read", fail_every_fifth_read)
    for _ in range(4):
        with pytest.raises(StoreUnavailable):
            await restarted.resume(host)

    assert (await restarted.resume(host)).view["seq"] == 100
    assert firsts == sorted(firsts)


@in_virtual_time
async def test_long_rebuilds_take_turns_and_keep_no_new_room_waiting(monkeypatch):
    monkeypatch.setattr(loading, "PAGE_ENTRIES", 10)
    node = LocalNode()
    hosts = [(await node.table())[0] for _ in range(4 * REBUILDS_AT_ONCE)]
    for host in hosts:
        await call_off_rounds(host, 7)
    await node.stop()
    node.disk.cached.clear()
    restarted = LocalNode(node.disk)
    store, loop = restarted.services.store, asyncio.get_running_loop()
    real_read, began = store.read, loop.time()

    async def read_later_pages_slowly(room, first, limit):
        await asyncio.sleep(60 if first == 10 else 0)
        return await real_read(room, first, limit)

    async def minutes_until(arrival):
        await arrival
        return round((loop.time() - began) / 60)

    monkeypatch.setattr(store, "read", read_later_pages_slowly)
    arrivals = [*map(restarted.resume, hosts), restarted.table()]

    *old, new = await asyncio.gather(*map(minutes_until, arrivals))

    assert (sorted(old), new) == (sorted([1, 2, 3, 4] * REBUILDS_AT_ONCE), 0)
