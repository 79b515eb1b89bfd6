"""What a node needs of its Redis user, and finding out what that user lacks."""

from redis.exceptions import NoPermissionError

from gamenight.server.store.log import StoreUnavailable
from gamenight.server.store.redis.keys import cache_key_of, key_of
from gamenight.server.store.redis.server import Server

KEYS = "~gamenight:*"
CHANNELS = "&gamenight:*"

_LOG, _CACHE = key_of("BCDFG").decode(), cache_key_of("BCDFG").decode()
_NEWS = "gamenight:news:0"

# Each command by its name in an ACL, with arguments like those that the store gives it.
_ON_KEYS = {
    "xadd": f"{_LOG} 1-1 e data",
    "xrange": f"{_LOG} - +",
    "xrevrange": f"{_LOG} + -",
    "exists": _LOG,
    "del": f"{_LOG} {_CACHE}",
    "type": _CACHE,
    "hset": f"{_CACHE} field value",
    "hmget": f"{_CACHE} field",
    "set": "gamenight:fence:{0} value",
}
_ON_CHANNELS = {
    "spublish": f"{_NEWS}:{{{_LOG}}} message",
    "ssubscribe": f"{_NEWS}:{{{_LOG}}}",
    "publish": f"{_NEWS} message",
    "subscribe": _NEWS,
}
_ON_NEITHER = {
    "sunsubscribe": "",
    "pubsub|numsub": "",
    "pubsub|shardnumsub": "",
    "scan": "0",
    "ping": "",
}
_EXAMPLES = _ON_KEYS | _ON_CHANNELS | _ON_NEITHER

LEAST_ACL = " ".join([KEYS, CHANNELS, "+eval", *(f"+{name}" for name in _EXAMPLES)])

# ARGV is commands, which are judged and not run. ACL DRYRUN would do, but is for administrators.
# A command that Redis does not know is denied. A look-alike that cannot judge denies nothing.
_JUDGE = b"""
local verdicts = {}
for n, command in ipairs(ARGV) do
  local words = {}
  for word in command:gmatch('%S+') do words[#words+1] = word end
  local is_known, is_allowed = pcall(redis.acl_check_cmd or tostring, unpack(words))
  verdicts[n] = is_known and is_allowed and 1 or 0
end
return verdicts
"""


class Denied(StoreUnavailable):
    """Unlike an outage, this will not pass until the operator acts."""


async def require_permissions(server: Server, database: object) -> None:
    """Without channels a node would store moves and hear of no other node's, with no sign of it."""
    commands = [
        f"{name.replace('|', ' ')} {arguments}".replace(_NEWS, f"gamenight:news:{database}")
        for name, arguments in _EXAMPLES.items()
    ]
    (verdicts,) = await server.run([(b"EVAL", _JUDGE, 0, *commands)])
    if isinstance(verdicts, NoPermissionError):
        lacking = ["scripting (+eval)"]
    else:
        judged = zip(_EXAMPLES, server.accepted(verdicts), strict=True)
        lacking = _in_words([name for name, is_allowed in judged if not is_allowed])
    if lacking:
        raise Denied(
            f"Redis at {server.endpoint} denies this user {', '.join(lacking)}:"
            f" run ACL SETUSER with the user's name and {LEAST_ACL}"
        )


def _in_words(denied: list[str]) -> list[str]:
    """When every command on keys or on channels is denied, the pattern is the likelier cause."""
    words = []
    for pattern, commands in (f"keys ({KEYS})", _ON_KEYS), (f"channels ({CHANNELS})", _ON_CHANNELS):
        if commands.keys() <= set(denied):
            words.append(pattern)
            denied = [name for name in denied if name not in commands]
    return words + [f"+{name}" for name in denied]
