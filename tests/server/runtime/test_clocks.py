"""Wrong clocks and outages."""

import asyncio

import pytest

from gamenight.server.runtime.clock_watch import PAUSE_MS
from gamenight.server.runtime.expiry import DAY_MS, Expiry
from gamenight.server.runtime.node import LINGER_SECONDS
from tests.support.nodes import LocalNode, in_virtual_time
from tests.support.raw_client import in_step
from tests.support.virtual_time import virtual_now

MINUTE, HOUR = 60_000, 3_600_000


class Clock:
    """The node's clock, which is `error` ms fast."""

    error = 0

    def __call__(self):
        return virtual_now() + self.error


async def with_a_fast_clock(clock, error, command):
    clock.error = error
    assert await command is None
    clock.error = 0


def time_left(player):
    return player.table["clock"]["ends_at"] - virtual_now()


@pytest.mark.parametrize("restart", [False, True])
@in_virtual_time
async def test_a_round_after_a_corrected_clock_has_its_own_length(restart):
    node = LocalNode(now=(clock := Clock()))
    host, *_ = await node.table("kenneth", 3)
    await with_a_fast_clock(clock, HOUR, host.act("lock", locked=True))
    if restart:
        await node.stop()
        host = await LocalNode(node.disk).resume(host)

    await host.act("start")

    assert time_left(host) == 8 * MINUTE


@in_virtual_time
async def test_a_round_that_began_by_a_fast_clock_is_put_right_with_nobody_acting():
    node = LocalNode(now=(clock := Clock()))
    host, *_ = await node.table("kenneth", 3)
    began = virtual_now()
    await with_a_fast_clock(clock, HOUR, host.act("start"))

    await host.sees(lambda view: view["round"].get("over"))

    assert 0 <= virtual_now() - began - 8 * MINUTE <= 1000


@in_virtual_time
async def test_a_move_by_a_fast_clock_takes_nothing_off_the_rounds_time():
    node = LocalNode(now=(clock := Clock()))
    host, *_ = await node.table("kenneth", 3)
    await host.act("start")
    await with_a_fast_clock(clock, 3 * MINUTE, host.act("kenneth.ask", player=2))

    await host.act("lock", locked=True)

    assert time_left(host) == 8 * MINUTE


@in_virtual_time
async def test_a_vote_that_opened_by_a_fast_clock_times_out():
    node = LocalNode(now=(clock := Clock()))
    host, *_ = await node.table("kenneth", 3)
    await host.act("start")
    await host.act("kenneth.pause")
    opened = virtual_now()
    await with_a_fast_clock(clock, HOUR, host.act("kenneth.accuse", suspect=3))

    await host.sees(lambda view: "ballot" not in view["round"]["table"])

    assert 0 <= virtual_now() - opened - MINUTE <= 1000


@in_virtual_time
async def test_a_bot_whose_turn_began_by_a_fast_clock_moves():
    node = LocalNode(now=(clock := Clock()))
    [host] = await node.table()
    await host.act("add-bot", level="casual")
    await host.act("reorder", order=[2, 1])
    began = virtual_now()
    await with_a_fast_clock(clock, HOUR, host.act("start"))

    await host.until(lambda message: message["type"] == "update")

    assert virtual_now() - began < 3000


@pytest.mark.parametrize("error", [-HOUR, -MINUTE])
@in_virtual_time
async def test_a_clock_that_is_slow_for_a_moment_takes_nothing_off_the_rounds_time(error):
    node = LocalNode(now=(clock := Clock()))
    host, *_ = await node.table("kenneth", 3)
    await host.act("start")
    await asyncio.sleep(10)

    clock.error = error
    await asyncio.sleep(1.5)
    clock.error = 0

    await host.act("lock", locked=True)
    assert time_left(host) == 8 * MINUTE - 11_500


@in_virtual_time
async def test_a_node_whose_clock_stays_slow_neither_ends_the_round_nor_floods_the_log():
    node = LocalNode()
    host, *_ = await node.table("kenneth", 3)
    await host.act("start")
    began = virtual_now()
    slow = LocalNode(node.disk, now=lambda: virtual_now() - HOUR)
    await (await slow.connect()).enter("watch", room=host.code)

    await host.sees(lambda view: view["round"].get("over"))

    assert 0 <= virtual_now() - began - 8 * MINUTE <= 2000
    set_backs = sum(b"clock-set-back" in record.data for record in node.disk.logs[host.code])
    assert set_backs <= 1 + 8 * MINUTE // PAUSE_MS


