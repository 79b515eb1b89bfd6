import asyncio

import pytest

from gamenight.server.runtime import socket_handler
from gamenight.server.store.log import StoreUnavailable
from tests.support.nodes import LocalNode, in_virtual_time
from tests.support.raw_client import in_step


@in_virtual_time
async def test_creating_and_joining_twice_give_the_same_room_and_seat_on_any_node():
    node = LocalNode()
    host, guest = await node.table(count=2)
    other = LocalNode(node.disk)

    created = await (await other.connect()).enter(
        "create", token=host.token, name="Player 1", game="shut-the-box"
    )
    joined = await (await other.connect()).enter(
        "join", token=guest.token, name="Player 2", room=host.code
    )

    assert (created["room"]["code"], created["you"], joined["you"]) == (host.code, 1, 2)
    assert [len(log) for log in node.disk.logs.values()] == [2]


@in_virtual_time
async def test_a_second_room_on_one_code_gets_another(monkeypatch):
    monkeypatch.setattr(socket_handler, "room_codes", lambda token: iter(["BCDFG", "HJKLM"]))
    node = LocalNode()

    tables = await asyncio.gather(node.table(), LocalNode(node.disk).table())

    assert sorted(host.code for [host] in tables) == ["BCDFG", "HJKLM"]


@pytest.mark.parametrize("typed", [" {lower} ", "https://games.example/night/{code}?watch"])
@in_virtual_time
async def test_a_code_may_be_typed_loosely_or_pasted_as_a_link(typed):
    node = LocalNode()
    [host] = await node.table()
    room = typed.format(code=host.code, lower=host.code.lower())

    assert (await (await node.connect()).enter("join", name="Sam", room=room))["you"] == 2


@in_virtual_time
async def test_a_command_sent_again_after_a_restart_is_acknowledged_and_not_repeated():
    node = LocalNode()
    [host] = await node.table()
    await host.act("add-bot", id_="same", level="casual")
    await node.stop()

    again = await LocalNode(node.disk).resume(host)

    assert await again.act("add-bot", id_="same", level="casual") is None
    assert len(node.disk.logs[host.code]) == 2


@in_virtual_time
async def test_two_seats_may_use_the_same_command_id():
    node = LocalNode()
    host, guest = await node.table(count=2)

    await host.act("lock", id_="1", locked=True)
    await guest.act("leave", id_="1")

    assert len((await host.sees(lambda view: view["seq"] == 4))["room"]["seats"]) == 1


@in_virtual_time
async def test_a_tap_from_two_tabs_on_two_nodes_deals_once_and_rolls_once():
    node = LocalNode()
    [host] = await node.table()
    tabs = [host, await LocalNode(node.disk).resume(host)]

    for kind, fields in (("start", {}), ("box.roll", {"dice": 2})):
        step = host.view["seq"]
        answers = await asyncio.gather(*(tab.act(kind, step=step, **fields) for tab in tabs))
        await in_step(tabs)
        assert sorted(answers, key=str) == [None, "stale"]

    assert len(node.disk.logs[host.code]) == 3


@in_virtual_time
async def test_of_two_accusations_at_once_one_opens_a_vote_and_the_other_is_kept():
    node = LocalNode()
    host, second, third = await node.table("kenneth", 3)
    await host.act("start")
    await in_step([host, second, third])
    rivals = [host, await LocalNode(node.disk).resume(second)]

    answers = await asyncio.gather(*(rival.act("kenneth.accuse", suspect=3) for rival in rivals))

    await in_step(rivals)
    assert sorted(answers, key=str) == [None, "kenneth.vote-running"]
    assert host.table["have_accused"] == [answers.index(None) + 1]


@in_virtual_time
async def test_an_append_whose_reply_is_lost_is_found_in_the_log(monkeypatch):
    node = LocalNode()
    host, guest = await node.table(count=2)
    store = node.services.store
    real_append = store.append

    async def lose_the_reply(batch):
        await real_append(batch)
        raise StoreUnavailable("timed out")

    monkeypatch.setattr(store, "append", lose_the_reply)
    with pytest.raises(StoreUnavailable):
        await host.act("start", id_="once")

    await guest.sees(lambda view: "round" in view)
    assert await host.act("start", id_="once") is None
    assert len(node.disk.logs[host.code]) == 3


@in_virtual_time
async def test_a_log_that_refuses_its_own_head_is_an_outage_and_not_a_spin(monkeypatch):
    node = LocalNode()
    [host] = await node.table()
    monkeypatch.setattr(node.disk, "follows_head", lambda append: False)

    with pytest.raises(StoreUnavailable):
        await host.act("start")


@in_virtual_time
async def test_waiting_appends_go_in_one_batch(monkeypatch):
    node = LocalNode()
    hosts = [(await node.table())[0] for _ in range(5)]
    store, sizes = node.services.store, []
    real_append = store.append
    monkeypatch.setattr(store, "append", lambda b: sizes.append(len(b)) or real_append(b))

    await asyncio.gather(*(host.act("start") for host in hosts))

    assert sizes == [5]
