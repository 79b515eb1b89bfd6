"""What `gamenight doctor` asks of a running server, from outside its proxy. It enters no room."""

import asyncio
from collections.abc import AsyncIterator
from http import HTTPStatus
from typing import NamedTuple, TypeVar

import aiohttp
import msgspec
from yarl import URL

from gamenight.cli.findings import Finding, Verdict
from gamenight.clients.api import NETWORK_ERRORS
from gamenight.clients.links import base_url, is_for_this_machine_only, socket_url
from gamenight.clients.words import Words
from gamenight.schemas.errors import Refusal
from gamenight.schemas.info import ServerInfo
from gamenight.schemas.protocol import Ping, Pong
from gamenight.server.web.caller import Caller
from gamenight.server.web.handshake import PASS_HOST, PASS_UPGRADE

PATIENCE_SECONDS = 15

T = TypeVar("T")


class _Answer(NamedTuple):
    status: int
    body: bytes
    is_proxied: bool

    def read(self, kind: type[T]) -> T | None:
        try:
            return msgspec.json.decode(self.body, type=kind)
        except (msgspec.DecodeError, UnicodeDecodeError):
            return None


async def check_server(typed_url: str) -> AsyncIterator[Finding]:
    try:
        url = base_url(typed_url)
        timeout = aiohttp.ClientTimeout(total=PATIENCE_SECONDS)
        async with aiohttp.ClientSession(timeout=timeout) as http:
            async for finding in _checks(http, url):
                yield finding
    except Refusal as refusal:
        yield Finding(Verdict.FAULT, "server", Words().error(refusal))
    except NETWORK_ERRORS as failure:
        cure = "Check the address, and that the server and its proxy are running."
        if isinstance(failure, aiohttp.ClientConnectorCertificateError):
            cure = "Give the proxy a current certificate for this name, with its whole chain."
        yield Finding(Verdict.FAULT, "server", f"No answer from {url}: {_cause(failure)}.", cure)


async def _checks(http: aiohttp.ClientSession, url: str) -> AsyncIterator[Finding]:
    answer = await _get(http, f"{url}/api/info")
    if (info := answer.read(ServerInfo)) is None:
        text = f"{url} does not answer as gamenight does (HTTP {answer.status})."
        cure = "Check the address and its sub-path, and that the proxy leads to a running server."
        yield Finding(Verdict.FAULT, "server", text, cure)
        return
    yield Finding(Verdict.OK, "server", f"gamenight {info.version} answers at {url}.")
    yield await _health(http, url)
    yield await _websocket(http, url)
    query = URL.build(query={"origin": str(URL(url).origin())})
    caller = (await _get(http, f"{url}/api/caller{query}")).read(Caller)
    if caller is None:
        text = "The server is too old to tell how requests reach it, or /api/caller is blocked."
        yield Finding(Verdict.SKIPPED, "proxy", text)
        return
    yield _origin(caller)
    yield await _public_address(http, url, caller)
    is_https = url.startswith("https:")
    if answer.is_proxied or is_https or caller.forwarded_for != "absent":
        yield _addresses(caller)
        yield await _metrics(http, url)
    if is_https and not info.needs_create_key:
        text = "Anyone who finds the server can create rooms."
        yield Finding(Verdict.WARNING, "create key", text, "If it is public, set --create-key.")


async def _health(http: aiohttp.ClientSession, url: str) -> Finding:
    status = (await _get(http, f"{url}/healthz")).status
    if status == HTTPStatus.OK:
        return Finding(Verdict.OK, "health", "Its store takes a write.")
    if status < HTTPStatus.INTERNAL_SERVER_ERROR:
        return Finding(Verdict.SKIPPED, "health", f"The proxy hides /healthz (HTTP {status}).")
    cure = "Read the server's log, and run this command with the server's store."
    return Finding(Verdict.FAULT, "health", f"Its store takes no moves (HTTP {status}).", cure)


async def _websocket(http: aiohttp.ClientSession, url: str) -> Finding:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS), http.ws_connect(socket_url(url)) as socket:
            await socket.send_str(msgspec.json.encode(Ping()).decode())
            msgspec.json.decode(await socket.receive_str(), type=Pong)
    except aiohttp.WSServerHandshakeError as refusal:
        is_dropped = refusal.status == HTTPStatus.UPGRADE_REQUIRED
        cause = "the proxy drops Upgrade" if is_dropped else f"HTTP {refusal.status}"
    except (aiohttp.WSMessageTypeError, msgspec.DecodeError):
        cause = "one opens, but a ping gets no pong"
    except NETWORK_ERRORS as failure:
        cause = _cause(failure)
    else:
        return Finding(Verdict.OK, "websockets", "One opens, and answers.")
    return Finding(Verdict.FAULT, "websockets", f"Nobody can play: {cause}.", PASS_UPGRADE)


def _origin(caller: Caller) -> Finding:
    if caller.origin_allowed:
        return Finding(Verdict.OK, "host", "The server knows itself by this address.")
    text = "Browsers are refused: the proxy rewrites Host, so their page looks like another site's."
    return Finding(Verdict.FAULT, "host", text, PASS_HOST)


async def _public_address(http: aiohttp.ClientSession, url: str, caller: Caller) -> Finding:
    topic, shared = "public address", caller.public_url or url
    cure = "Set --public-url to the address that players use."
    if shared != url and not await _is_gamenight(http, shared):
        text = f"Invite links lead to {shared}, where no gamenight answers from here."
        return Finding(Verdict.FAULT, topic, text, cure)
    if is_for_this_machine_only(shared):
        text = f"Invite links made here lead to {shared}, which only this machine can open."
        return Finding(Verdict.WARNING, topic, text, cure)
    return Finding(Verdict.OK, topic, f"Invite links lead to {shared}.")


def _addresses(caller: Caller) -> Finding:
    match caller.forwarded_for:
        case "believed":
            return Finding(Verdict.OK, "addresses", "Limits count by each player's own address.")
        case "ignored":
            cure = "Set --trusted-proxy to the proxy's address."
        case "absent":
            cure = (
                "Set --trusted-proxy, and have the proxy send X-Forwarded-For."
                " In nginx: proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;"
            )
    return Finding(Verdict.WARNING, "addresses", "All players share the proxy's limits.", cure)


async def _metrics(http: aiohttp.ClientSession, url: str) -> Finding:
    if b"gamenight_" in (await _get(http, f"{url}/metrics")).body:
        cure = "Have the proxy answer /metrics with 404."
        return Finding(Verdict.WARNING, "metrics", "Anyone can read /metrics.", cure)
    return Finding(Verdict.OK, "metrics", "The proxy hides them.")


async def _is_gamenight(http: aiohttp.ClientSession, url: str) -> bool:
    try:
        return (await _get(http, f"{url}/api/info")).read(ServerInfo) is not None
    except NETWORK_ERRORS:
        return False


async def _get(http: aiohttp.ClientSession, url: str) -> _Answer:
    async with http.get(url) as response:
        is_proxied = "aiohttp" not in response.headers.get(aiohttp.hdrs.SERVER, "")
        return _Answer(response.status, await response.read(), is_proxied)


def _cause(failure: Exception) -> str:
    if isinstance(failure, aiohttp.ClientConnectorCertificateError):
        return f"its certificate is not trusted here ({failure.certificate_error})"
    return str(failure).rstrip(".") or "it timed out"
