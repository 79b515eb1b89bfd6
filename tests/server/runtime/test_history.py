import asyncio

import pytest

from gamenight.server.runtime import loading, past
from gamenight.server.runtime.node import LINGER_SECONDS
from gamenight.server.store.log import Append, Record, StoreUnavailable
from tests.support.memory_store import MemoryStore
from tests.support.nodes import LocalNode, in_virtual_time


def locked(view):
    return view["room"].get("locked")


@in_virtual_time
async def test_after_a_lost_tail_viewers_come_back_to_what_the_log_holds(monkeypatch):
    node = LocalNode()
    [host] = await node.table()
    await host.act("lock", locked=True)
    monkeypatch.setattr(node.disk, "tell", lambda news, sender: None)

    node.disk.logs[host.code].pop()
    elsewhere = await LocalNode(node.disk).resume(host)
    await elsewhere.act("choose-game", game="kenneth")

    view = await host.sees(lambda view: not locked(view))
    assert (view["seq"], view["room"]["game"]) == (2, "kenneth")


@in_virtual_time
async def test_a_replay_never_reads_a_round_that_took_the_place_of_a_lost_one():
    node = LocalNode()
    host, *_ = await node.table("kenneth", 3)
    await host.act("start")
    await host.act("call-off")
    async with node.reading(host.code) as room:
        node.disk.logs[host.code].pop()

        with pytest.raises(StoreUnavailable):
            await node.replays.one(room.history, 1)


@pytest.mark.parametrize("entries", [2, 3, 4, 6, 7])
@in_virtual_time
async def test_a_log_of_several_pages_is_read_whole(entries, monkeypatch):
    for module in (loading, past):
        monkeypatch.setattr(module, "PAGE_ENTRIES", 3)
    node = LocalNode()
    [host] = await node.table()
    await host.act("start")
    for _ in range(entries):
        await host.act("lock", locked=True)
    await host.act("call-off")
    other = LocalNode(node.disk, store_type=MemoryStore)

    assert (await other.resume(host)).view["round"] == host.view["round"]
    assert [len(replay["frames"]) for replay in await other.export(host.code)] == [2]


def flip_a_byte(disk, code):
    record = disk.logs[code][1]
    disk.logs[code][1] = Record(record.head, record.data.replace(b"true", b"fals"))


def lose_a_middle_entry(disk, code):
    del disk.logs[code][1]


def add_what_is_no_entry(disk, code):
    disk.write(Append(code, disk.head(code), b"shopping list"), None)


def add_an_entry_that_cannot_happen(disk, code):
    entry = b'{"version":1,"at":0,"by":1,"id":"x","events":[{"type":"box.closed","levers":[1]}]}'
    disk.write(Append(code, disk.head(code), entry), None)


@pytest.mark.parametrize(
    "harm",
    [
        flip_a_byte,
        lose_a_middle_entry,
        add_what_is_no_entry,
        add_an_entry_that_cannot_happen,
    ],
)
@in_virtual_time
async def test_a_damaged_room_is_named_and_does_not_affect_the_others(harm):
    node = LocalNode()
    [victim], [neighbour] = await node.table(), await node.table()
    await victim.act("lock", locked=True)
    await victim.act("start")
    await node.stop()

    harm(node.disk, victim.code)
    restarted = LocalNode(node.disk)

    assert (await restarted.resume(victim)).welcome["code"] == "room-damaged"
    assert await (await restarted.resume(neighbour)).act("start") is None


@in_virtual_time
async def test_the_players_of_a_room_that_is_damaged_under_them_are_told(caplog):
    node = LocalNode()
    [host] = await node.table()

    add_an_entry_that_cannot_happen(node.disk, host.code)

    assert (await host.error())["code"] == "room-damaged"
    assert ("gamenight doctor" in caplog.text, host.code in caplog.text) == (True, False)


@in_virtual_time
async def test_the_players_of_a_deleted_room_are_told():
    node = LocalNode()
    [host] = await node.table()

    del node.disk.logs[host.code]

    assert (await host.error())["code"] == "no-such-room"


@in_virtual_time
async def test_a_room_leaves_memory_a_little_after_its_last_socket():
    node = LocalNode()
    [host] = await node.table()
    host.handler.end()
    await asyncio.sleep(LINGER_SECONDS - 1)
    again = await node.resume(host)
    await asyncio.sleep(60)
    assert list(node.rooms) == [host.code]

    again.handler.end()
    await asyncio.sleep(LINGER_SECONDS + 1)

    assert not node.rooms
    assert not node.presence.present(host.code)
