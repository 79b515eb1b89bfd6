"""Choosing a store and opening it."""

from pathlib import Path

from platformdirs import user_data_path

from gamenight.server.store.log import Store, StoreUnavailable
from gamenight.server.store.sqlite import SqliteStore


def default_data_dir() -> Path:
    return user_data_path("gamenight", appauthor=False)


async def open_store(
    *,
    data_dir: Path | None,
    redis_url: str | None,
    wait_replicas: int = 0,
    serving: bool = False,
    create: bool = True,
) -> Store:
    """Redis if there is a URL, or else SQLite. A failure is a sentence for the operator.

    `serving` claims a SQLite folder for this process, or checks the Redis user's permissions.
    Without `create`, the folder must hold a database.
    """
    if redis_url:
        # redis-py is slow to import, and most hosts never need it.
        from gamenight.server.store.redis.address import parse_address
        from gamenight.server.store.redis.store import RedisStore

        address = parse_address(redis_url)
        return await RedisStore.open(address, wait_replicas=wait_replicas, serving=serving)
    if wait_replicas:
        raise StoreUnavailable("SQLite has no replicas: drop --wait-replicas or add --redis-url.")
    return await SqliteStore.open(data_dir or default_data_dir(), serving=serving, create=create)
