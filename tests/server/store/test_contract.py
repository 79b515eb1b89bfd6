"""What every store promises, checked on each of them."""

import asyncio

import pytest
from fakeredis import FakeServer
from fakeredis.aioredis import FakeAsyncRedisConnection

from gamenight.server.store.inventory import Glance, Tombstone, inventory_of
from gamenight.server.store.log import EMPTY, Append, Broadcast, Head, Record
from gamenight.server.store.pages import read_page
from gamenight.server.store.pubsub import Appended, Message, Subscribed
from gamenight.server.store.redis.address import Address, Endpoint, parse_address
from gamenight.server.store.redis.store import RedisStore
from gamenight.server.store.sqlite import SqliteStore
from tests.support.logs import chain, contents, entries_of, listening, subscribed, write
from tests.support.redis import Cluster, RedisProcess, replicated, sentinel_of

SHARED = ["fakeredis", "redis", "sentinel", "cluster"]
among_nodes = pytest.mark.parametrize("kind", SHARED)


@pytest.fixture(scope="module")
def redis_servers(tmp_path_factory):
    with RedisProcess(tmp_path_factory.mktemp("redis")) as server:
        yield server.url, [server]


@pytest.fixture(scope="module")
def sentinel_servers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sentinel")
    with replicated(folder) as (primary, _), sentinel_of(primary, folder) as sentinel:
        yield sentinel.url, [primary]


