"""A store in memory. Stores that share a `Disk` are nodes that share a Redis."""

import asyncio
import itertools

from gamenight.server.store.log import EMPTY, Broadcast, Connected, Record
from gamenight.server.store.pages import up_to_size


class Disk:
    def __init__(self):
        self.logs = {}
        self.cached = {}
        self.listeners = {}
        self.nodes_started = itertools.count()

    def head(self, room):
        return self.logs[room][-1].head if self.logs.get(room) else EMPTY

    def follows_head(self, append):
        return append.after == self.head(append.room)

    def write(self, append, sender):
        if not self.follows_head(append):
            return False
        record = Record(append.after.then(append.data), append.data)
        self.logs.setdefault(append.room, []).append(record)
        self.tell(append, sender)
        return True

    def tell(self, news, sender):
        for store, inbox in self.listeners.items():
            if store is not sender:
                inbox.put_nowait(news)


class MemoryStore:
    """Only what `Store` asks for."""

    def __init__(self, disk=None):
        self.disk = disk or Disk()

    async def append(self, batch):
        return [self.disk.write(append, self) for append in batch]

    async def read(self, room, first, limit):
        return self.disk.logs.get(room, [])[first - 1 : first - 1 + limit]

    async def last(self, room):
        return self.disk.logs[room][-1] if self.disk.logs.get(room) else None

    async def delete(self, room, head):
        return self.disk.head(room) == head and bool(self.disk.logs.pop(room, None))

    async def rooms(self):
        for room in list(self.disk.logs):
            yield room

    async def broadcast(self, data):
        self.disk.tell(Broadcast(data), self)

    async def news(self):
        inbox = self.disk.listeners[self] = asyncio.Queue()
        try:
            yield Connected()
            while True:
                news = await inbox.get()
                if isinstance(news, Exception):
                    raise news
                yield news
        finally:
            self.disk.listeners.pop(self, None)

    async def check(self):
        pass

    async def warnings(self):
        return []

    async def close(self):
        pass


class FullMemoryStore(MemoryStore):
    """Its snapshots outlast the node, as those of the real stores do."""

    @property
    def cache(self):
        return self

    async def get(self, room, keys):
        return [self.disk.cached.get(room, {}).get(key) for key in keys]

    async def put(self, writes):
        for room in writes.keys() & self.disk.logs.keys():
            self.disk.cached.setdefault(room, {}).update(writes[room])

    async def read_by_size(self, room, first, limit, size):
        return up_to_size(await self.read(room, first, limit), size)
