"""What the door learns from the server that it leads to."""

import logging

import aiohttp
import msgspec

from gamenight.clients.api import NETWORK_ERRORS
from gamenight.clients.links import is_for_this_machine_only
from gamenight.clients.ssh.refusals import DoorError
from gamenight.clients.ssh.ticket import GameServer
from gamenight.schemas.errors import Refusal
from gamenight.schemas.info import ServerInfo

_TIMEOUT = aiohttp.ClientTimeout(total=5)

log = logging.getLogger(__name__)


class _Caller(msgspec.Struct):
    """A server that is too old to describe its callers leaves these as they are."""

    forwarded_for: str = ""
    public_url: str | None = None


async def ask_server(url: str, address: str) -> GameServer:
    """Asked for each guest, at `address`, since the server may have been restarted."""
    try:
        async with aiohttp.ClientSession(timeout=_TIMEOUT) as http:
            for_guest = {aiohttp.hdrs.X_FORWARDED_FOR: address}
            async with http.get(f"{url}/api/info", headers=for_guest) as answer:
                info = msgspec.json.decode(await answer.read(), type=ServerInfo)
            # The server gives its LAN address only to a caller that forwards for nobody.
            shared = (await _describe_caller(http, url, None)).public_url
    except (*NETWORK_ERRORS, msgspec.DecodeError) as failure:
        log.warning("No gamenight server answers at %s: %s", url, str(failure) or "it timed out")
        raise Refusal(DoorError.NO_SERVER) from failure
    return GameServer(url, shared or url, info.ssh_command)


async def advice_on(url: str) -> list[str]:
    """What the operator should change about the server, for the door to work as it should."""
    try:
        server = await ask_server(url, "127.0.0.1")
        async with aiohttp.ClientSession(timeout=_TIMEOUT) as http:
            caller = await _describe_caller(http, url, "127.0.0.1")
    except (*NETWORK_ERRORS, msgspec.DecodeError, Refusal):
        return ["Guests are turned away until the server answers."]
    advice = {
        "All guests share this door's limits at the server. Give `serve` the door's own address"
        " as --trusted-proxy.": caller.forwarded_for != "believed",
        "Invitations do not mention this door. Give `serve` --ssh-address.": not server.ssh_command,
        "Guests' invite links work only on this machine. Give `serve` --public-url.": (
            is_for_this_machine_only(server.public_url)
        ),
    }
    return [sentence for sentence, applies in advice.items() if applies]


async def _describe_caller(http: aiohttp.ClientSession, url: str, address: str | None) -> _Caller:
    headers = {aiohttp.hdrs.X_FORWARDED_FOR: address} if address else {}
    async with http.get(f"{url}/api/caller", headers=headers) as answer:
        return msgspec.json.decode(await answer.read(), type=_Caller) if answer.ok else _Caller()
