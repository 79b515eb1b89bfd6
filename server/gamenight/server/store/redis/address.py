"""Reading a `--redis-url`. No message here repeats the URL, which may hold a password."""

from collections.abc import Mapping
from typing import Literal, NamedTuple
from urllib.parse import unquote, urlsplit

from msgspec import Struct
from redis.asyncio.connection import AbstractConnection, Connection, SSLConnection, parse_url
from redis.exceptions import RedisError

from gamenight.server.store.log import StoreUnavailable
from gamenight.server.store.redis.tls import MemberConnection

REDIS_PORT = 6379
SENTINEL_PORT = 26379
VALKEY_SCHEMES = {"valkey": "redis", "valkeys": "rediss"}

# Callers set one deadline on a whole exchange, and nothing is ever retried: a retry after a lost
# reply would write twice. RESP2 gives the same shapes of reply on every version of Redis.
FIXED_OPTIONS: Mapping[str, object] = {
    "socket_timeout": None,
    "retry_on_timeout": False,
    "retry_on_error": [],
    "decode_responses": False,
    "protocol": 2,
    "driver_info": None,  # Announcing the library would take one more permission.
}


class Endpoint(NamedTuple):
    """A host and port, or the path of a Unix socket and 0."""

    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.host}:{self.port}" if self.port else self.host


class Address(Struct, frozen=True):
    """The servers to start from, and redis-py's options for a connection to any of them."""

    kind: Literal["single", "sentinel", "cluster"]
    seeds: tuple[Endpoint, ...]
    options: Mapping[str, object]
    connection_class: type[AbstractConnection] = Connection
    service: str = ""
    sentinel_password: str | None = None

    @property
    def database(self) -> object:
        return self.options.get("db", 0)

    def connection(self, endpoint: Endpoint, *, to_sentinel: bool = False) -> AbstractConnection:
        options = {**self.options, **FIXED_OPTIONS}
        options |= endpoint._asdict() if endpoint.port else {"path": endpoint.host}
        if to_sentinel:
            options |= {"db": 0, "username": None, "password": self.sentinel_password}
        if self.connection_class is SSLConnection and endpoint not in self.seeds:
            return MemberConnection(other_names=tuple(seed.host for seed in self.seeds), **options)
        return self.connection_class(**options)  # type: ignore[arg-type]


def parse_address(url: str) -> Address:
    try:
        address = _parse(url.strip())
        address.connection(address.seeds[0])  # This only checks the options.
    except (ValueError, TypeError, RedisError):
        raise StoreUnavailable(
            "Cannot read the Redis URL: write redis://[:PASSWORD@]HOST:PORT[/DB], rediss://... for"
            " TLS, redis+sentinel://HOST:PORT,HOST:PORT/NAME or redis+cluster://HOST:PORT,HOST:PORT"
            ", and percent-encode the password."
        ) from None
    return address


def _parse(url: str) -> Address:
    scheme, _, rest = url.partition("://")
    scheme, _, kind = scheme.lower().partition("+")
    scheme = VALKEY_SCHEMES.get(scheme, scheme)
    authority, path, query = _split(rest)
    login, at, hosts = authority.rpartition("@")
    service = ""
    if kind == "sentinel":
        service, _, path = path.removeprefix("/").partition("/")
        path = f"/{path}"
    options: dict[str, object] = dict(parse_url(f"{scheme}://{login}{at}{path}?{query}"))
    connection_class = options.pop("connection_class", Connection)
    assert isinstance(connection_class, type)
    if scheme == "unix" and not kind and path:
        socket = Endpoint(str(options.pop("path")), 0)
        return Address("single", (socket,), options, connection_class)
    int(path.strip("/") or 0)  # redis-py would take a mistyped database for number 0.
    port = SENTINEL_PORT if kind == "sentinel" else REDIS_PORT
    seeds = tuple(_endpoint(host, port) for host in hosts.split(","))
    match kind:
        case "" if len(seeds) == 1:
            return Address("single", seeds, options, connection_class)
        case "cluster":
            return Address("cluster", seeds, options, connection_class)
        case "sentinel" if service:
            password = str(options.pop("sentinel_password", "")) or None
            return Address("sentinel", seeds, options, connection_class, unquote(service), password)
    raise ValueError(kind)


def _split(rest: str) -> tuple[str, str, str]:
    """By hand, because `urlsplit` refuses a list of IPv6 hosts."""
    rest, _, query = rest.partition("?")
    authority, slash, path = rest.partition("/")
    return authority, slash + path, query


def _endpoint(text: str, default_port: int) -> Endpoint:
    parts = urlsplit(f"//{text}")
    if not parts.hostname or parts.netloc != text:
        raise ValueError(text)
    parts.hostname.encode("idna")
    return Endpoint(parts.hostname, parts.port or default_port)
