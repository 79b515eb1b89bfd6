"""Writing and reading whole logs, for tests of stores."""

import asyncio
from contextlib import aclosing, asynccontextmanager

from gamenight.server.store.log import EMPTY, Append, Connected, StoreUnavailable
from gamenight.server.store.pubsub import Subscribed, pubsub_of
from tests.support.waiting import POLL_SECONDS


def chain(room, *entries, after=EMPTY):
    """Appends that follow one another."""
    batch = []
    for data in entries:
        batch.append(Append(room, after, data))
        after = after.then(data)
    return batch


async def write(store, room, *entries, after=EMPTY):
    """Store the entries and return the new head."""
    batch = chain(room, *entries, after=after)
    assert await store.append(batch) == [True] * len(batch)
    return batch[-1].after.then(batch[-1].data)


async def entries_of(store, room):
    return [record.data for record in await store.read(room, 1, 1_000_000)]


async def contents(store):
    return {room: await entries_of(store, room) async for room in store.rooms()}


@asynccontextmanager
async def listening(store):
    async with aclosing(store.news()) as news:
        assert await anext(news) == Connected()
        yield news


@asynccontextmanager
async def subscribed(store, *topics):
    """A node's `PubSub`, and a queue of what it hears once its subscriptions are confirmed."""
    pubsub, heard = pubsub_of(store), asyncio.Queue()
    listening = asyncio.create_task(pubsub.listen(heard.put_nowait))
    try:
        for topic in topics:
            pubsub.subscribe(topic)
            assert await heard.get() == Subscribed(topic)
        yield pubsub, heard
    finally:
        listening.cancel()
        await asyncio.wait([listening])


async def recovered(call):
    """Repeat a call to a store until it goes through."""
    async with asyncio.timeout(60):
        while True:
            try:
                return await call()
            except StoreUnavailable:
                await asyncio.sleep(POLL_SECONDS)
