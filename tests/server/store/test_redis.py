"""One real Redis: its failures, its settings and the ways to reach it."""

import asyncio

import pytest

from gamenight.server.store.log import EMPTY, Append, Broadcast, StoreUnavailable, unreadable
from gamenight.server.store.pubsub import Subscribed
from gamenight.server.store.redis import primaries
from gamenight.server.store.redis.server import Server
from tests.support.logs import contents, entries_of, listening, subscribed, write
from tests.support.redis import RedisProcess
from tests.support.relay import Relay
from tests.support.waiting import eventually

SHORT = 1


async def test_what_was_accepted_survives_a_kill_and_the_store_carries_on(own_redis, connect):
    store = await connect(own_redis.url)
    head = await write(store, "BCDFG", b"one")
    own_redis.kill()
    for call in store.check(), store.last("BCDFG"), store.append([Append("BCDFG", head, b"no")]):
        with pytest.raises(StoreUnavailable, match=f"{own_redis.port} cannot be reached"):
            await call
    own_redis.start()
    await write(store, "BCDFG", b"two", after=head)
    assert await entries_of(store, "BCDFG") == [b"one", b"two"]


async def test_a_lost_reply_is_an_unknown_outcome_and_is_never_sent_again(own_redis, connect):
    async with Relay(own_redis.port) as relay:
        store = await connect(f"redis://127.0.0.1:{relay.port}", timeout=SHORT)
        relay.losing = True
        with pytest.raises(StoreUnavailable, match="did not answer"):
            await store.append([Append("BCDFG", EMPTY, b"one")])
        relay.losing = False
        assert await entries_of(store, "BCDFG") == [b"one"]
    assert own_redis.client.info("commandstats")["cmdstat_eval"]["calls"] == 1


async def test_news_outlasts_quiet_and_notices_a_silent_connection(own_redis, connect):
    async with Relay(own_redis.port) as relay:
        store = await connect(f"redis://127.0.0.1:{relay.port}", timeout=SHORT)
        async with listening(store) as news:
            waiting = asyncio.ensure_future(anext(news))
            own_redis.client.config_resetstat()
            await eventually(lambda: calls(own_redis, "ping") > 5 or waiting.done())
            assert not waiting.done()
            relay.losing = True
            with pytest.raises(StoreUnavailable, match="did not answer"):
                await waiting


async def test_news_ends_when_redis_dies(own_redis, connect):
    async with listening(await connect(own_redis.url)) as news:
        own_redis.kill()
        with pytest.raises(StoreUnavailable):
            await anext(news)


def calls(server, command):
    return server.client.info("commandstats").get(f"cmdstat_{command}", {}).get("calls", 0)


async def test_an_entry_is_published_only_if_another_node_has_its_room_open(own_redis, connect):
    store, other = await connect(own_redis.url), await connect(own_redis.url)
    async with subscribed(store, "BCDFG", "HJKLM"), subscribed(other, "HJKLM"):
        await write(store, "BCDFG", b"alone")
        assert calls(own_redis, "spublish") == 0
        await write(store, "HJKLM", b"shared")
    assert (calls(own_redis, "spublish"), calls(own_redis, "publish")) == (1, 0)


async def test_a_lone_node_does_not_ask_who_has_a_room_open(own_redis, connect):
    store, other = await connect(own_redis.url), await connect(own_redis.url)
    async with subscribed(store, "BCDFG"):
        head = await write(store, "BCDFG", b"alone")
        assert calls(own_redis, "pubsub|shardnumsub") == 0
        async with subscribed(other, "HJKLM"):
            await write(store, "BCDFG", b"in company", after=head)
    assert calls(own_redis, "pubsub|shardnumsub") == 1


async def test_a_subscription_is_made_again_after_a_restart(own_redis, connect):
    pubsub, heard = (await connect(own_redis.url)).pubsub(), []
    pubsub.subscribe("BCDFG")
    for restarts in range(2):
        listening = asyncio.create_task(pubsub.listen(heard.append))
        await eventually(lambda restarts=restarts: len(heard) > restarts)
        own_redis.kill()
        with pytest.raises(StoreUnavailable):
            await listening
        own_redis.start()
    assert heard == [Subscribed("BCDFG")] * 2


async def test_waiting_for_a_connection_is_no_time_out(own_redis, connect, monkeypatch):
    """Each read is quick enough, but together they take several times the time-out."""
    monkeypatch.setattr(primaries, "READS_AT_ONCE", 1)
    store = await connect(own_redis.url, timeout=0.5)
    real_run = Server.run
    slowly = ("BLPOP", "nothing", "0.1")

    async def run(server, commands):
        return (await real_run(server, [slowly, *commands]))[1:]

    monkeypatch.setattr(Server, "run", run)
    assert await asyncio.gather(*(store.last("BCDFG") for _ in range(12))) == [None] * 12


