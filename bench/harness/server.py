"""A server under test: its processes, and the tables that are open on it."""

import asyncio
import os
import signal
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, TypeVar

from aiohttp import ClientSession
from prometheus_client.parser import text_string_to_metric_families
from redis.asyncio import Redis
from redis.exceptions import BusyLoadingError

from bench.harness import BenchError, cluster
from bench.harness.processes import HOST, Process
from bench.harness.tables.floor import FloorTable
from bench.harness.tables.gamenight import GamenightTable
from bench.harness.tables.table import Table
from gamenight.server.store.log import Store
from gamenight.server.store.opening import open_store

AT_ONCE = 50

T = TypeVar("T", bound=Table, covariant=True)
Item = TypeVar("Item")


async def for_each(items: Iterable[Item], act: Callable[[Item], Awaitable[object]]) -> None:
    """Act on `AT_ONCE` items at a time."""
    remaining = iter(items)

    async def work() -> None:
        for item in remaining:
            await act(item)

    async with asyncio.TaskGroup() as group:
        for _ in range(AT_ONCE):
            group.create_task(work())


@dataclass
class Server(Generic[T]):
    name: str
    table_type: type[T]
    http: ClientSession
    nodes: Sequence[Process]
    redis: Sequence[Process] = ()
    """One server, or the members of a Cluster."""
    data_dir: Path | None = None
    nodes_to_a_room: int = 1
    tables: list[T] = field(default_factory=list)

    @property
    def processes(self) -> list[Process]:
        return [*self.redis, *self.nodes]

    def cpu_seconds(self) -> float:
        return sum(process.cpu_seconds() for process in self.processes)

    def redis_cpu_seconds(self) -> float:
        return sum(process.cpu_seconds() for process in self.redis)

    def url(self, path: str) -> str:
        return f"http://{HOST}:{self.nodes[0].port}{path}"

    @asynccontextmanager
    async def store(self) -> AsyncIterator[Store]:
        """gamenight's store, opened in this process."""
        assert self.redis or self.data_dir  # With neither, it would be the user's own data.
        url = redis_url(self.redis) if self.redis else None
        store = await open_store(data_dir=self.data_dir, redis_url=url)
        try:
            yield store
        finally:
            await store.close()

    async def rooms_in_memory(self) -> int:
        async with self.http.get(self.url("/metrics")) as reply:
            for family in text_string_to_metric_families(await reply.text()):
                if family.name == "gamenight_rooms_open":
                    return int(family.samples[0].value)
        raise BenchError("/metrics has no gamenight_rooms_open.")

    async def open_rooms(self, count: int) -> list[T]:
        numbers = range(len(self.tables), len(self.tables) + count)
        tables = [self.table_type(self._ports_of(number), seed=number) for number in numbers]
        self.tables += tables
        await for_each(tables, lambda table: table.open(self.http))
        return tables

    def _ports_of(self, room: int) -> list[int]:
        """Each room starts one node further on, so that all nodes get the same load."""
        places = range(room, room + self.nodes_to_a_room)
        return [self.nodes[place % len(self.nodes)].port for place in places]

    def close_rooms(self) -> None:
        while self.tables:
            self.tables.pop().close()

    async def settled_bytes(self) -> int:
        """Resident memory, after a peer has collected its garbage."""
        if not issubclass(self.table_type, GamenightTable | FloorTable):
            os.kill(self.nodes[0].pid, signal.SIGUSR2)
        await asyncio.sleep(2)
        return sum(process.resident_bytes() for process in self.processes)

    async def check_stored(self) -> None:
        """Kill gamenight and its Redis, and find every counted move in what they left on disk."""
        tables = [table for table in self.tables if isinstance(table, GamenightTable)]
        if not tables:
            return
        for process in reversed(self.processes):
            process.kill()
        for redis in self.redis:
            await redis.start()
            await _loaded(redis)
        if len(self.redis) > 1:
            await cluster.until_up(self.redis)
        await self.nodes[0].start()
        for table in tables:
            table.ports = [self.nodes[0].port]
        await for_each(tables, lambda table: table.resume(seats=1))


async def _loaded(redis: Process) -> None:
    async with Redis(host=HOST, port=redis.port) as client:
        while True:
            try:
                await client.dbsize()
                return
            except BusyLoadingError:
                await asyncio.sleep(0.05)


def redis_url(redis: Sequence[Process]) -> str:
    scheme = "redis+cluster" if len(redis) > 1 else "redis"
    return f"{scheme}://" + ",".join(f"{HOST}:{member.port}" for member in redis)
