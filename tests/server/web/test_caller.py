from ipaddress import ip_network

import pytest
from aiohttp import WSServerHandshakeError
from aiohttp.test_utils import make_mocked_request

from gamenight.server.web.caller import caller_address, url_to_share
from gamenight.server.web.config import Config

LAN = "http://192.0.2.7:8080"
PUBLIC = "https://games.example:8443/night"
TRUSTING = {"trusted_proxies": (ip_network("127.0.0.0/8"),)}


@pytest.mark.parametrize(
    ("origin", "headers", "config", "allowed"),
    [
        ("http://party.example:8080", {}, {}, True),
        ("http://other.example:8080", {}, {}, False),
        ("http://party.example:9090", {}, {}, False),
        ("null", {}, {}, False),
        ("http://[", {}, {}, False),
        ("https://party.example:8443", {"Host": "party.example"}, {}, True),
        ("https://games.example:8443", {}, {"public_url": PUBLIC}, True),
        ("https://games.example", {"X-Forwarded-Host": "games.example"}, {}, False),
        ("https://games.example", {"X-Forwarded-Host": "games.example"}, TRUSTING, True),
    ],
)
async def test_a_socket_from_a_foreign_page_is_refused(serve, origin, headers, config, allowed):
    site = await serve(**config)

    try:
        await site.connect(origin=origin, headers={"Host": "party.example:8080"} | headers)
        status = 101
    except WSServerHandshakeError as refusal:
        status = refusal.status

    assert status == (101 if allowed else 403)


@pytest.mark.parametrize(
    ("host", "config", "shared"),
    [
        ("localhost:8080", {"lan_url": LAN}, LAN),
        ("127.0.0.1:8080", {"lan_url": LAN}, LAN),
        ("party.example:8080", {"lan_url": LAN}, None),
        ("localhost:8080", {}, None),
        ("party.example", {"lan_url": LAN, "public_url": PUBLIC}, PUBLIC),
    ],
)
async def test_invitations_use_an_address_that_friends_can_reach(serve, host, config, shared):
    client = await (await serve(**config)).connect(headers={"Host": host})

    await client.enter("create", name="Sam", game="kenneth")

    assert client.welcome.get("public_url") == shared


def test_a_containers_own_address_is_not_offered_to_a_caller_from_outside_it():
    request = make_mocked_request("GET", "/ws", {"Host": "localhost:8080"})

    assert url_to_share(request.clone(remote="172.18.0.1"), Config(lan_url=LAN)) is None


async def test_a_proxy_may_keep_or_strip_the_sub_path(serve):
    site = await serve(public_url=PUBLIC, site={"index.html": b"page"})
    client = await site.connect("/night/ws")
    await client.enter("create", name="Sam", game="kenneth")

    for path in ("/night", "/night/", f"/night/{client.code}", f"/{client.code}"):
        assert await (await site.http.get(path)).read() == b"page"
    assert (await site.http.get("/night")).url.path == "/night/"


@pytest.mark.parametrize(
    ("forwarded", "counted_as"),
    [
        ("192.0.2.1:4711", "192.0.2.1"),
        ("192.0.2.9, 192.0.2.1:4711, 127.0.0.2:80", "192.0.2.1"),
        ("[2001:db8::1]:4711", "2001:db8::/64"),
        ("[2001:db8::1]", "2001:db8::/64"),
        ("2001:db8::1:4711", "2001:db8::/64"),
        ("unknown:4711", "127.0.0.1"),
    ],
)
def test_a_forwarded_address_may_have_a_port(forwarded, counted_as):
    request = make_mocked_request("GET", "/ws", {"X-Forwarded-For": forwarded})

    assert caller_address(request.clone(remote="127.0.0.1"), Config(**TRUSTING)) == counted_as


def test_a_proxy_on_this_machine_is_not_taken_for_its_own_browser():
    headers = {"Host": "127.0.0.1:8080", "X-Forwarded-For": "192.0.2.1"}
    request = make_mocked_request("GET", "/ws", headers)

    assert url_to_share(request.clone(remote="127.0.0.1"), Config(lan_url=LAN)) is None
