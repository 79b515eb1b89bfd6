from contextlib import AsyncExitStack

import pytest

from gamenight.server.store.redis.address import parse_address
from gamenight.server.store.redis.store import RedisStore
from gamenight.server.web.serving import new_event_loop
from tests.support.redis import RedisProcess


def pytest_asyncio_loop_factories():
    return {"serve": new_event_loop}


@pytest.fixture
def own_redis(tmp_path):
    with RedisProcess(tmp_path) as process:
        yield process


@pytest.fixture
async def closing():
    """Closes each store that it is given, when the test ends."""
    async with AsyncExitStack() as stack:

        def close_later(store):
            stack.push_async_callback(store.close)
            return store

        yield close_later


@pytest.fixture
def connect(closing):
    async def open_redis(url, **options):
        return closing(await RedisStore.open(parse_address(url), **options))

    return open_redis
