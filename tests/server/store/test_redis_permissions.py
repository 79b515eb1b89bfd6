"""Redis users: the least that a node needs, and what it says when it has less."""

import re
import shlex
from pathlib import Path
from types import SimpleNamespace

import pytest
from redis.exceptions import NoPermissionError

from gamenight.server.store import redis as redis_store
from gamenight.server.store.log import StoreUnavailable
from gamenight.server.store.redis.permissions import LEAST_ACL
from gamenight.server.store.redis.server import Server
from tests.support.examples import example
from tests.support.logs import contents, listening, subscribed, write
from tests.support.paths import ROOT
from tests.support.redis import RedisProcess, sentinel_of

BY_SET_UP = {"role", "cluster", "wait", "config"}
NEED_NO_PERMISSION = {"hello", "sentinel"}


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with RedisProcess(tmp_path_factory.mktemp("permissions")) as process:
        yield process


def allow(redis, rules):
    redis.client.execute_command("ACL", "SETUSER", "games", "reset", "on", ">pw", *rules.split())
    return redis.url.replace("://", "://games:pw@")


def test_the_docs_give_the_least_acl():
    command = shlex.split(example("redis.md", "sh").replace("\\\n", ""))
    assert command[command.index(">PASSWORD") + 1 :] == LEAST_ACL.split()


def test_the_least_acl_has_every_command_that_the_store_sends(redis):
    source = "".join(path.read_text() for path in Path(redis_store.__file__).parent.glob("*.py"))
    words = {word.lower() for word in re.findall(r"""(?:call\('|\(b?")([A-Z]+)['"]""", source)}
    sent = words & set(redis.client.command())
    allowed = set(re.findall(r"\+(\w+)", LEAST_ACL))

    assert allowed <= sent
    assert sent - allowed - NEED_NO_PERMISSION == BY_SET_UP
    page = (ROOT / "docs" / "redis.md").read_text(encoding="utf-8")
    assert all(f"`+{command}" in page for command in BY_SET_UP)


async def test_the_least_acl_is_enough(redis, connect):
    url = allow(redis, LEAST_ACL)
    redis.client.acl_log_reset()
    store, other = await connect(url, serving=True), await connect(url, serving=True)
    async with subscribed(other, "BCDFG") as (_, heard), listening(other) as news:
        head = await write(store, "BCDFG", b"one")
        assert await heard.get() == await anext(news)
    await store.cache.put({"BCDFG": {"key": b"value"}})
    assert await store.cache.get("BCDFG", ["key"]) == [b"value"]
    assert await contents(store) == {"BCDFG": [b"one"]}
    assert await store.delete("BCDFG", head)
    await store.check()
    assert redis.client.acl_log() == []


@pytest.mark.parametrize(
    ("rules", "lacking"),
    [
        ("~* +@all", "channels (&gamenight:*)"),
        ("~* &* +@all -@scripting", "scripting (+eval)"),
        ("~other:* &* +@all", "keys (~gamenight:*)"),
        ("~* &* +@all -xadd -pubsub|shardnumsub", "+xadd, +pubsub|shardnumsub"),
    ],
)
async def test_a_missing_permission_stops_a_start_and_fails_the_health_check(
    redis, connect, caplog, rules, lacking
):
    running = await connect(url := allow(redis, "~* &* +@all"), serving=True)
    allow(redis, rules)

    for attempt in connect(url, serving=True), running.check(), running.check():
        with pytest.raises(StoreUnavailable, match=re.escape(f"denies this user {lacking}: run")):
            await attempt
    assert caplog.text.count("denies this user") == 1
    allow(redis, LEAST_ACL)
    await running.check()


async def test_a_user_who_only_reads_can_still_open_the_store_for_a_backup(redis, connect):
    store = await connect(allow(redis, "~* +@read +ping"))
    assert await store.last("HJKLM") is None


async def test_sentinel_needs_role_and_says_so(redis, connect, tmp_path):
    with sentinel_of(redis, tmp_path) as sentinel:
        url = sentinel.url.replace("://", "://games:pw@")
        allow(redis, LEAST_ACL)
        with pytest.raises(StoreUnavailable, match=r"'role'.*ACL SETUSER"):
            await connect(url, serving=True)
        allow(redis, f"{LEAST_ACL} +role")
        await (await connect(url, serving=True)).check()


def test_a_refusal_that_quotes_a_key_gives_away_no_code():
    """Redis may name the key, and the sentence goes to the log."""
    said = "no permissions to access the 'gamenight:cache:{gamenight:room:BCDFG}' key"
    server = SimpleNamespace(endpoint="here")
    assert "room:CODE}" in str(Server.unavailable(server, NoPermissionError(said)))
