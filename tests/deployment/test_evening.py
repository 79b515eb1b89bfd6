"""The compose file's HTTPS topology as plain processes, through a bad evening and its backup."""

import asyncio
from pathlib import Path

import aiohttp
from click.testing import CliRunner

from gamenight.cli import main
from gamenight.clients.api import Api
from gamenight.clients.exports import parse_export
from gamenight.schemas.kenneth import Accuse, Vote
from gamenight.schemas.room import ChooseGame, Start
from tests.support.caddy import caddy_before
from tests.support.evening import Audit, audit, table_at
from tests.support.server import ServerProcess, free_port
from tests.support.waiting import eventually

FIXTURES = Path(__file__).parents[1] / "fixtures" / "v1"


async def gamenight(*words):
    result = await asyncio.to_thread(CliRunner().invoke, main, list(map(str, words)))
    assert result.exit_code == 0, result.output


async def lose_a_node_in_shut_the_box(table, node, random):
    await table.order(Start())
    await table.move(random)
    node.kill()
    await table.finish_round(random)
    moved = [player for player in table.players if player.reconnections]
    assert 0 < len(moved) < len(table.players), "the table was not spread over both nodes"


async def lose_redis_in_a_vote(table, redis):
    _, voter, suspect = table.players
    await table.order(ChooseGame("kenneth"))
    await table.order(Start())
    await table.order(Accuse(suspect.view.you))
    redis.kill()
    vote = asyncio.create_task(voter.send(Vote(agree=True)))
    await eventually(lambda: "store-unavailable" in voter.errors)
    await asyncio.to_thread(redis.start)
    assert await vote is None
    await table.agree()


async def test_a_table_behind_caddy_outlives_a_node_and_redis_and_its_backup_replays_the_same(
    redis, store, start_nodes, random, tmp_path, monkeypatch
):
    port = free_port()
    url = f"https://127.0.0.1:{port}"
    nodes = await start_nodes(2, redis.url, "--public-url", url, "--trusted-proxy", "127.0.0.1")
    backup, laptop = tmp_path / "backup.jsonl", ServerProcess(tmp_path / "laptop")
    with caddy_before(nodes, port, tmp_path / "caddy") as trust:
        # aiohttp reads the trusted roots once, when it is imported.
        monkeypatch.setattr(aiohttp.connector, "_SSL_CONTEXT_VERIFIED", trust)
        async with table_at([url], "shut-the-box") as table:
            await lose_a_node_in_shut_the_box(table, nodes[0], random)
            await lose_redis_in_a_vote(table, redis)
            assert await audit(table, store) == Audit()
            await gamenight("backup", backup, "--redis-url", redis.url)
            code = table.code
        evening = await Api(url).export(code)
        async with aiohttp.request("GET", f"{url}/metrics") as metrics:
            assert metrics.status == 404
    assert [replay.game for replay in parse_export(evening, "")] == ["shut-the-box", "kenneth"]
    await gamenight("restore", backup, "--data-dir", laptop.data_dir)
    with laptop:
        assert await Api(laptop.url).export(code) == evening


async def test_a_backup_from_the_first_release_still_restores_and_replays(shared_server):
    await gamenight("restore", FIXTURES / "backup.jsonl", "--data-dir", shared_server.data_dir)
    box, kenneth = [replay.summary for replay in await Api(shared_server.url).replays("FKRRQ")]
    scores = [(turn.player, turn.score) for turn in box.turns]
    assert scores == [("Ana", 13), ("Žofie", 36), ("李", 7)]
    assert (kenneth.kenneth, kenneth.location, kenneth.ending) == ("李", "Ice rink", "indicted")
    assert kenneth.points == {"Ana": 2, "Žofie": 1, "李": 0}
