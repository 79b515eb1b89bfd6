import asyncio

from gamenight.server.runtime.node import LINGER_SECONDS
from tests.support.nodes import LocalNode, in_virtual_time
from tests.support.raw_client import in_step
from tests.support.virtual_time import virtual_now


def is_over(view):
    return view["round"].get("over")


async def kenneth_round(node):
    players = await node.table("kenneth", 3)
    await players[0].configure(minutes=1)
    await players[0].act("start")
    await in_step(players)
    return players


@in_virtual_time
async def test_a_vote_that_fails_after_30_seconds_ends_the_round_30_seconds_later():
    host, second, _ = await kenneth_round(LocalNode())
    started = virtual_now()
    await host.act("kenneth.accuse", suspect=3)
    await asyncio.sleep(30)
    await in_step([host, second])

    await second.act("kenneth.vote", agree=False)

    await host.sees(is_over)
    assert virtual_now() - started == 90_000


@in_virtual_time
async def test_a_deadline_fires_once_however_many_nodes_have_the_room_open():
    node = LocalNode()
    players = await kenneth_round(node)
    elsewhere = [await LocalNode(node.disk).resume(player) for player in players]
    entries = len(node.disk.logs[players[0].code])

    for player in players + elsewhere:
        await player.sees(is_over)

    assert len(node.disk.logs[players[0].code]) == entries + 1


@in_virtual_time
async def test_a_room_that_nobody_has_open_has_no_timer_and_is_settled_before_a_read():
    node = LocalNode()
    players = await kenneth_round(node)
    started, log = virtual_now(), node.disk.logs[players[0].code]
    entries = len(log)
    for player in players:
        player.handler.end()
    await asyncio.sleep(LINGER_SECONDS + 600)
    assert (node.rooms, len(log)) == ({}, entries)

    [listing] = await node.rounds(players[0].code)

    assert (listing["result"]["outcome"], listing["ended_at"]) == ("clock", started + 60_000)


@in_virtual_time
async def test_an_overdue_deadline_is_settled_before_a_command():
    slept_through = [0]
    host, *_ = await kenneth_round(LocalNode(now=lambda: virtual_now() + slept_through[0]))

    slept_through[0] = 61_000

    assert await host.act("kenneth.accuse", suspect=2) == "stale"
    assert host.table["outcome"] == "clock"


@in_virtual_time
async def test_a_vote_and_its_clock_come_back_after_a_restart():
    node = LocalNode()
    host, second, _ = await kenneth_round(node)
    await host.act("kenneth.accuse", suspect=3)
    await in_step([host, second])
    await node.stop()
    await asyncio.sleep(5)

    again = await LocalNode(node.disk).resume(second)

    assert again.view["round"] == second.view["round"]


@in_virtual_time
async def test_a_seated_bot_plays_on_after_a_restart():
    node = LocalNode()
    [host] = await node.table()
    await host.act("add-bot", level="expert")
    await host.act("reorder", order=[2, 1])
    await host.act("start")
    await node.stop()

    again = await LocalNode(node.disk).resume(host)

    await again.sees(lambda view: "2" in view["round"]["table"].get("scores", {}))
    assert b'"by":2,"id":null' in node.disk.logs[host.code][-1].data
