"""A store that is slow, fails, loses replies, tails and snapshots, all by the seed."""

import asyncio

from gamenight.server.store.log import Append, StoreUnavailable
from tests.support.memory_store import Disk, FullMemoryStore


class Weather:
    """The seed's dice, and whether faults still happen."""

    def __init__(self, random):
        self.random = random
        self.stormy = True
        self.clock_error = 0
        """What the machines' clocks are wrong by."""

    def strikes(self, chance):
        return self.stormy and self.random.random() < chance

    async def lag(self):
        await asyncio.sleep(self.random.uniform(0, 0.6 if self.strikes(0.05) else 0.02))


class FailingDisk(Disk):
    def __init__(self, on_stored):
        super().__init__()
        self.on_stored = on_stored
        self.lost = []
        """The room and record of every entry that a failover took."""

    def tell(self, news, sender):
        if isinstance(news, Append):
            self.on_stored(news)
        super().tell(news, sender)

    def spoil_cache(self, room, random):
        """Lose some rows and damage others. A lost tail leaves rows of its own that are forked."""
        rows = self.cached.get(room, {})
        for key in random.sample(list(rows), len(rows) // 2):
            rows[key] = random.choice([None, rows[key] and rows[key][:-1] + b"?"])

    def lose_tail(self, room, count, *, noticed):
        log = self.logs[room]
        kept = max(1, len(log) - count)
        self.lost += [(room, record) for record in log[kept:]]
        del log[kept:]
        if noticed:
            self.tell(StoreUnavailable("failover"), None)


class FailingStore(FullMemoryStore):
    def __init__(self, disk, weather):
        super().__init__(disk)
        self.weather = weather
        self.next_lands_after = None

    async def append(self, batch):
        await self._travel()
        late, self.next_lands_after = self.next_lands_after, None
        if self.weather.strikes(0.02):
            late = self.weather.random.uniform(0, 2)
        if late:
            for append in batch:
                asyncio.get_running_loop().call_later(late, self.disk.write, append, self)
            raise StoreUnavailable("timed out, and lands later")
        stored = await super().append(batch)
        await self._travel()
        return stored

    async def read(self, room, first, limit):
        await self._travel()
        records = await super().read(room, first, limit)
        await self._travel()
        return records

    async def get(self, room, keys):
        await self._travel()
        return await super().get(room, keys)

    async def put(self, writes):
        await self._travel()
        await super().put(writes)

    async def broadcast(self, data):
        await self._travel()
        await super().broadcast(data)

    async def news(self):
        stream = super().news()
        try:
            async for news in stream:
                await self._travel()
                yield news
        finally:
            await stream.aclose()

    async def _travel(self):
        await self.weather.lag()
        if self.weather.strikes(0.02):
            raise StoreUnavailable("lost on the way")
