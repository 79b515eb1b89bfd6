"""Joining empty Redis servers into a Cluster of primaries."""

import asyncio
from collections.abc import Sequence

from redis.asyncio import Redis
from redis.crc import REDIS_CLUSTER_HASH_SLOTS as SLOTS

from bench.harness.processes import HOST, Process, free_port

PRIMARIES = 3


def member_flags() -> list[str]:
    return ["--cluster-enabled", "yes", "--cluster-port", str(free_port())]


async def form(members: Sequence[Process]) -> None:
    """Share the slots out evenly, and have each member meet the first."""
    async with Redis(host=HOST, port=members[0].port) as first:
        bus = (await first.config_get("cluster-port"))["cluster-port"]
    for n, member in enumerate(members):
        slots = n * SLOTS // len(members), (n + 1) * SLOTS // len(members) - 1
        async with Redis(host=HOST, port=member.port) as client:
            await client.execute_command("CLUSTER", "ADDSLOTSRANGE", *slots)
            await client.execute_command("CLUSTER", "SET-CONFIG-EPOCH", n + 1)
            await client.execute_command("CLUSTER", "MEET", HOST, members[0].port, bus)
    await until_up(members)


async def until_up(members: Sequence[Process]) -> None:
    for member in members:
        async with Redis(host=HOST, port=member.port) as client:
            while b"cluster_state:ok" not in await client.execute_command("CLUSTER", "INFO"):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
