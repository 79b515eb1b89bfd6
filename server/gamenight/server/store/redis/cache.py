"""Derived data on Redis: one hash to a room, beside its stream."""

from collections import defaultdict
from collections.abc import Sequence

from redis.exceptions import ResponseError

from gamenight.server.store.cache import Writes
from gamenight.server.store.redis.keys import cache_key_of, key_of
from gamenight.server.store.redis.primaries import Primaries, finish_all
from gamenight.server.store.redis.server import Command, Server

# KEYS are the room's stream and its hash, and ARGV is fields and values. The check keeps a write
# that was on its way when the room was deleted from leaving its players' names behind.
PUT = b"""
if redis.call('EXISTS', KEYS[1]) == 0 then return end
if redis.call('TYPE', KEYS[2]).ok ~= 'hash' then redis.call('DEL', KEYS[2]) end
for n = 1, #ARGV, 2 do redis.call('HSET', KEYS[2], ARGV[n], ARGV[n+1]) end
"""


class RedisCache:
    """A refusal, such as for lack of memory, is not an error here: the values are just missing."""

    def __init__(self, primaries: Primaries) -> None:
        self._primaries = primaries

    async def get(self, room: str, keys: Sequence[str]) -> list[bytes | None]:
        key = cache_key_of(room)
        server = (await self._primaries.topology.layout()).owner(key)
        async with self._primaries.turn_to_read(server):
            (values,) = await self._primaries.run(server, [(b"HMGET", key, *keys)])
        return [None] * len(keys) if isinstance(values, ResponseError) else list(values)

    async def put(self, writes: Writes) -> None:
        layout = await self._primaries.topology.layout()
        scripts: dict[Server, list[Command]] = defaultdict(list)
        for room, values in writes.items():
            keys = key_of(room), cache_key_of(room)
            fields = [part for key, value in values.items() for part in (key.encode(), value)]
            scripts[layout.owner(keys[0])].append((b"EVAL", PUT, 2, *keys, *fields))
        await finish_all(self._primaries.run(*item) for item in scripts.items())