@pytest.fixture(scope="module")
def cluster_servers(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster.url, cluster.members


@pytest.fixture(params=["sqlite", *SHARED])
def kind(request):
    return request.param


@pytest.fixture
def open_node(kind, request, tmp_path, closing):
    """Opens one more connection to the same, at first empty, store."""
    if kind == "fakeredis":
        seeds, options = (Endpoint("fake", 1),), {"server": FakeServer()}
        address = Address("single", seeds, options, FakeAsyncRedisConnection)
    elif kind != "sqlite":
        url, primaries = request.getfixturevalue(f"{kind}_servers")
        address = parse_address(url)
        for primary in primaries:
            primary.client.flushall()

    async def open_store():
        if kind == "sqlite":
            return closing(await SqliteStore.open(tmp_path))
        return closing(await RedisStore.open(address, wait_replicas=int(kind == "sentinel")))

    return open_store


@pytest.fixture
async def store(open_node):
    return await open_node()


async def test_an_unknown_room_is_empty(store):
    assert await store.read("BCDFG", 1, 10) == []
    assert await store.last("BCDFG") is None
    assert await contents(store) == {}


async def test_entries_come_back_in_order_with_their_heads(store):
    entries = [b"first", b"", bytes(range(256)), b"x" * 300_000]
    await write(store, "BCDFG", *entries)
    expected = [Record(a.after.then(a.data), a.data) for a in chain("BCDFG", *entries)]
    assert await store.read("BCDFG", 1, 10) == expected
    assert await store.read("BCDFG", 2, 2) == expected[1:3]
    assert await store.read("BCDFG", 5, 10) == []
    assert await store.last("BCDFG") == expected[-1]


async def test_an_append_must_follow_the_head(store):
    first = await write(store, "BCDFG", b"one")
    head = await write(store, "BCDFG", b"two", after=first)
    behind, beside, ahead = first, first.then(b"another"), head.then(b"lost")
    for wrong in EMPTY, behind, beside, ahead:
        assert await store.append([Append("BCDFG", wrong, b"three")]) == [False]
    assert await store.append([Append("HJKLM", head, b"three")]) == [False]
    assert await contents(store) == {"BCDFG": [b"one", b"two"]}


async def test_each_entry_of_a_batch_is_judged_alone_and_in_order(store):
    rooms = [f"R{n}" for n in range(20)]
    batch = [Append(room, EMPTY, data) for data in (b"won", b"lost") for room in rooms]
    batch += [Append(room, EMPTY.then(b"won"), b"next") for room in rooms]
    assert await store.append(batch) == [True] * 20 + [False] * 20 + [True] * 20
    assert await contents(store) == {room: [b"won", b"next"] for room in rooms}


async def test_an_empty_batch_is_nothing_to_do(store):
    assert await store.append([]) == []


async def test_of_nodes_that_race_exactly_one_wins(open_node):
    nodes = [await open_node() for _ in range(4)]
    racers = [node.append([Append("BCDFG", EMPTY, b"%d" % n)]) for n, node in enumerate(nodes)]
    results = await asyncio.gather(*racers)
    assert sorted(results) == [[False], [False], [False], [True]]
    assert await entries_of(nodes[0], "BCDFG") == [b"%d" % results.index([True])]


async def test_an_append_whose_reply_is_lost_can_be_repeated_safely(store):
    """The caller gives up at each point in turn, before and after the write."""
    head = EMPTY
    for patience in range(12):
        entry = Append("BCDFG", head, b"%d" % patience)
        attempt = asyncio.create_task(store.append([entry]))
        for _ in range(patience):
            await asyncio.sleep(0)
        attempt.cancel()
        await asyncio.wait([attempt])
        await store.append([entry])
        head = head.then(entry.data)
        assert await store.last("BCDFG") == Record(head, entry.data)
    assert await entries_of(store, "BCDFG") == [b"%d" % n for n in range(12)]


async def test_a_room_is_deleted_only_at_its_head(store):
    old = await write(store, "BCDFG", b"one")
    head = await write(store, "BCDFG", b"two", after=old)
    await write(store, "HJKLM", b"kept")
    assert not await store.delete("BCDFG", old)
    assert not await store.delete("BCDFG", Head(head.seq, head.checksum ^ 1))
    assert await store.delete("BCDFG", head)
    assert not await store.delete("BCDFG", head)
    assert not await store.delete("BCDFG", EMPTY)
    await write(store, "BCDFG", b"anew")
    assert await contents(store) == {"BCDFG": [b"anew"], "HJKLM": [b"kept"]}


async def test_every_room_is_listed_once(store):
    rooms = [f"R{n:04}" for n in range(1100)]
    await store.append([Append(room, EMPTY, b"one") for room in rooms])
    await write(store, rooms[0], b"two", after=EMPTY.then(b"one"))
    await store.check()
    assert sorted([room async for room in store.rooms()]) == rooms


async def test_more_readers_than_connections_are_all_served(store):
    await write(store, "BCDFG", b"one")
    reads = await asyncio.gather(*(entries_of(store, "BCDFG") for _ in range(150)))
    assert reads == [[b"one"]] * 150


@among_nodes
async def test_news_tells_of_what_others_stored_and_of_nothing_else(store, open_node):
    other = await open_node()
    async with listening(store) as news:
        await write(store, "OWN", b"not news")
        await store.broadcast(b"not news either")
        one, two = chain("BCDFG", b"one:1", b"\x00two")
        await other.append([one, Append("BCDFG", EMPTY, b"refused"), two])
        assert [await anext(news), await anext(news)] == [one, two]
        await other.broadcast(b"1:here")
        assert await anext(news) == Broadcast(b"1:here")


@among_nodes
async def test_a_node_hears_only_what_others_do_on_its_own_topics(store, open_node):
    other = await open_node()
    async with subscribed(store, "BCDFG", "HJKLM") as (pubsub, heard):
        await write(store, "HJKLM", b"its own")
        await pubsub.publish([Message("BCDFG", b"its own")])
        await write(other, "NPQRS", b"another room")
        one, two = chain("BCDFG", b"one 1", b"\x00two")
        await other.append([one, Append("BCDFG", EMPTY, b"refused"), two])
        await other.pubsub().publish([Message("NPQRS", b"elsewhere"), Message("BCDFG", b"a b")])

        entries = [Appended("BCDFG")] * 2 if store._primaries.wait_replicas else [one, two]
        assert [await heard.get() for _ in range(3)] == [*entries, Message("BCDFG", b"a b")]
        pubsub.unsubscribe("BCDFG")
        await other.pubsub().publish([Message("BCDFG", b"too late")])
        pubsub.subscribe("BCDFG")
        while (news := await heard.get()) != Subscribed("BCDFG"):
            assert news == Message("BCDFG", b"too late")


@pytest.mark.parametrize(
    ("first", "limit", "size", "count", "is_full"),
    [
        (1, 500, 10**6, 203, False),
        (1, 70, 10**6, 70, True),
        (1, 500, 95, 11, True),
        (200, 500, 100, 2, True),
        (201, 500, 100, 2, True),
        (203, 500, 100, 1, False),
        (1, 500, 60_000, 202, True),
        (1, 500, 70_000, 202, True),
    ],
)
async def test_a_page_ends_at_its_count_or_its_size(store, first, limit, size, count, is_full):
    entries = [b"%010d" % n for n in range(200)] + [b"x" * 50_000] * 3
    await write(store, "BCDFG", *entries)

    page = await read_page(store, "BCDFG", first, limit, size)

    assert page == (await store.read("BCDFG", first, count), is_full)


async def test_cached_values_last_as_long_as_their_room(store, open_node):
    head = await write(store, "BCDFG", b"one")
    await store.cache.put({"BCDFG": {"a": b"old", "b": b"\x00"}, "HJKLM": {"a": b"no such room"}})
    await store.cache.put({"BCDFG": {"a": b"new"}})
    other = await open_node()

    assert await other.cache.get("BCDFG", ["a", "c", "b"]) == [b"new", None, b"\x00"]
    assert await other.cache.get("HJKLM", ["a"]) == [None]
    assert await contents(store) == {"BCDFG": [b"one"]}
    assert await other.delete("BCDFG", head)
    assert await store.cache.get("BCDFG", ["a", "b"]) == [None, None]


async def test_each_deleted_room_leaves_a_tombstone_until_that_is_removed(store):
    inventory, tombstones = inventory_of(store), []
    for first in b"one room", b"a later room":
        head = await write(store, "BCDFG", first, b"two")
        assert not await store.delete("BCDFG", EMPTY.then(first))
        assert await inventory.tombstones("BCDFG") == tombstones
        assert await store.delete("BCDFG", head)
        tombstones.append(Tombstone(EMPTY.then(first).checksum, head))
    assert set(await inventory.tombstones("BCDFG")) == set(tombstones)
    assert await inventory.tombstones("HJKLM") == []
    assert await contents(store) == {}
    await inventory.remove_tombstone("BCDFG", tombstones[0].first)
    assert await inventory.tombstones("BCDFG") == tombstones[1:]


async def test_the_inventory_has_the_last_backup_and_many_rooms_at_a_glance(store):
    inventory, rooms = inventory_of(store), ["BCDFG", "HJKLM", "NPQRS"]
    assert await inventory.last_backup() is None
    await inventory.note_backup(1234)
    assert await inventory.last_backup() == 1234
    heads = [await write(store, room, room.encode()) for room in rooms[:2]]
    await store.cache.put({"HJKLM": {"key": b"value"}})
    expected = [Glance(heads[0], None), Glance(heads[1], b"value"), Glance(None, None)]
    assert await inventory.glance(rooms, "key") == expected