async def test_reads_that_queue_behind_a_hung_redis_fail_with_the_first(own_redis, connect):
    async with Relay(own_redis.port) as relay:
        store = await connect(f"redis://127.0.0.1:{relay.port}", timeout=SHORT)
        relay.losing = True
        reads = [store.last("BCDFG") for _ in range(500)]
        failures = await asyncio.gather(*reads, return_exceptions=True)
    assert all("did not answer" in str(failure) for failure in failures)
    assert calls(own_redis, "xrevrange") <= primaries.READS_AT_ONCE


async def test_a_cache_that_redis_refuses_only_lacks_values(own_redis, connect):
    store = await connect(own_redis.url)
    await write(store, "BCDFG", b"one")
    own_redis.client.set("gamenight:cache:{gamenight:room:BCDFG}", "a string")
    assert await store.cache.get("BCDFG", ["key"]) == [None]
    await store.cache.put({"BCDFG": {"key": b"first"}})
    own_redis.client.execute_command("REPLICAOF", "127.0.0.1", own_redis.port)
    await store.cache.put({"BCDFG": {"key": b"second"}})
    assert await store.cache.get("BCDFG", ["key"]) == [b"first"]


async def test_databases_share_neither_rooms_nor_news(own_redis, connect):
    store, peer, stranger = [await connect(f"{own_redis.url}/{db}") for db in (1, 1, 2)]
    async with listening(store) as news:
        await write(stranger, "BCDFG", b"one")
        own_redis.client.publish("gamenight:news:1", "not from a node at all: really")
        await peer.broadcast(b"hello")
        assert await anext(news) == Broadcast(b"hello")
    assert await contents(store) == {}


async def test_damaged_keys_fail_no_other_room_of_the_batch(own_redis, connect):
    store = await connect(own_redis.url)
    own_redis.client.set("gamenight:room:WRONG", "a string")
    kept = await write(store, "CUT", b"one")
    cut = await write(store, "CUT", b"two", after=kept)
    own_redis.client.xdel("gamenight:room:CUT", f"{cut.seq}-{cut.checksum}")
    batch = [Append("WRONG", EMPTY, b"no"), Append("CUT", kept, b"two"), Append("OK", EMPTY, b"y")]
    assert await store.append(batch) == [False, False, True]
    assert await store.read("WRONG", 1, 10) == [unreadable(1)]
    assert await store.delete("WRONG", (await store.last("WRONG")).head)
    assert await store.last("WRONG") is None


@pytest.mark.parametrize(
    ("fault", "cure", "cause"),
    [
        ("CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0", "maxmemory"),
        ("REPLICAOF 127.0.0.1 {own}", "REPLICAOF NO ONE", "read only"),
        ("CONFIG SET min-replicas-to-write 1", "CONFIG SET min-replicas-to-write 0", "replicas"),
    ],
)
async def test_a_redis_that_refuses_writes_is_an_outage(own_redis, connect, fault, cure, cause):
    store = await connect(own_redis.url)
    head = await write(store, "BCDFG", b"one")
    own_redis.client.execute_command(*fault.format(own=own_redis.port).split())
    for call in store.check(), store.append([Append("BCDFG", head, b"two")]):
        with pytest.raises(StoreUnavailable, match=cause):
            await call
    assert await entries_of(store, "BCDFG") == [b"one"]
    own_redis.client.execute_command(*cure.split())
    await store.check()
    await write(store, "BCDFG", b"two", after=head)


async def test_each_setting_that_loses_data_gets_a_warning(own_redis, connect):
    store = await connect(own_redis.url)
    assert await store.warnings() == []
    risky = {"appendonly": "no", "appendfsync": "everysec", "maxmemory-policy": "allkeys-lru"}
    for setting, value in risky.items():
        own_redis.client.config_set(setting, value)
    for warning, (setting, value) in zip(await store.warnings(), risky.items(), strict=True):
        assert f"has {setting} {value}, so" in warning


async def test_hidden_settings_get_a_warning_and_the_store_still_works(tmp_path, connect):
    with RedisProcess(tmp_path, "--rename-command", "CONFIG", "") as managed:
        store = await connect(managed.url)
        (warning,) = await store.warnings()
        assert "does not show its settings" in warning
        await write(store, "BCDFG", b"one")


async def test_a_password_opens_the_store_and_is_never_repeated(tmp_path, connect):
    with RedisProcess(tmp_path, "--requirepass", "p@ss/word") as locked:
        await (await connect(f"redis://:p%40ss%2Fword@127.0.0.1:{locked.port}")).check()
        for login in ":hunter2@", "":
            with pytest.raises(StoreUnavailable, match="refused the login") as failure:
                await connect(f"redis://{login}127.0.0.1:{locked.port}")
            assert "hunter2" not in str(failure.value)
