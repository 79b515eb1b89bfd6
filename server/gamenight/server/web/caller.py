"""Who is calling, and by what name. Forwarded headers count only from a trusted proxy."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from aiohttp import hdrs, web
from yarl import URL

from gamenight.server.web.config import Config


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
        dialled = URL(f"//{_dialled_host(request, config)}")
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
    host = _dialled_host(request, config)
    is_local = host.startswith(("localhost:", "127.", "[::1]", "0.0.0.0")) or host == "localhost"
    # Behind a forwarded port, as in a container, our own interfaces are not on the caller's LAN.
    caller = _parse(request.remote or "")
    return config.lan_url if is_local and caller and caller.is_loopback else None


def _dialled_host(request: web.Request, config: Config) -> str:
    forwarded = request.headers.get(hdrs.X_FORWARDED_HOST)
    if forwarded and _is_trusted(_parse(request.remote or ""), config):
        return forwarded.partition(",")[0].strip()
    return request.headers.get(hdrs.HOST, "")


def _is_trusted(address: IPv4Address | IPv6Address | None, config: Config) -> bool:
    return address is not None and any(address in network for network in config.trusted_proxies)


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
