import asyncio
from ipaddress import ip_network

import pytest
from aiohttp import WSMsgType

from gamenight.server.runtime import bucket, growth
from gamenight.server.web.allowances import Allowances
from gamenight.server.web.config import Limits
from tests.support.raw_client import fresh_token
from tests.support.waiting import eventually

BEHIND_A_PROXY = (ip_network("127.0.0.1"),)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """The buckets' time stands still until a test moves it."""
    seconds = [0.0]
    monkeypatch.setattr(bucket, "monotonic", lambda: seconds[0])
    return seconds


async def test_fifty_phones_behind_one_address_meet_no_limit(site):
    for _ in range(50):
        phone = await site.connect()
        assert (await phone.enter("join", name="Sam", room="BBBBB"))["code"] == "no-such-room"
        assert (await phone.enter("create", name="Sam", game="kenneth"))["type"] == "view"
        for path in ("rounds", "deck", "qr.svg"):
            assert (await site.http.get(f"/api/rooms/{phone.code}/{path}")).status == 200


async def test_too_many_messages_are_refused_with_a_time_to_try_again(serve, clock):
    [host] = await (await serve({"rate": 2})).table()
    assert [await host.act("lock", locked=True) for _ in range(3)] == [None] * 3

    await host.send({"type": "ping"})
    error = await host.error()
    clock[0] += error["retry_ms"] / 1000

    assert (error["code"], error["details"]) == ("too-fast", {"limit": 2})
    assert await host.act("start") is None


async def test_a_rooms_log_may_grow_only_so_fast_and_other_rooms_go_on(serve, clock, monkeypatch):
    monkeypatch.setattr(growth, "BURST_BYTES", 1000)
    site = await serve({"rate": 100})
    [host], [neighbour] = await site.table(), await site.table()
    while await host.act("lock", locked=True) is None:
        pass
    assert 1000 <= sum(len(record.data) for record in site.logs[host.code]) < 1200

    await host.send({"type": "act", "id": "late", "step": 1, "command": {"type": "start"}})
    error = await host.error()

    assert (error["code"], error["details"]) == ("room-too-busy", {"limit": 6400})
    assert await neighbour.act("start") is None
    clock[0] += (error["retry_ms"] + 1) / 1000
    assert await host.act("start", id_="late") is None


async def test_a_large_deck_waits_while_ordinary_moves_still_fit(serve, monkeypatch):
    monkeypatch.setattr(growth, "BURST_BYTES", 170_000)
    [host] = await (await serve({"rate": 10_000})).table("kenneth")
    deck = [{"name": f"{'Place ' * 9}{number}"} for number in range(500)]

    answers = [await host.act("kenneth.use-deck", locations=deck) for _ in range(2)]

    assert answers == [None, "room-too-busy"]
    assert await host.act("lock", locked=True) is None


async def test_new_claims_are_limited_by_address_and_a_repeated_one_is_not_new(serve):
    site = await serve({"claims": 1})
    host, _ = await site.table(count=2)
    claim = {"room": host.code, "name": "Player 2", "token": fresh_token()}

    for _ in range(2):
        assert (await (await site.connect()).enter("claim", **claim))["type"] == "claiming"
    another = await (await site.connect()).enter("claim", room=host.code, name="Player 1")

    assert another["code"] == "too-many-claims"


async def test_too_many_requests_are_refused(serve):
    site = await serve({"rate": 1})
    [host] = await site.table()

    answers = [await site.get(f"/api/rooms/{host.code}/rounds") for _ in range(3)]

    assert [status for status, _ in answers] == [200, 200, 429]


async def test_sockets_are_counted_by_address_and_given_back(serve):
    site = await serve({"sockets": 1})
    first = await site.connect()
    assert (await (await site.connect()).receive())["code"] == "too-many-sockets"

    await first.socket.close()

    assert len(await site.table()) == 1


async def test_only_rooms_that_were_made_count_as_new(serve, clock):
    site = await serve({"new_rooms": 1})
    first, second = await site.connect(), await site.connect()
    assert (await first.enter("create", name=" ", game="kenneth"))["code"] == "text-empty"
    assert (await first.enter("create", name="Sam", game="kenneth"))["type"] == "view"

    assert (await second.enter("create", name="Sam", game="kenneth"))["code"] == "too-many-rooms"
    clock[0] += 3600
    assert (await second.enter("create", name="Sam", game="kenneth"))["type"] == "view"