@in_virtual_time
async def test_nodes_whose_clocks_differ_a_little_correct_nothing():
    node = LocalNode()
    host, second, _ = await node.table("kenneth", 3)
    ahead = await LocalNode(node.disk, now=lambda: virtual_now() + 3000).resume(host)
    await ahead.act("start")
    await in_step([ahead, second])

    await second.act("kenneth.accuse", suspect=3)

    assert not any(b"clock-set-back" in record.data for record in node.disk.logs[host.code])


async def back_after(seconds, node, player):
    await node.stop()
    await asyncio.sleep(seconds)
    node = LocalNode(node.disk)
    return node, await node.resume(player)


@in_virtual_time
async def test_a_voter_gets_their_time_afresh_after_an_outage_but_only_once():
    node = LocalNode()
    host, *_ = await node.table("kenneth", 4)
    await host.act("start")
    await host.act("kenneth.accuse", suspect=4)

    node, again = await back_after(60 + 6, node, host)
    assert again.table["ballot"]["waiting"] == [2, 3]
    assert again.table["ballot"]["deadline"] == virtual_now() + MINUTE

    node, again = await back_after(60 + 6, node, host)
    assert "ballot" not in again.table


@pytest.mark.parametrize(("late", "whose_turn"), [(5, 2), (6, 1)])
@in_virtual_time
async def test_a_turn_starts_afresh_only_when_over_five_seconds_overdue(late, whose_turn):
    node = LocalNode()
    host, _ = await node.table(count=2)
    await host.configure(move_seconds=30)
    await host.act("start")
    step = host.view["seq"]

    node, again = await back_after(30 + late, node, host)

    assert again.table["player"] == whose_turn
    assert await again.act("box.roll", step=step, dice=2) == (None if whose_turn == 1 else "stale")


@in_virtual_time
async def test_the_table_is_told_of_a_time_that_starts_afresh():
    node = LocalNode(now=(clock := Clock()))
    [host] = await node.table()
    await host.configure(move_seconds=30)
    await host.act("start")

    clock.error = 2 * MINUTE

    assert (await host.receive())["notices"] == [{"type": "time-renewed", "name": "Player 1"}]


async def stored_rooms(*days_ago):
    """A store whose rooms were last played in on those days, and their hosts."""
    node = LocalNode(now=(clock := Clock()))
    hosts = []
    for days in days_ago:
        clock.error = -days * DAY_MS - 1
        hosts += await node.table()
    await node.stop()
    return node.disk, hosts


@in_virtual_time
async def test_only_rooms_that_are_old_and_have_nobody_on_any_node_expire():
    disk, (_, here, elsewhere, recent) = await stored_rooms(9, 9, 9, 0)
    node, other = LocalNode(disk), LocalNode(disk)
    await (await node.connect()).enter("watch", room=here.code)
    await other.resume(elsewhere)
    await asyncio.sleep(LINGER_SECONDS)

    assert await Expiry(node, keep_days=3).sweep() == 1
    assert list(disk.logs) == [here.code, elsewhere.code, recent.code]


@in_virtual_time
async def test_a_clock_that_is_a_year_fast_at_start_deletes_only_what_was_old_anyway(caplog):
    disk, (_, *recent) = await stored_rooms(40, 20, 1)
    node = LocalNode(disk, now=lambda: virtual_now() + 365 * DAY_MS)
    expiry = Expiry(node, keep_days=30)
    [newcomer] = await node.table()

    assert [await expiry.sweep(), await expiry.sweep()] == [1, 0]
    assert list(disk.logs) == [host.code for host in (*recent, newcomer)]
    assert "may be wrong" in caplog.text


@in_virtual_time
async def test_a_move_by_the_wrong_clock_does_not_vouch_for_it_at_the_next_start():
    disk, _ = await stored_rooms(20, 1)
    for _ in range(2):
        node = LocalNode(disk, now=lambda: virtual_now() + 365 * DAY_MS)
        assert await Expiry(node, keep_days=30).sweep() == 0
        await node.table()
        await asyncio.sleep(1)
        await node.stop()

    assert len(disk.logs) == 4


@in_virtual_time
async def test_rooms_that_were_spared_expire_once_the_node_has_run_for_long_enough():
    disk, _ = await stored_rooms(400)
    expiry = Expiry(LocalNode(disk), keep_days=1 + 10 / 24 / 60)
    assert await expiry.sweep() == 0

    await asyncio.sleep(11 * 60)

    assert await expiry.sweep() == 1
