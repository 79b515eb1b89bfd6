"""Replicas, Sentinel and Cluster, all real, and what each can lose."""

import asyncio

import pytest

from gamenight.server.store.log import EMPTY, Append, StoreUnavailable
from tests.support.logs import contents, entries_of, listening, recovered, write
from tests.support.redis import SERVICE, Cluster, hurry, replicated, sentinel_of
from tests.support.server import free_port


async def test_an_entry_that_replicas_lack_is_neither_accepted_nor_shown(tmp_path, connect):
    with replicated(tmp_path) as (primary, replica):
        writer, reader = [await connect(primary.url, wait_replicas=1, timeout=1) for _ in "wr"]
        async with listening(reader) as news:
            replica.kill()
            with pytest.raises(StoreUnavailable, match="0 of the 1 replicas"):
                await writer.append([Append("BCDFG", EMPTY, b"one")])
            looks = anext(news), reader.read("BCDFG", 1, 9), reader.last("BCDFG"), reader.check()
            for failure in await asyncio.gather(*looks, return_exceptions=True):
                assert "0 of the 1 replicas" in str(failure)
        replica.start()
        assert await recovered(lambda: entries_of(reader, "BCDFG")) == [b"one"]
        assert replica.client.xlen("gamenight:room:BCDFG") == 1


async def test_sentinel_s_new_primary_has_all_that_was_waited_for(tmp_path, connect):
    with replicated(tmp_path) as (primary, replica), sentinel_of(primary, tmp_path) as sentinel:
        gone = f"127.0.0.1:{free_port()}"
        store = await connect(sentinel.url.replace("://", f"://{gone},"))
        head = await write(await connect(sentinel.url, wait_replicas=1), "BCDFG", b"one")
        async with listening(store) as news:
            primary.kill()
            hurry(sentinel)
            with pytest.raises(StoreUnavailable):
                await anext(news)
        await recovered(store.check)
        assert replica.is_primary()
        async with listening(store) as news:
            await write(await connect(sentinel.url), "BCDFG", b"two", after=head)
            assert await anext(news) == Append("BCDFG", head, b"two")
        assert await entries_of(store, "BCDFG") == [b"one", b"two"]


async def test_a_node_leaves_a_living_primary_once_sentinel_has_replaced_it(tmp_path, connect):
    with replicated(tmp_path) as (primary, replica), sentinel_of(primary, tmp_path) as sentinel:
        store = await connect(sentinel.url, timeout=2)
        async with listening(store) as news:
            sentinel.client.execute_command("SENTINEL", "FAILOVER", SERVICE)
            with pytest.raises(StoreUnavailable, match="another primary"):
                await anext(news)
        await write(store, "BCDFG", b"one")
        assert replica.is_primary()
        assert replica.client.xlen("gamenight:room:BCDFG") == 1


async def test_a_wrong_sentinel_url_says_what_to_change(own_redis, tmp_path, connect):
    with sentinel_of(own_redis, tmp_path) as sentinel:
        with pytest.raises(StoreUnavailable, match="watches nothing named other"):
            await connect(sentinel.url.replace(SERVICE, "other"))
        with pytest.raises(StoreUnavailable, match=r"use a redis\+sentinel:// URL"):
            await connect(f"redis://127.0.0.1:{sentinel.port}")


async def test_a_cluster_keeps_every_room_through_the_failover_of_one_shard(tmp_path, connect):
    rooms = [f"R{n}" for n in range(30)]
    with Cluster(tmp_path) as cluster:
        first, _, doomed = cluster.members
        with pytest.raises(StoreUnavailable, match=r"use a redis\+cluster:// URL"):
            await connect(first.url)
        replica = cluster.add_replica(doomed)
        store = await connect(f"redis+cluster://127.0.0.1:{doomed.port}", timeout=2)
        await recovered(store.check)
        assert all(await store.append([Append(room, EMPTY, b"one") for room in rooms]))
        doomed.wait_for_replica()
        assert 0 < replica.client.dbsize() < len(rooms)
        async with listening(store) as news:  # It listens to the first shard, which lives on.
            cluster.lose(doomed)
            with pytest.raises(StoreUnavailable):
                await anext(news)
        await recovered(store.check)
        assert replica.is_primary()
        assert all(await store.append([Append(room, EMPTY.then(b"one"), b"two") for room in rooms]))
        assert await contents(store) == {room: [b"one", b"two"] for room in rooms}


async def test_a_room_is_followed_when_its_slot_moves_to_another_shard(tmp_path, connect):
    key = "gamenight:room:BCDFG"
    with Cluster(tmp_path) as cluster:
        store = await connect(cluster.url)
        head = await write(store, "BCDFG", b"one")
        target, _, source = sorted(cluster.members, key=lambda member: member.client.dbsize())
        slot = source.cluster("KEYSLOT", key)
        target.cluster("SETSLOT", slot, "IMPORTING", source.cluster("MYID"))
        source.cluster("SETSLOT", slot, "MIGRATING", target.cluster("MYID"))
        source.client.migrate("127.0.0.1", target.port, key, 0, 10_000)
        with pytest.raises(StoreUnavailable):  # A room on its way must not look like no room.
            await store.last("BCDFG")
        for member in target, source:
            member.cluster("SETSLOT", slot, "NODE", target.cluster("MYID"))
        await recovered(lambda: store.last("BCDFG"))
        await write(store, "BCDFG", b"two", after=head)
        assert target.client.xlen(key) == 2
