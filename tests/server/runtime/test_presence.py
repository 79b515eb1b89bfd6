import asyncio

from gamenight.server.runtime.presence import SILENCE_MS
from tests.support.nodes import LocalNode, in_virtual_time
from tests.support.virtual_time import virtual_now


def away(view):
    return [seat["id"] for seat in view["room"]["seats"] if seat.get("away")]


async def table_on_two_nodes():
    first = LocalNode()
    [host] = await first.table()
    second = LocalNode(first.disk)
    guest = await second.connect()
    await guest.enter("join", name="Guest", room=host.code)
    await host.sees(lambda view: view["seq"] == 2)
    return first, host, second, guest


@in_virtual_time
async def test_others_are_told_when_a_player_goes_away_and_comes_back():
    _, host, second, guest = await table_on_two_nodes()

    guest.handler.end()
    assert (await host.sees(away))["notices"] == [
        {"type": "presence", "name": "Guest", "away": True}
    ]
    await second.resume(guest)

    assert (await host.receive())["notices"] == [
        {"type": "presence", "name": "Guest", "away": False}
    ]


@in_virtual_time
async def test_reloading_a_page_or_closing_one_of_two_tabs_tells_nobody():
    first, host, second, guest = await table_on_two_nodes()

    guest.handler.end()
    await asyncio.sleep(1)
    await second.resume(guest)
    (await first.resume(guest)).handler.end()
    await asyncio.sleep(120)

    assert host.inbox.empty()


@in_virtual_time
async def test_the_players_of_a_node_that_dies_are_away():
    _, host, second, _ = await table_on_two_nodes()
    died = virtual_now()

    await second.stop()

    assert away(await host.sees(away)) == [2]
    assert virtual_now() - died < 2 * SILENCE_MS


@in_virtual_time
async def test_the_players_of_a_node_that_was_only_cut_off_come_back(monkeypatch):
    first, host, _, _ = await table_on_two_nodes()

    with monkeypatch.context() as outage:
        outage.setattr(first.disk, "tell", lambda news, sender: None)
        await host.sees(away)

    assert (await host.sees(lambda view: not away(view)))["seq"] == 2


@in_virtual_time
async def test_a_node_that_closed_a_room_unheard_loses_its_players_there(monkeypatch):
    first, host, second, guest = await table_on_two_nodes()
    await second.table()  # Its heartbeat goes on.
    real_tell = first.disk.tell

    def tell_nothing_of_the_room(news, sender):
        if host.code.encode() not in news.data:
            real_tell(news, sender)

    monkeypatch.setattr(first.disk, "tell", tell_nothing_of_the_room)
    guest.handler.end()

    assert away(await host.sees(away)) == [2]


@in_virtual_time
async def test_a_missed_announcement_is_made_up_for(monkeypatch):
    first, host, _, guest = await table_on_two_nodes()
    await asyncio.sleep(0.5)

    with monkeypatch.context() as outage:
        outage.setattr(first.disk, "tell", lambda news, sender: None)
        guest.handler.end()
        await asyncio.sleep(0.1)

    assert away(await host.sees(away)) == [2]


@in_virtual_time
async def test_anyone_can_take_over_once_the_host_has_been_away_for_a_minute():
    _, host, _, guest = await table_on_two_nodes()
    host.handler.end()
    await asyncio.sleep(59)
    assert await guest.act("take-over") == "host-is-here"

    await guest.sees(lambda view: {"type": "take-over"} in view["controls"])

    assert await guest.act("take-over") is None


@in_virtual_time
async def test_a_newcomer_who_is_given_a_seat_moves_to_it_and_the_old_token_stops_working():
    first, host, second, guest = await table_on_two_nodes()
    guest.handler.end()
    newcomer = await second.connect()
    await newcomer.enter("join", name="Guest again", room=host.code)
    await host.sees(away)

    await host.act("give-seat", player=2, newcomer=3)

    assert away(await newcomer.sees(lambda view: view["you"] == 2)) == []
    assert away(await host.sees(lambda view: not away(view))) == []
    assert (await first.resume(guest)).welcome["code"] == "no-seat"
