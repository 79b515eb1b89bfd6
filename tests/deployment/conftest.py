import asyncio
from contextlib import ExitStack
from random import Random

import pytest

from gamenight.server.store.opening import open_store
from tests.support.redis import RedisProcess
from tests.support.server import ServerProcess


@pytest.fixture
def random():
    return Random(1)


@pytest.fixture
def redis(tmp_path):
    with RedisProcess(tmp_path) as process:
        yield process


@pytest.fixture
async def store(redis):
    opened = await open_store(data_dir=None, redis_url=redis.url)
    yield opened
    await opened.close()


@pytest.fixture
def start_nodes(tmp_path):
    """Starts nodes side by side, which is quicker, and kills them when the test ends."""
    with ExitStack() as running:

        async def start(count, redis_url, *flags):
            nodes = [
                ServerProcess(tmp_path, "--redis-url", redis_url, *flags) for _ in range(count)
            ]
            for node in nodes:
                running.callback(node.kill)
            await asyncio.gather(*(asyncio.to_thread(node.start) for node in nodes))
            return nodes

        yield start
