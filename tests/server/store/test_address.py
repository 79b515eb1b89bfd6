import pytest
from redis.asyncio.connection import SSLConnection

from gamenight.server.store.log import StoreUnavailable
from gamenight.server.store.redis.address import parse_address


@pytest.mark.parametrize(
    ("url", "kind", "seeds", "database"),
    [
        ("redis://cache", "single", [("cache", 6379)], 0),
        (" REDIS://me:secret@cache:7000/3\n", "single", [("cache", 7000)], 3),
        ("valkey://cache/1", "single", [("cache", 6379)], 1),
        ("valkeys+cluster://a,b", "cluster", [("a", 6379), ("b", 6379)], 0),
        ("unix:///run/redis.sock?db=2", "single", [("/run/redis.sock", 0)], 2),
        ("redis+sentinel://a,b:1/games", "sentinel", [("a", 26379), ("b", 1)], 0),
        ("redis+sentinel://a:1/games/4", "sentinel", [("a", 1)], 4),
        ("redis+cluster://[::1]:1,[::1]:2/", "cluster", [("::1", 1), ("::1", 2)], 0),
    ],
)
def test_a_url_names_servers_and_a_database(url, kind, seeds, database):
    address = parse_address(url)
    assert (address.kind, list(address.seeds), address.database) == (kind, seeds, database)


def test_sentinels_have_their_own_password_and_share_tls():
    address = parse_address("rediss+sentinel://me:data@a:1/games/4?sentinel_password=watch")
    primary = address.connection(address.seeds[0])
    sentinel = address.connection(address.seeds[0], to_sentinel=True)
    assert (primary.username, primary.password, primary.db) == ("me", "data", 4)
    assert (sentinel.username, sentinel.password, sentinel.db) == (None, "watch", 0)
    assert type(primary) is type(sentinel) is SSLConnection


def test_no_url_can_turn_retries_on():
    address = parse_address("redis://cache?retry_on_timeout=yes")
    assert address.connection(address.seeds[0]).retry.get_retries() == 0


@pytest.mark.parametrize(
    "url",
    [
        "cache:6379",
        "redis://",
        "http://:secret@cache",
        "redis://:secret@cache:port",
        "redis://:secret@cache/first",
        "redis://:secret@a,b",
        "redis://:secret/x@cache",
        "redis://:secret#x@cache",
        "redis://:secret@cache?colour=red",
        "redis://:secret@a..b",
        "redis+sentinel://:secret@a:1",
        "redis+ring://:secret@a:1",
    ],
)
def test_a_bad_url_is_explained_and_not_repeated(url):
    with pytest.raises(StoreUnavailable, match="Cannot read the Redis URL") as failure:
        parse_address(url)
    assert "secret" not in str(failure.value)
