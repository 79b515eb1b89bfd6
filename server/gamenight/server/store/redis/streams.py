"""How a log lies in Redis: a stream at `gamenight:room:CODE`, whose ids are `seq-checksum`."""

from collections.abc import Sequence

from redis.exceptions import ResponseError

from gamenight.server.store.log import Append, Head, Record, unreadable
from gamenight.server.store.redis.news import Channel
from gamenight.server.store.redis.server import Command, Reply, Server

ROOM_PREFIX = b"gamenight:room:"

# KEYS are streams. ARGV has three items for each (the head that it must have, the new head, the
# data), and then four for the news (everyone's channel, our own, the sender, the batch).
#
# Lua does not roll back, so a damaged room must not raise: a key of another type has no head, and
# a stream whose end was cut off by hand refuses the id. Any other error is the whole server's.
# Our own channel has a subscriber just when we listen, so NUMSUB tells whether anyone else does.
APPEND = b"""
local verdicts, stored = {}, false
for n, key in ipairs(KEYS) do
  local last = redis.pcall('XREVRANGE', key, '+', '-', 'COUNT', '1')
  verdicts[n] = '0'
  if last.err then
    if not last.err:find('WRONGTYPE') then return last end
  elseif (last[1] and last[1][1] or '0-0') == ARGV[3*n-2] then
    local id = redis.pcall('XADD', key, ARGV[3*n-1], 'e', ARGV[3*n])
    if type(id) == 'string' then verdicts[n], stored = '1', true
    elseif not id.err:find('top item') then return id end
  end
end
verdicts = table.concat(verdicts)
local everyone, own, sender, batch = unpack(ARGV, 3*#KEYS+1)
if stored then
  local listeners = own ~= '' and redis.call('PUBSUB', 'NUMSUB', everyone, own)
  if not listeners or listeners[2] > listeners[4] then
    redis.call('PUBLISH', everyone, sender .. verdicts .. ':' .. batch)
  end
end
return verdicts
"""

# ARGV is the head that the stream must have, and the head that stands for a key of another type.
DELETE = b"""
local last = redis.pcall('XREVRANGE', KEYS[1], '+', '-', 'COUNT', '1')
if last.err and not last.err:find('WRONGTYPE') then return last end
local head = last.err and ARGV[2] or last[1] and last[1][1]
return head == ARGV[1] and redis.call('DEL', KEYS[1]) or 0
"""


def key_of(room: str) -> bytes:
    return ROOM_PREFIX + room.encode()


def room_of(key: bytes) -> str:
    return key.removeprefix(ROOM_PREFIX).decode(errors="replace")


def _id(head: Head) -> bytes:
    return b"%d-%d" % (head.seq, head.checksum)


def append(batch: Sequence[Append], channel: Channel) -> Command:
    """EVAL rather than EVALSHA, so that a restart or a failover needs no second attempt."""
    command: list[bytes | int] = [b"EVAL", APPEND, len(batch)]
    command += [key_of(entry.room) for entry in batch]
    for entry in batch:
        command += (_id(entry.after), _id(entry.after.then(entry.data)), entry.data)
    command += channel.script_arguments(batch)
    return command


def delete(key: bytes, head: Head) -> Command:
    return (b"EVAL", DELETE, 1, key, _id(head), _id(unreadable(1).head))


def records(server: Server, reply: Reply, first: int) -> list[Record]:
    if isinstance(reply, ResponseError) and "WRONGTYPE" in str(reply):
        return [unreadable(first)]
    found = []
    for entry_id, fields in server.accepted(reply):
        seq, _, checksum = entry_id.partition(b"-")
        found.append(Record(Head(int(seq), int(checksum)), fields[1]))
    return found
