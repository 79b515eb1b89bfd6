import asyncio
import re
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from gamenight.cli import main, store_checks
from gamenight.server.games import load_games
from gamenight.server.runtime.node import Node
from gamenight.server.runtime.services import Services
from gamenight.server.store import opening, pages
from gamenight.server.store.log import StoreUnavailable
from gamenight.server.store.opening import open_store
from gamenight.server.web.app import create_app
from gamenight.server.web.config import Config
from tests.support.logs import write
from tests.support.memory_store import MemoryStore
from tests.support.nginx import PASS_HOST, PASS_UPGRADE, bare_nginx_before
from tests.support.redis import RedisProcess, replica_of, replicated
from tests.support.server import free_port
from tests.support.waiting import wait_until


@pytest.fixture(autouse=True)
def no_default_store(monkeypatch, tmp_path):
    monkeypatch.setattr(opening, "default_data_dir", lambda: tmp_path / "nothing")
    monkeypatch.setattr(store_checks, "MOUNTS", tmp_path / "mounts")


async def doctor(*flags):
    """Each finding that is not `ok`, as its text by its verdict and topic."""
    result = await asyncio.to_thread(CliRunner().invoke, main, ["doctor", *map(str, flags)])
    assert "Faults: " in result.output, result.exception
    found = re.findall(r"^(fault|warning) +(.{16})(.*(?:\n .*)*)", result.output, re.MULTILINE)
    assert result.exit_code == any(verdict == "fault" for verdict, *_ in found)
    return {f"{verdict} {topic.strip()}": " ".join(text.split()) for verdict, topic, text in found}


async def fill(data_dir=None, redis_url=None):
    store = await open_store(data_dir=data_dir, redis_url=redis_url)
    for room in "BCDFG", "HJKLM":
        await write(store, room, b"one", b"two" * 3000, b"three")
    await store.close()


@pytest.fixture
async def folder(tmp_path):
    await fill(tmp_path / "data")
    return tmp_path / "data"


@pytest.fixture
def database(folder):
    return folder / "gamenight.sqlite3"


async def test_a_sound_folder_passes_and_is_left_as_it_was(folder, database):
    before = database.read_bytes()
    assert await doctor("--data-dir", folder) == {}
    assert database.read_bytes() == before


async def test_a_missing_store_is_a_fault_and_is_not_made(tmp_path):
    assert "--data-dir" in (await doctor())["fault store"]
    assert not (tmp_path / "nothing").exists()


async def test_a_changed_entry_names_its_room(folder, database, monkeypatch):
    monkeypatch.setattr(pages, "CHECKED_ENTRIES", 2)
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("UPDATE entries SET data = 'x' WHERE room = 'HJKLM' AND seq = 3")

    findings = await doctor("--data-dir", folder)

    assert re.search(r"Damaged: HJKLM\. Cure: .*repair", findings["fault checksums"])


@pytest.mark.parametrize("kept", [0, 50, 4096, 3 * 4096])
async def test_a_cut_file_is_a_fault_and_is_left_for_repair(folder, database, kept):
    database.write_bytes(cut := database.read_bytes()[:kept])

    assert "gamenight repair" in (await doctor("--data-dir", folder))["fault store"]
    assert database.read_bytes() == cut


async def test_a_folder_that_is_shared_fleeting_or_nearly_full_gets_warnings(
    folder, database, monkeypatch
):
    store_checks.MOUNTS.write_text(f"/dev/a / ext4 rw 0 0\nnone {folder} tmpfs rw 0 0\n")
    monkeypatch.setattr(store_checks, "LOW_MEGABYTES", 10**12)
    folder.chmod(0o755)
    database.chmod(0o644)

    findings = await doctor("--data-dir", folder)

    assert set(findings) == {"warning durability", "warning permissions", "warning disk"}
    assert all("Cure: " in text for text in findings.values())


