"""A real node whose store fails, is damaged or is changed under it."""

import asyncio
import resource
import subprocess

import pytest

from gamenight.clients.api import Api
from gamenight.schemas.errors import Refusal
from gamenight.schemas.room import Start
from gamenight.server.store.opening import open_store
from tests.support.evening import Audit, audit, table_at
from tests.support.server import GAMENIGHT, free_port
from tests.support.waiting import eventually


async def refused_until_cured(node, store, fault, cure):
    async with table_at([node.url], "shut-the-box") as table:
        before = table.host.view.seq
        fault()
        start = asyncio.create_task(table.host.send(Start()))
        await eventually(lambda: "store-unavailable" in table.host.errors)
        await eventually(lambda: not node.is_healthy())
        assert {player.view.seq for player in table.players} == {before}
        cure()
        assert await start is None
        await table.agree()
        await eventually(node.is_healthy)
        assert table.host.view.seq == before + 1
        assert await audit(table, store) == Audit()


async def test_moves_are_refused_while_redis_is_down_or_full_and_then_go_through(
    redis, store, start_nodes
):
    (node,) = await start_nodes(1, redis.url)
    await refused_until_cured(node, store, redis.kill, redis.start)
    await refused_until_cured(
        node,
        store,
        fault=lambda: redis.client.config_set("maxmemory", 1),
        cure=lambda: redis.client.config_set("maxmemory", 0),
    )


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux limits another process")
async def test_moves_are_refused_while_the_disk_is_full_and_then_go_through(own_server):
    def limit_files_to(size):
        resource.prlimit(own_server.process.pid, resource.RLIMIT_FSIZE, (size, hard_limit))

    _, hard_limit = resource.getrlimit(resource.RLIMIT_FSIZE)
    store = await open_store(data_dir=own_server.data_dir, redis_url=None)
    await refused_until_cured(
        own_server, store, fault=lambda: limit_files_to(1), cure=lambda: limit_files_to(hard_limit)
    )
    await store.close()


async def test_a_damaged_or_deleted_room_is_closed_and_its_neighbour_plays_on(
    redis, store, start_nodes, random
):
    (node,) = await start_nodes(1, redis.url)
    harms = [
        ("room-damaged", lambda key: redis.client.set(key, "a string")),
        ("room-damaged", lambda key: redis.client.xadd(key, {"e": "{}"}, id="9-9")),
        ("no-such-room", redis.client.delete),
    ]
    async with table_at([node.url], "shut-the-box") as neighbour:
        for code, harm in harms:
            async with table_at([node.url], "shut-the-box", "A") as table:
                room = table.code
                harm(f"gamenight:room:{room}")
                table.host.connection.send(Start())
                await eventually(lambda: code in table.host.errors)  # noqa: B023
            with pytest.raises(Refusal, match=code):
                await Api(node.url).rounds(room)
            await neighbour.move(random)
        assert node.is_healthy()
        assert await audit(neighbour, store) == Audit()


async def test_a_node_warns_of_a_redis_that_can_lose_data(redis, start_nodes):
    redis.client.config_set("appendfsync", "everysec")
    (node,) = await start_nodes(1, redis.url)
    await eventually(lambda: "has appendfsync everysec" in node.log.read_text())


def test_a_second_server_on_one_folder_is_pointed_to_redis(shared_server):
    place = ["--host", "127.0.0.1", "--port", str(free_port())]
    command = [*GAMENIGHT, "serve", *place, "--data-dir", shared_server.data_dir]
    second = subprocess.run(command, capture_output=True, text=True, timeout=60)
    (sentence,) = second.stderr.splitlines()
    assert second.returncode == 1
    assert "--redis-url" in sentence