async def test_after_too_many_wrong_codes_only_a_seat_token_gets_in(serve):
    site = await serve({"wrong_codes": 2})
    [host] = await site.table()
    client = await site.connect()
    assert (await client.enter("watch", room="BBBBB"))["code"] == "no-such-room"
    assert (await site.get("/api/rooms/BBBBC/rounds"))[0] == 404

    for room in ("BBBBD", host.code):
        assert (await client.enter("watch", room=room))["code"] == "too-many-guesses"
        assert (await client.enter("resume", room=room))["code"] == "too-many-guesses"
        assert (await site.get(f"/api/rooms/{room}/rounds"))[0] == 429
    assert (await client.enter("resume", room=host.code, token=host.token))["you"] == 1


async def test_guesses_made_all_at_once_are_limited_too(serve, monkeypatch):
    site = await serve({"wrong_codes": 2})
    [host] = await site.table()
    clients = [await site.connect() for _ in range(3)]
    real_read, looking, answer = site.store.read, [], asyncio.Event()

    async def slow_read(*arguments):
        looking.append(arguments)
        await answer.wait()
        return await real_read(*arguments)

    monkeypatch.setattr(site.store, "read", slow_read)
    for client, room in zip(clients, ("BBBBB", "BBBBC"), strict=False):
        await client.send({"type": "watch", "protocol": 1, "room": room})
    await eventually(lambda: {room for room, *_ in looking} >= {"BBBBB", "BBBBC"})

    assert (await clients[2].enter("watch", room=host.code))["code"] == "too-fast"
    answer.set()


async def test_big_messages_count_against_the_address_and_small_ones_go_on(site):
    first, second = await site.connect(), await site.connect()
    big = {"type": "ping", "padding": "x" * 200_000}
    await first.send(big)
    assert (await first.receive())["type"] == "pong"

    await second.send(big)

    assert (await second.receive())["code"] == "too-fast"
    assert (await second.enter("create", name="Sam", game="kenneth"))["you"] == 1


async def test_a_flood_of_websocket_pings_ends_the_socket(serve):
    client = await (await serve({"rate": 1})).connect(autoping=False)

    for _ in range(2):
        await client.socket.ping()
        assert (await client.socket.receive()).type is WSMsgType.PONG
    await client.socket.ping()

    assert (await client.socket.receive()).type in (WSMsgType.CLOSED, WSMsgType.ERROR)


async def test_spectators_are_limited_but_players_still_get_in(serve):
    site = await serve({"spectators": 1})
    [host] = await site.table()
    await (await site.connect()).enter("watch", room=host.code)
    client = await site.connect()

    assert (await client.enter("watch", room=host.code))["code"] == "too-many-spectators"
    assert (await client.enter("join", room=host.code, name="Sam"))["you"] == 2


async def test_creating_needs_the_key_and_joining_does_not(serve):
    site = await serve(create_key="sésame")
    host, guest = await site.connect(), await site.connect()
    for key in (None, "", "sesame"):
        answer = await host.enter("create", name="Sam", game="kenneth", key=key)
        assert answer["code"] == "create-key"

    await host.enter("create", name="Sam", game="kenneth", key="sésame")

    assert (await guest.enter("join", name="Guest", room=host.code))["you"] == 2


@pytest.mark.parametrize(
    ("trusted", "first", "second", "counted_together"),
    [
        ((), "192.0.2.1", "192.0.2.2", True),
        (BEHIND_A_PROXY, "192.0.2.1", "192.0.2.2", False),
        (BEHIND_A_PROXY, "192.0.2.8, 192.0.2.1", "192.0.2.9, 192.0.2.1", True),
        (BEHIND_A_PROXY, "192.0.2.1, 127.0.0.1", "192.0.2.2, 127.0.0.1", False),
        (BEHIND_A_PROXY, "2001:db8::1", "2001:db8::2", True),
        (BEHIND_A_PROXY, "2001:db8:0:1::1", "2001:db8:0:2::1", False),
        (BEHIND_A_PROXY, "::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
        (BEHIND_A_PROXY, "192.0.2.1, unknown", "192.0.2.2, unknown", True),
    ],
)
async def test_a_forwarded_address_counts_only_as_a_trusted_proxy_gave_it(
    serve, trusted, first, second, counted_together
):
    site = await serve({"wrong_codes": 1}, trusted_proxies=trusted)
    await site.get("/api/rooms/BBBBB/rounds", headers={"X-Forwarded-For": first})

    status, _ = await site.get("/api/rooms/BBBBB/rounds", headers={"X-Forwarded-For": second})

    assert status == (429 if counted_together else 404)


def test_an_address_is_forgotten_once_its_allowance_is_whole_again(clock):
    kept = Allowances(Limits())
    kept.request("192.0.2.1")
    kept.forget_idle()
    assert list(kept._requests) == ["192.0.2.1"]

    clock[0] += 1
    kept.forget_idle()

    assert not kept._requests
