"""Playing on without someone."""

import asyncio

from tests.support.nodes import LocalNode, in_virtual_time
from tests.support.raw_client import in_step


def offered(player, kind):
    return [control for control in player.view["controls"] if control["type"] == kind]


def marked(view, mark):
    return [seat["id"] for seat in view["room"]["seats"] if seat.get(mark)]


def dealt_in(player):
    return [each["id"] for each in player.view["round"]["players"]]


async def table_without_its_second(node, game, count):
    players = host, walker, *_ = await node.table(game, count)
    walker.handler.end()
    await host.sees(lambda view: marked(view, "away"))
    return players


@in_virtual_time
async def test_the_host_starts_without_those_away_who_are_in_again_once_they_return():
    node = LocalNode()
    host, walker, _ = await table_without_its_second(node, "shut-the-box", 3)

    assert await host.act("start-without-away") is None
    assert (dealt_in(host), marked(host.view, "sitting_out")) == ([1, 3], [2])
    await host.act("call-off")
    await node.resume(walker)
    await host.act("start")

    assert dealt_in(host) == [1, 2, 3]


@in_virtual_time
async def test_a_restart_does_not_put_back_in_someone_who_is_still_away():
    node = LocalNode()
    host, _ = await table_without_its_second(node, "shut-the-box", 2)
    await host.act("sit-out", player=2, out=True)
    await node.stop()

    again = await LocalNode(node.disk).resume(host)
    await asyncio.sleep(5)
    await again.act("start")

    assert dealt_in(again) == [1]


@in_virtual_time
async def test_starting_without_is_offered_only_if_enough_remain_and_a_plain_start_deals_all():
    host, *_ = await table_without_its_second(LocalNode(), "kenneth", 3)

    assert not offered(host, "start-without-away")
    assert await host.act("start-without-away") == "too-few-players"
    await host.act("start")
    assert dealt_in(host) == [1, 2, 3]


@in_virtual_time
async def test_someone_who_sits_out_keeps_their_seat_sees_no_card_and_stays_out_until_they_say():
    node = LocalNode()
    host, second, third, _ = await node.table("kenneth", 4)
    assert await host.act("sit-out", player=2, out=True) == "is-here"
    assert await third.act("sit-out", player=2, out=True) == "not-host"
    await second.act("sit-out", player=2, out=True)
    second.handler.end()
    await host.sees(lambda view: marked(view, "away"))
    assert await host.act("sit-out", player=2, out=False) == "not-offered"
    second = await node.resume(second)

    await host.act("start")

    await in_step([host, second])
    assert (dealt_in(second), second.view["round"].get("hand")) == ([1, 3, 4], None)
    assert await second.act("sit-out", player=2, out=False) is None
    assert marked(second.view, "sitting_out") == []


@in_virtual_time
async def test_skipping_is_offered_when_the_dice_reach_someone_away_and_ends_their_turn():
    host, *_ = await table_without_its_second(LocalNode(), "shut-the-box", 3)
    await host.act("start")
    assert await host.act("skip", player=2) == "stale"
    while host.table["player"] == 1:
        assert not offered(host, "skip")
        fields = dict(host.view["round"]["actions"][0])
        await host.act(fields.pop("type"), **fields)
    assert offered(host, "skip") == [{"type": "skip", "player": 2}]

    assert await host.act("skip", player=2) is None

    assert (host.table["last"]["ending"], host.table["scores"]["2"]) == ("timed-out", 45)
    assert not offered(host, "skip")
    assert await host.act("skip", player=3) == "is-here"


@in_virtual_time
async def test_someone_who_sits_out_in_mid_round_can_be_skipped_though_still_connected():
    host, walker = await LocalNode().table("shut-the-box", 2)
    await host.act("start")
    await in_step([host, walker])
    await walker.act("sit-out", player=2, out=True)
    await in_step([host, walker])
    while host.table["player"] == 1:
        fields = dict(host.view["round"]["actions"][0])
        await host.act(fields.pop("type"), **fields)

    assert offered(host, "skip") == [{"type": "skip", "player": 2}]
    assert await host.act("skip", player=2) is None


@in_virtual_time
async def test_skipping_in_kenneth_is_a_silent_vote_or_moves_the_turn_to_ask_on():
    host, _, third, _ = await table_without_its_second(LocalNode(), "kenneth", 4)
    await host.act("start")
    await host.act("kenneth.ask", player=2)
    await host.act("kenneth.accuse", suspect=4)
    await in_step([host, third])
    assert await third.act("skip", player=2) == "not-host"

    await host.act("skip", player=2)
    assert ("ballot" in host.table, host.table["turn"]) == (False, 2)
    await host.act("skip", player=2)

    assert host.table["turn"] == 3
