"""Joining empty Redis servers into a Cluster of primaries."""

import asyncio
from collections.abc import Sequence
from typing import Any

from redis.asyncio import Connection
from redis.crc import REDIS_CLUSTER_HASH_SLOTS as SLOTS

from bench.harness.processes import HOST, Process, free_port

PRIMARIES = 3


def member_flags() -> list[str]:
    return ["--cluster-enabled", "yes", "--cluster-port", str(free_port())]


async def form(members: Sequence[Process]) -> None:
    """Share the slots out evenly, and have each member meet the first."""
    _, bus = await _ask(members[0], "CONFIG", "GET", "cluster-port")
    for n, member in enumerate(members):
        first, after = n * SLOTS // len(members), (n + 1) * SLOTS // len(members)
        await _ask(member, "CLUSTER", "ADDSLOTSRANGE", first, after - 1)
        await _ask(member, "CLUSTER", "SET-CONFIG-EPOCH", n + 1)
        await _ask(member, "CLUSTER", "MEET", HOST, members[0].port, bus)
    await until_up(members)


async def until_up(members: Sequence[Process]) -> None:
    while True:
        states = [await _ask(member, "CLUSTER", "INFO") for member in members]
        if all(b"cluster_state:ok" in state for state in states):
            return
        await asyncio.sleep(0.1)


async def _ask(member: Process, *command: str | int) -> Any:
    connection = Connection(host=HOST, port=member.port, protocol=2)
    try:
        await connection.send_command(*command)
        return await connection.read_response()
    finally:
        await connection.disconnect()