async def test_redis_is_checked_for_durability_permissions_writes_and_damage(tmp_path):
    with RedisProcess(tmp_path) as redis:
        await fill(redis_url=redis.url)
        rooms = {key: redis.client.dump(key) for key in redis.client.keys("gamenight:room:*")}
        assert await doctor("--redis-url", redis.url) == {}
        assert {key: redis.client.dump(key) for key in rooms} == rooms

        redis.client.execute_command("ACL", "SETUSER", "deaf", "on", ">pw", "~*", "+@all")
        findings = await doctor("--redis-url", redis.url.replace("://", "://deaf:pw@"))
        assert "channels (&gamenight:*)" in findings["fault permissions"]

        redis.client.xadd("gamenight:room:BCDFG", {"e": "forged"}, "4-1")
        redis.client.config_set("appendfsync", "no", "maxmemory", 1)
        findings = await doctor("--redis-url", redis.url)
        assert set(findings) == {"warning durability", "fault writes", "fault checksums"}
    assert "check that it is running" in (await doctor("--redis-url", redis.url))["fault store"]


async def test_waiting_for_fewer_replicas_than_there_are_gets_a_warning(tmp_path):
    async def waiting_for(count, login=""):
        url = primary.url.replace("://", f"://{login}")
        return await doctor("--redis-url", url, "--wait-replicas", count)

    with replicated(tmp_path) as (primary, _), replica_of(primary, tmp_path):
        write_and_wait = primary.client.pipeline(transaction=False)
        wait_until(lambda: write_and_wait.publish("nobody", "").wait(2, 100).execute()[1] == 2)

        for too_few in 0, 1:
            warning = (await waiting_for(too_few))["warning durability"]
            assert "can lose acknowledged moves: set it to 2" in warning
        assert await waiting_for(2) == {}

        rules = ("on", ">pw", "~*", "&*", "+@all", "-role")
        primary.client.execute_command("ACL", "SETUSER", "blind", *rules)
        assert "(+role)" in (await waiting_for(1, "blind:pw@"))["warning durability"]


async def test_news_that_never_arrives_is_a_fault(tmp_path, monkeypatch):
    async def lose(self, messages):
        pass

    monkeypatch.setattr("gamenight.server.store.redis.pubsub.RedisPubSub.publish", lose)
    monkeypatch.setattr(store_checks, "NEWS_SECONDS", 0.1)
    with RedisProcess(tmp_path) as redis:
        assert set(await doctor("--redis-url", redis.url)) == {"fault pub/sub"}


@pytest.fixture
def start(aiohttp_server):
    async def server(store=None, **config):
        node = Node(Services(store or MemoryStore(), load_games()))
        return await aiohttp_server(create_app(node, Config(**config)))

    return server


@pytest.mark.parametrize(
    ("directives", "faults"),
    [
        ((), {"fault websockets": "proxy_set_header Upgrade", "fault host": "--public-url"}),
        ((PASS_UPGRADE,), {"fault host": "proxy_set_header Host"}),
        ((PASS_HOST,), {"fault websockets": "drops Upgrade"}),
    ],
)
async def test_each_fault_of_a_proxy_is_named_with_its_cure(start, tmp_path, directives, faults):
    with bare_nginx_before((await start()).port, tmp_path, *directives) as url:
        findings = await doctor("--url", url)

    assert {name for name in findings if name.startswith("fault")} == set(faults)
    assert all(words in findings[name] for name, words in faults.items())
    assert "X-Forwarded-For" in findings["warning addresses"]
    assert "404" in findings["warning metrics"]


async def test_a_proxy_that_is_not_trusted_gets_a_warning(start, tmp_path):
    forward = "proxy_set_header X-Forwarded-For $remote_addr;"
    with bare_nginx_before((await start()).port, tmp_path, PASS_UPGRADE, PASS_HOST, forward) as url:
        assert "the proxy's address" in (await doctor("--url", url))["warning addresses"]


async def test_a_dead_public_address_and_a_failing_store_are_faults(start):
    class Full(MemoryStore):
        async def check(self):
            raise StoreUnavailable

    dead = f"http://127.0.0.1:{free_port()}"
    server = await start(Full(), public_url=dead)

    findings = await doctor("--url", server.make_url(""))

    assert set(findings) == {"fault health", "fault public address"}
    assert dead in findings["fault public address"]


async def test_an_address_with_no_gamenight_is_one_fault(start):
    elsewhere = (await start()).make_url("/else/where")
    for url in elsewhere, f"127.0.0.1:{free_port()}", "ftp://x":
        assert set(await doctor("--url", url)) == {"fault server"}
