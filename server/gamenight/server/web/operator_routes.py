"""Health and metrics. Neither names a room or a player."""

import asyncio
from collections.abc import Iterator
from time import monotonic

from aiohttp import web
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from gamenight.server.runtime.node import Node
from gamenight.server.store.log import StoreUnavailable
from gamenight.server.web.gateway import Gateway

HEALTH_HOLDS_SECONDS = 0.25
"""A check is a real write, so callers share one."""
CENSUS_WAIT_SECONDS = 1
"""If the store is slower than this, a scrape gets the figures from before."""


class NodeMetrics(Collector):
    """Reads plain counters when scraped, so that a move pays for no metric."""

    def __init__(self, node: Node, gateway: Gateway) -> None:
        self._node = node
        self._gateway = gateway

    def collect(self) -> Iterator[Metric]:
        batcher = self._node.services.batcher
        yield GaugeMetricFamily("gamenight_rooms_open", "Rooms in memory.", len(self._node.rooms))
        sockets = len(self._gateway.sockets)
        yield GaugeMetricFamily("gamenight_sockets_open", "Open websockets.", sockets)
        census = self._node.services.census
        if census.rooms is not None:
            yield GaugeMetricFamily("gamenight_rooms_stored", "Rooms in the store.", census.rooms)
        if census.last_backup is not None:
            age = (self._node.services.now() - census.last_backup) / 1000
            meaning = "Time since the last backup that was whole and lacked nothing."
            yield GaugeMetricFamily("gamenight_last_backup_age_seconds", meaning, age)
        for name, meaning, count in (
            ("entries_stored", "Entries that this node appended.", batcher.entries_stored),
            ("append_conflicts", "Appends that another node got in before.", batcher.conflicts),
            ("append_failures", "Batches that the store did not confirm.", batcher.failures),
        ):
            yield CounterMetricFamily(f"gamenight_{name}", meaning, count)
        refusals = CounterMetricFamily("gamenight_refusals", "Refused messages.", labels=["code"])
        for code, count in self._gateway.refusals.items():
            refusals.add_metric([code], count)
        yield refusals


class OperatorRoutes:
    def __init__(self, node: Node, gateway: Gateway) -> None:
        self._store = node.services.store
        self._census = node.services.census
        self._registry = CollectorRegistry()
        self._registry.register(NodeMetrics(node, gateway))
        ProcessCollector(registry=self._registry)
        self._checking = asyncio.Lock()
        self._healthy = False
        self._holds_until = 0.0

    def table(self) -> list[web.RouteDef]:
        return [web.get("/healthz", self._health), web.get("/metrics", self._metrics)]

    async def _health(self, request: web.Request) -> web.Response:
        async with self._checking:
            if monotonic() >= self._holds_until:
                try:
                    await self._store.check()
                    self._healthy = True
                except StoreUnavailable:
                    self._healthy = False
                self._holds_until = monotonic() + HEALTH_HOLDS_SECONDS
        if not self._healthy:
            raise StoreUnavailable
        return web.Response(text="ok\n")

    async def _metrics(self, request: web.Request) -> web.Response:
        await asyncio.wait([self._census.count_soon()], timeout=CENSUS_WAIT_SECONDS)
        body = generate_latest(self._registry)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})
