"""Who is calling, and by what name. Forwarded headers count only from a trusted proxy."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Literal

from aiohttp import hdrs, web
from msgspec import Struct
from yarl import URL

from gamenight.server.web.config import Config

# Azure's and Microsoft's proxies add the caller's port: 192.0.2.1:4711 or [2001:db8::1]:4711.
_WITH_PORT = re.compile(r"\[(.*)\](?::\d+)?|([^:]*):\d+")


class Caller(Struct, frozen=True):
    """How a request looks once it has arrived. A browser cannot read why its socket was refused."""

    origin_allowed: bool
    """Whether a page at the `origin` in the query may open a websocket."""
    forwarded_for: Literal["absent", "believed", "ignored"]
    public_url: str | None
    """What invite links begin with, if not the address that was dialled."""


def describe_caller(request: web.Request, config: Config) -> Caller:
    origin = request.query.get("origin")
    allowed = origin is None or is_own_url(origin, request, config)
    shared = url_to_share(request, config)
    if hdrs.X_FORWARDED_FOR not in request.headers:
        return Caller(allowed, "absent", shared)
    is_believed = _is_trusted(_parse(request.remote or ""), config)
    return Caller(allowed, "believed" if is_believed else "ignored", shared)


def caller_address(request: web.Request, config: Config) -> str:
    """What per-address limits count by. An IPv6 household has a whole /64."""
    address = _parse(request.remote or "")
    forwarded = ",".join(request.headers.getall(hdrs.X_FORWARDED_FOR, ())).split(",")
    # Each proxy adds its caller at the end, so anything before the first stranger may be made up.
    while forwarded and _is_trusted(address, config):
        if (caller := _parse(forwarded.pop())) is None:
            break
        address = caller
    if isinstance(address, IPv6Address):
        return str(ip_network((int(address), 64), strict=False))
    return str(address)


def is_own_url(url: str, request: web.Request, config: Config) -> bool:
    """Whether `url` is on this server, as the caller or the operator names it."""
    try:
        theirs = URL(url)
        dialled = URL(f"//{dialled_host(request, config)}")
        own = [URL(known) for known in (config.public_url, config.lan_url) if known]
        if theirs.scheme not in ("http", "https") or not theirs.host:
            return False
        if any((theirs.host, theirs.port) == (known.host, known.port) for known in own):
            return True
        # A proxy may pass the name on without its port.
        return theirs.host == dialled.host and dialled.explicit_port in (None, theirs.port)
    except ValueError:
        return False


def url_to_share(request: web.Request, config: Config) -> str | None:
    """The address for invite links, if the one that the caller dialled will not do."""
    if config.public_url:
        return config.public_url
    if hdrs.X_FORWARDED_FOR in request.headers:
        return None  # A proxy on this machine looks like its own browser, if it rewrites Host.
    host = dialled_host(request, config)
    is_local = host.startswith(("localhost:", "127.", "[::1]", "0.0.0.0")) or host == "localhost"
    # Behind a forwarded port, as in a container, our own interfaces are not on the caller's LAN.
    caller = _parse(request.remote or "")
    return config.lan_url if is_local and caller and caller.is_loopback else None


def dialled_host(request: web.Request, config: Config) -> str:
    forwarded = request.headers.get(hdrs.X_FORWARDED_HOST)
    if forwarded and _is_trusted(_parse(request.remote or ""), config):
        return forwarded.partition(",")[0].strip()
    return request.headers.get(hdrs.HOST, "")


def _is_trusted(address: IPv4Address | IPv6Address | None, config: Config) -> bool:
    return address is not None and any(address in network for network in config.trusted_proxies)


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    text = text.strip()
    if found := _WITH_PORT.fullmatch(text):
        text = found[1] or found[2] or ""
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
