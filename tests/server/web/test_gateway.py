import asyncio
import copy
import json
import socket
import time

import pytest
from aiohttp import WSCloseCode, WSMsgType
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gamenight.server.store.log import Append, StoreUnavailable
from gamenight.server.web import gateway
from gamenight.server.web.websocket import WebSocket
from tests.support.raw_client import fresh_token
from tests.support.waiting import eventually


def act(command, **fields):
    return json.dumps({"type": "act", "id": "x", "step": 99, "command": command} | fields)


@pytest.mark.parametrize(
    ("frame", "code", "names_the_command"),
    [
        ("", "malformed", False),
        ("hello", "malformed", False),
        ("[]", "malformed", False),
        ('{"type": "dance"}', "malformed", False),
        (act({"type": "box.roll", "dice": 3}), "malformed", True),
        (act({"type": "box.roll", "dice": True}), "malformed", True),
        (act({"type": "TimeUp"}), "malformed", True),
        (act({"type": "RoomCommand"}), "malformed", True),
        (act({"type": "kenneth.answer", "text": "\ud800"}), "malformed", False),
        (act({"type": "start"}), "stale", True),
        (act({"type": "box.roll", "dice": 2}, step=1), "no-round", True),
        (act({"type": "start"}, padding="x" * 3000), "too-big", True),
        (act({"type": "start"}, padding=json.loads("[" * 20 + "]" * 20)), "too-deep", True),
        ("[" * 1900, "too-deep", False),
        ('{"type": "watch", "protocol": 1, "room": "BCDFG"}', "already-entered", False),
        ('{"type": "teleport", "protocol": 2}', "unsupported-protocol", False),
    ],
    ids=lambda value: str(value)[:40],
)
async def test_a_bad_message_gets_a_coded_error_and_changes_nothing(
    serve, frame, code, names_the_command
):
    site = await serve({"message_bytes": 2000})
    [host] = await site.table()
    before = copy.deepcopy(site.logs)

    await host.send(frame)

    error = await host.receive()
    assert error["code"] == code
    assert error.get("id") == "x" or not names_the_command
    assert site.logs == before
    assert await host.act("start") is None


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)
FIELDS = st.sampled_from(["dice", "levers", "player", "suspect", "location", "settings", "text"])
NOT_THEIR_MOVE = ["box.roll", "box.close", "kenneth.guess", "kenneth.ask", "remove", "configure"]
COMMANDS = st.builds(
    lambda kind, fields: act(fields | {"type": kind}, step=3).encode(),
    st.sampled_from(NOT_THEIR_MOVE),
    st.dictionaries(FIELDS, JSON | st.integers(0, 3)),
)


async def test_no_frame_from_a_player_who_is_not_on_the_move_changes_anything(serve):
    frames = []

    @settings(max_examples=250, suppress_health_check=list(HealthCheck))
    @given(st.binary() | JSON.map(lambda value: json.dumps(value).encode()) | COMMANDS)
    def collect(frame):
        frames.append(frame)

    collect()
    site = await serve({"rate": 10_000})
    host, guest = await site.table(count=2)
    await host.act("start")
    await guest.sees(lambda view: "round" in view)
    before = copy.deepcopy(site.logs)

    for frame in frames:
        await guest.socket.send_bytes(frame)
        assert (await guest.receive())["type"] == "error", frame

    assert site.logs == before


async def test_brackets_inside_text_are_not_nesting(site):
    client = await site.connect()

    view = await client.enter("create", name='"' + "[" * 20, game="kenneth")

    assert view["room"]["seats"][0]["name"] == '"' + "[" * 20


async def test_a_message_far_over_the_limit_is_named_before_the_socket_closes(serve):
    client = await (await serve({"message_bytes": 500})).connect()

    await client.send("x" * 5000)

    assert await client.receive() == {"type": "error", "code": "too-big", "details": {"limit": 500}}
    assert (await client.socket.receive()).data == WSCloseCode.MESSAGE_TOO_BIG


async def test_a_command_needs_a_seat(site):
    [host] = await site.table()
    client = await site.connect()
    assert await client.act("start", step=1) == "enter-first"

    await client.enter("watch", room=host.code)

    assert await client.act("start") == "spectating"


async def test_a_ping_gets_the_servers_time(site):
    client = await site.connect()
    before = time.time() * 1000 - 1

    await client.send({"type": "ping"})

    assert before <= (await client.receive())["now"] <= time.time() * 1000


async def test_a_message_of_any_size_arrives_whole(site):
    host, guest = await site.table("kenneth", 2)
    third = await site.connect()
    await third.enter("join", name="Third", room=host.code)
    places = [{"name": f"{number} " + "語" * 55} for number in range(500)]

    await host.act("kenneth.use-deck", locations=places)
    await host.act("start")

    view = await guest.sees(lambda view: "round" in view)
    assert [term["text"] for term in view["round"]["setup"]["locations"]] == [
        place["name"] for place in places
    ]


