"""What a node tells its operator, and what it still does when the store is full."""

import asyncio
import io
import logging

import pytest

from gamenight.server.runtime.census import COUNT_SECONDS
from gamenight.server.runtime.listing import list_rooms
from gamenight.server.store.backup import back_up, restore
from gamenight.server.store.inventory import BareInventory, Tombstone
from gamenight.server.store.log import StoreUnavailable
from tests.support.memory_store import FullMemoryStore, MemoryStore
from tests.support.nodes import LocalNode, in_virtual_time


class StoreWithTombstones(FullMemoryStore):
    def __init__(self, disk):
        super().__init__(disk)
        self.inventory, self.deleted = BareInventory(self), {}
        self.inventory.tombstones = self.tombstones

    async def tombstones(self, room):
        return [Tombstone(0, self.deleted[room])] if room in self.deleted else []

    async def delete(self, room, head):
        self.deleted[room] = head
        return await super().delete(room, head)


async def refuse(*_):
    raise StoreUnavailable("The disk is full.")


@in_virtual_time
async def test_one_node_logs_each_room_and_round_without_codes_or_names(caplog):
    caplog.set_level(logging.INFO)
    node = LocalNode()
    host, _ = await node.table(count=2)
    await LocalNode(node.disk).resume(host)
    await host.act("start")
    await host.act("call-off")
    await asyncio.sleep(1)
    assert caplog.messages == [
        "A room was opened for shut-the-box.",
        "A round of shut-the-box finished. Players: 2.",
    ]


@pytest.mark.parametrize("is_open", [True, False])
@in_virtual_time
async def test_rooms_that_vanish_are_logged_once_and_a_deleted_one_is_not(is_open, caplog):
    node = LocalNode(store_type=StoreWithTombstones)
    hosts = [(await node.table())[0] for _ in range(3)]
    for host in [] if is_open else hosts:
        host.handler.end()
    await asyncio.sleep(COUNT_SECONDS + 1)
    await node.services.store.delete(hosts[0].code, node.disk.head(hosts[0].code))
    node.disk.logs.clear()
    await asyncio.sleep(3 * COUNT_SECONDS)
    (line,) = caplog.messages
    assert "vanished" in line
    assert "deletion: 2." in line


@in_virtual_time
async def test_an_idle_node_says_once_that_it_cannot_find_its_rooms(caplog):
    async def no_rooms():
        yield await refuse()

    LocalNode().services.store.rooms = no_rooms
    await asyncio.sleep(3 * COUNT_SECONDS)
    assert caplog.messages == ["Cannot count the store's rooms: The disk is full."]


@in_virtual_time
async def test_a_room_with_an_overdue_deadline_can_be_entered_on_a_full_disk():
    first = LocalNode()
    host, *_ = await first.table("kenneth", 3)
    await host.act("start")
    await first.stop()
    await asyncio.sleep(3600)
    node = LocalNode(first.disk)
    node.services.store.append = refuse

    watcher = await node.connect()
    assert (await watcher.enter("watch", room=host.code))["seq"] == host.view["seq"]
    assert (await node.resume(host)).view["seq"] == host.view["seq"]
    assert await node.rounds(host.code) == []

    del node.services.store.append
    await watcher.sees(lambda view: view["seq"] > host.view["seq"])
    assert len(await node.rounds(host.code)) == 1


@in_virtual_time
async def test_a_room_is_not_shown_from_memory_when_its_log_cannot_be_read():
    node = LocalNode()
    (host,) = await node.table()
    node.services.store.read = refuse
    with pytest.raises(StoreUnavailable):
        await node.resume(host)


@in_virtual_time
async def test_listing_reads_no_log_whose_summary_is_up_to_date():
    node = LocalNode()
    (older,) = await node.table()
    await asyncio.sleep(1)
    newer, _ = await node.table(count=2)
    await node.stop()
    reader = LocalNode(node.disk).services
    reader.store.read = refuse
    rooms, _ = await list_rooms(reader)
    assert [(room.code, len(room.players)) for room in rooms] == [(newer.code, 2), (older.code, 1)]


@in_virtual_time
async def test_a_store_with_only_the_released_interface_is_backed_up_restored_and_listed():
    node, other = LocalNode(store_type=MemoryStore), LocalNode(store_type=MemoryStore)
    (host,) = await node.table()
    await back_up(node.services.store, file := io.BytesIO())
    await restore(other.services.store, file)
    assert [room.code for room in (await list_rooms(other.services)).rooms] == [host.code]
