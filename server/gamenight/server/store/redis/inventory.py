"""The inventory on Redis. The script that deletes a room, in `streams.py`, leaves its tombstone."""

from collections import defaultdict
from collections.abc import Sequence

from redis.exceptions import ResponseError

from gamenight.schemas.base import Timestamp
from gamenight.server.store.inventory import Glance, Tombstone
from gamenight.server.store.log import Head
from gamenight.server.store.redis import streams
from gamenight.server.store.redis.keys import cache_key_of, key_of
from gamenight.server.store.redis.primaries import Primaries
from gamenight.server.store.redis.server import Command, Reply, Server

BACKUP_KEY = b"gamenight:backup"

# ARGV is how the lines to remove begin. This needs no command that a node's ACL might lack.
REMOVE = b"""
local kept = ''
for line in (redis.call('HMGET', KEYS[1], 'logs')[1] or ''):gmatch('.-\\n') do
  if line:sub(1, #ARGV[1]) ~= ARGV[1] then kept = kept .. line end
end
if kept == '' then redis.call('DEL', KEYS[1]) else redis.call('HSET', KEYS[1], 'logs', kept) end
"""


class RedisInventory:
    def __init__(self, primaries: Primaries) -> None:
        self._primaries = primaries

    async def tombstones(self, room: str) -> list[Tombstone]:
        (lines,) = await self._ask(b"HMGET", streams.tombstones_key_of(room), b"logs")
        heads = [streams.head_of(entry_id) for entry_id in (lines or b"").split()]
        return [Tombstone(a.checksum, z) for a, z in zip(heads[::2], heads[1::2], strict=True)]

    async def delete(self, room: str, head: Head, *, tombstone: bool) -> bool:
        server = (await self._primaries.topology.layout()).owner(key_of(room))
        script = streams.delete(room, head, tombstone=tombstone)
        return await self._primaries.write(server, [script]) == [1]

    async def remove_tombstone(self, room: str, first: int) -> None:
        if await self.tombstones(room):
            key = streams.tombstones_key_of(room)
            server = (await self._primaries.topology.layout()).owner(key)
            await self._primaries.write(server, [(b"EVAL", REMOVE, 1, key, b"1-%d " % first)])

    async def note_backup(self, at: Timestamp) -> None:
        await self._ask(b"HSET", BACKUP_KEY, b"at", at)

    async def last_backup(self) -> Timestamp | None:
        (at,) = await self._ask(b"HMGET", BACKUP_KEY, b"at")
        return int(at) if at else None

    async def glance(self, rooms: Sequence[str], key: str) -> list[Glance]:
        layout = await self._primaries.topology.layout()
        shares: dict[Server, list[str]] = defaultdict(list)
        for room in rooms:
            shares[layout.owner(key_of(room))].append(room)
        found = {}
        for server, share in shares.items():
            commands: list[Command] = []
            for room in share:
                commands.append((b"XREVRANGE", key_of(room), b"+", b"-", b"COUNT", 1))
                commands.append((b"HMGET", cache_key_of(room), key))
            replies = await self._primaries.run(server, commands)
            for room, newest, values in zip(share, replies[::2], replies[1::2], strict=True):
                last = streams.records(server, newest, 1)
                cached = None if isinstance(values, ResponseError) else values[0]
                found[room] = Glance(last[0].head if last else None, cached)
        return [found[room] for room in rooms]

    async def replicas(self) -> int | None:
        most = 0
        for server in (await self._primaries.topology.layout()).primaries:
            (role,) = await server.run([(b"ROLE",)])
            if isinstance(role, ResponseError):
                return None
            if role[0] == b"master":
                most = max(most, len(role[2]))
        return most

    async def _ask(self, command: bytes, key: bytes, *arguments: bytes | int) -> Reply:
        server = (await self._primaries.topology.layout()).owner(key)
        (reply,) = await self._primaries.ask(server, [(command, key, *arguments)])
        return reply