async def test_a_client_that_stops_reading_is_dropped_and_delays_nobody(serve):
    site = await serve({"backlog_bytes": 10_000, "rate": 100_000})
    [host] = await site.table()
    stalled = await site.connect()
    await stalled.enter("watch", room=host.code)
    stalled.socket._conn.transport.pause_reading()
    audience = site.node.rooms[host.code].audience
    [viewer] = audience.spectators
    viewer.socket.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)

    for _ in range(20_000):
        assert await host.act("lock", locked=True) is None
        if not audience.spectators:
            break

    assert not audience.spectators
    stalled.socket._conn.transport.abort()


async def test_a_silent_socket_is_pinged_and_then_dropped(serve, monkeypatch):
    monkeypatch.setattr(gateway, "SWEEP_SECONDS", 0.1)
    client = await (await serve()).connect(autoping=False)

    for _ in range(3):
        assert (await client.socket.receive()).type is WSMsgType.PING
        await client.socket.pong()

    assert (await client.socket.receive()).type is WSMsgType.PING
    assert (await client.socket.receive()).type in (WSMsgType.CLOSED, WSMsgType.ERROR)


async def test_a_websocket_ping_is_answered(site):
    client = await site.connect(autoping=False)

    await client.socket.ping(b"hello")

    assert (await client.socket.receive())[:2] == (WSMsgType.PONG, b"hello")


async def test_a_removed_player_is_told_and_their_token_stops_working(site):
    host, guest = await site.table(count=2)

    await host.act("remove", player=2)

    assert (await guest.error())["code"] == "no-seat"
    assert (await guest.socket.receive()).type is WSMsgType.CLOSE
    for kind, fields in (("resume", {}), ("join", {"name": "Again"})):
        again = await site.connect()
        answer = await again.enter(kind, token=guest.token, room=host.code, **fields)
        assert answer["code"] == "no-seat"


async def test_with_the_store_down_a_move_is_refused_and_later_goes_through(site, monkeypatch):
    [host] = await site.table()

    async def fail(*_):
        raise StoreUnavailable("down")

    with monkeypatch.context() as outage:
        outage.setattr(site.store, "append", fail)
        outage.setattr(site.store, "check", fail)
        assert await host.act("start", id_="once") == "store-unavailable"
        assert (await site.get("/healthz"))[0] == 503
        assert "round" not in host.view

    assert await host.act("start", id_="once") is None


async def test_shutting_down_tells_clients_to_come_back(site):
    [host] = await site.table()
    closing = site.node.services.spawn(site.http.server.app.shutdown())

    assert (await host.socket.receive()).data == WSCloseCode.GOING_AWAY
    await eventually(closing.done)


async def test_a_token_is_stored_only_as_a_hash(site):
    token = fresh_token()
    client = await site.connect()

    await client.enter("create", token=token, name="Sam", game="kenneth")

    [record] = site.logs[client.code]
    assert b"token_hash" in record.data
    assert token.encode() not in record.data


async def test_a_room_from_a_newer_release_closes_sockets_so_that_clients_dial_again(site):
    [host] = await site.table()
    disk, entry = site.store.disk, b'{"version":99}'
    disk.write(Append(host.code, disk.head(host.code), entry), None)
    late = await site.connect()

    assert (await late.enter("resume", room=host.code, token=host.token))["retry_ms"]
    for client in (host, late):
        assert (await client.socket.receive()).data == WSCloseCode.SERVICE_RESTART
    status, error = await site.get(f"/api/rooms/{host.code}/rounds")
    assert (status, error["code"]) == (503, "newer-release")


async def test_a_socket_whose_room_is_slow_to_open_is_kept_and_hears_from_the_server(
    serve, monkeypatch
):
    monkeypatch.setattr(gateway, "SWEEP_SECONDS", 0.01)
    site, may_read = await serve(), asyncio.Event()
    real_read = site.store.read
    monkeypatch.setattr(site.store, "read", lambda *a: wait_and(may_read, real_read(*a)))
    monkeypatch.setattr(
        WebSocket, "check_pulse", lambda socket: socket.is_entering and socket.drop()
    )
    client = await site.connect()

    await client.send({"type": "watch", "protocol": 1, "room": "BCDFG"})

    assert [(await client.receive())["type"] for _ in range(5)] == ["pong"] * 5
    may_read.set()
    assert (await client.error())["code"] == "no-such-room"


async def wait_and(event, then):
    await event.wait()
    return await then


async def test_settings_that_a_client_does_not_know_keep_their_values(site):
    [host] = await site.table("kenneth")
    await host.configure(cue_cards=True, kenneths=2, shortlist=5)

    await host.act("configure", settings={"type": "kenneth.settings", "minutes": 3})

    def chosen():
        settings = host.view["room"]["lobby"]["settings"]
        return [settings[name] for name in ("minutes", "shortlist", "cue_cards", "kenneths")]

    assert chosen() == [3, 0, True, 2]
    await host.configure(cue_cards=False, kenneths=1)
    assert chosen() == [3, 0, False, 1]
