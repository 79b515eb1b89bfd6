"""Server addresses, room codes and invite links, as people type and paste them."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from gamenight.clients.problems import Problem
from gamenight.schemas.codes import CODE_LENGTH, is_code, normalise_code
from gamenight.schemas.errors import Refusal

DEFAULT_URL = "http://127.0.0.1:8080"

_WEB_SCHEMES = {"http": "http", "https": "https", "ws": "http", "wss": "https"}


def base_url(typed: str) -> str:
    """A server's address with its scheme and any sub-path, and no slash at the end."""
    text = typed.strip()
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        usable = parts.scheme in _WEB_SCHEMES and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or parts.username is not None or " " in parts.netloc:
        raise Refusal(Problem.BAD_URL, url=text)
    return f"{_WEB_SCHEMES[parts.scheme]}://{parts.netloc.lower()}{parts.path.rstrip('/')}"


def parse_room(typed: str) -> tuple[str | None, str]:
    """The server and the code in an invite link, or None and the code in a bare code."""
    code = normalise_code(typed)
    if not is_code(code):
        raise Refusal(Problem.BAD_CODE, typed=typed.strip(), length=CODE_LENGTH)
    link = typed.strip().partition("#")[0].partition("?")[0].rstrip("/")
    server = link.rpartition("/")[0]
    return (base_url(server) if server else None), code


def is_for_this_machine_only(url: str) -> bool:
    """Whether the address means "here" to whoever opens it, so that it is no use to share."""
    host = urlsplit(url).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def socket_url(url: str) -> str:
    return f"ws{url.removeprefix('http')}/ws"


def invite_link(url: str, room: str) -> str:
    return f"{url.rstrip('/')}/{room}"
