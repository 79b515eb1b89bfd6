"""How a log lies in Redis: a stream at `gamenight:room:CODE`, whose ids are `seq-checksum`."""

from collections.abc import Sequence

from redis.exceptions import ResponseError

from gamenight.server.store.log import Append, Head, Record, unreadable
from gamenight.server.store.redis.channels import Channels
from gamenight.server.store.redis.keys import ROOM_PREFIX, cache_key_of, key_of
from gamenight.server.store.redis.server import Command, Reply, Server

STORED = ord("1")

# KEYS are streams. ARGV has three items for each (the head that it must have, the new head, the
# data), and then four for the news, which `channels.py` describes.
#
# Lua does not roll back, so a damaged room must not raise: a key of another type has no head, and
# a stream whose end was cut off by hand refuses the id. Any other error is the whole server's.
# An entry is published only if another node listens, which spares a lone node its own echo.
APPEND = b"""
local all_rooms, all_rooms_wanted, nodes, sender = unpack(ARGV, 3*#KEYS+1)
local counts = redis.call('PUBSUB', 'NUMSUB', all_rooms_wanted, nodes, nodes .. sender)
local is_wanted, has_company = counts[2] > 0, counts[4] > counts[6]

local function announce(key, after, data)
  local channel = all_rooms .. ':{' .. key .. '}'
  local listeners = redis.call('PUBSUB', 'SHARDNUMSUB', channel, channel .. sender)
  local others_listen = listeners[2] > listeners[4]
  if not (others_listen or is_wanted) then return end
  local message = table.concat({sender, 'e', key:sub(%d), after, data}, ' ')
  if others_listen then redis.call('SPUBLISH', channel, message) end
  if is_wanted then redis.call('PUBLISH', all_rooms, message) end
end

local verdicts = {}
for n, key in ipairs(KEYS) do
  local last = redis.pcall('XREVRANGE', key, '+', '-', 'COUNT', '1')
  verdicts[n] = '0'
  if last.err then
    if not last.err:find('WRONGTYPE') then return last end
  elseif (last[1] and last[1][1] or '0-0') == ARGV[3*n-2] then
    local id = redis.pcall('XADD', key, ARGV[3*n-1], 'e', ARGV[3*n])
    if type(id) == 'string' then
      verdicts[n] = '1'
      if is_wanted or has_company then announce(key, ARGV[3*n-2], ARGV[3*n]) end
    elseif not id.err:find('top item') then return id end
  end
end
return table.concat(verdicts)
""" % (len(ROOM_PREFIX) + 1)

# ARGV is the first entry's number, the most entries, and the size. XRANGE can only count, so this
# takes a few entries at a time: as many as would fit if each were as large as the largest so far.
READ_BY_SIZE = b"""
local from, limit, size = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
local page, count, largest = {}, 4, 1
while true do
  local entries = redis.pcall('XRANGE', KEYS[1], from, '+', 'COUNT', count)
  if entries.err then return entries end
  for _, entry in ipairs(entries) do
    local bytes = #entry[2][2]
    if #page > 0 then size = size - bytes end
    page[#page+1], largest = entry, math.max(largest, bytes)
    if size <= 0 or #page == limit then return page end
  end
  if #entries < count then return page end
  from, count = '(' .. page[#page][1], math.min(math.ceil(size / largest), limit - #page, 64)
end
"""

# KEYS are the stream, its cache and its tombstones. ARGV is the head that the stream must have, the
# head that stands for a key of another type, and 1 to leave a tombstone.
#
# DEL goes first because a Redis that is out of memory lets a script go on once it has written.
DELETE = b"""
local last = redis.pcall('XREVRANGE', KEYS[1], '+', '-', 'COUNT', '1')
if last.err and not last.err:find('WRONGTYPE') then return last end
local head = last.err and ARGV[2] or last[1] and last[1][1]
if head ~= ARGV[1] then return 0 end
local first = last.err and '' or redis.call('XRANGE', KEYS[1], '-', '+', 'COUNT', '1')[1][1]
redis.call('DEL', KEYS[1], KEYS[2])
if ARGV[3] == '1' and first:sub(1, 2) == '1-' then
  local earlier = redis.call('HMGET', KEYS[3], 'logs')[1] or ''
  redis.call('HSET', KEYS[3], 'logs', earlier .. first .. ' ' .. head .. '\\n')
end
return 1
"""


def _id(head: Head) -> bytes:
    return b"%d-%d" % (head.seq, head.checksum)


def head_of(entry_id: bytes) -> Head:
    seq, _, checksum = entry_id.partition(b"-")
    return Head(int(seq), int(checksum))


def tombstones_key_of(room: str) -> bytes:
    """A hash whose field `logs` has a line for each deleted stream: its first and last id."""
    return b"gamenight:deleted:{%b}" % key_of(room)


def append(batch: Sequence[Append], channels: Channels) -> Command:
    """EVAL rather than EVALSHA, so that a restart or a failover needs no second attempt."""
    command: list[bytes | int] = [b"EVAL", APPEND, len(batch)]
    command += [key_of(entry.room) for entry in batch]
    for entry in batch:
        command += (_id(entry.after), _id(entry.after.then(entry.data)), entry.data)
    command += (channels.all_rooms, channels.all_rooms_wanted, channels.nodes, channels.sender)
    return command


def delete(room: str, head: Head, *, tombstone: bool) -> Command:
    keys = key_of(room), cache_key_of(room), tombstones_key_of(room)
    return (b"EVAL", DELETE, 3, *keys, _id(head), _id(unreadable(1).head), int(tombstone))


def records(server: Server, reply: Reply, first: int) -> list[Record]:
    if isinstance(reply, ResponseError) and "WRONGTYPE" in str(reply):
        return [unreadable(first)]
    return [Record(head_of(entry_id), fields[1]) for entry_id, fields in server.accepted(reply)]
