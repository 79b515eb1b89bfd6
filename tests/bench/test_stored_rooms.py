from dataclasses import replace

import pytest
from aiohttp.test_utils import TestServer

from bench.harness import BenchError
from bench.harness.logs import play_log
from bench.harness.server import Server
from bench.harness.stored_rooms import in_turns, store_rooms
from gamenight.schemas.shut_the_box import BoxSettings
from gamenight.server.games import load_games
from gamenight.server.runtime.node import Node
from gamenight.server.runtime.services import Services
from gamenight.server.store.opening import open_store
from gamenight.server.web.app import create_app
from gamenight.server.web.config import Config


@pytest.fixture
async def server(tmp_path):
    store = await open_store(data_dir=tmp_path, redis_url=None)
    async with TestServer(create_app(Node(Services(store, load_games())), Config())) as node:
        server = Server("SQLite", None, None, [node], data_dir=tmp_path)
        yield server
        server.close_rooms()
    await store.close()


async def test_each_copy_of_a_log_is_a_room_that_plays_on(server):
    log = play_log(3, players=8, settings=BoxSettings(levers=12, scoring="digits"))
    first, second = await store_rooms(server, log, copies=2)
    await first.resume()
    await first.play(1)
    await second.resume()
    assert (first.step, second.step) == (len(log.entries) + 1, len(log.entries))


async def test_each_newcomer_moves_a_stored_room_on_by_one_step(server):
    [table] = await store_rooms(server, play_log(1), copies=1)
    for _ in range(2):
        await table.dial()
        await table.join_as_newcomer()
    assert table.step == len(table.log.entries) + 2


async def test_a_room_that_opens_at_another_round_stops_the_run(server):
    [table] = await store_rooms(server, replace(play_log(1), rounds=2), copies=1)
    await table.dial()
    with pytest.raises(BenchError, match="shows the step and round"):
        await table.return_as_host()


def test_each_side_goes_first_as_often_as_the_other():
    assert "".join(in_turns("ab", "AB")) == "aABb"
