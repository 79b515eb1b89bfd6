import asyncio
import os
import sqlite3
import subprocess
import sys
from contextlib import closing as closed_after

import pytest

from gamenight.server.store.log import EMPTY, Append, Connected, StoreUnavailable, unreadable
from gamenight.server.store.opening import open_store
from gamenight.server.store.sqlite import SqliteStore
from gamenight.server.store.sqlite_folder import CACHE_FILE, DATABASE
from tests.support.logs import contents, entries_of, write

HOLD_THE_FOLDER = """
import asyncio, pathlib, sys
from gamenight.server.store.sqlite import SqliteStore
store = asyncio.run(SqliteStore.open(pathlib.Path(sys.argv[1]), serving=True))
print("serving", flush=True)
input()
"""


def tamper(folder, statement):
    with closed_after(sqlite3.connect(folder / DATABASE)) as database, database:
        database.execute(statement)


async def pragma(store, text):
    return await store._run(lambda: store._file._db.execute(f"PRAGMA {text}").fetchone()[0])


@pytest.fixture
async def store(tmp_path, closing):
    return closing(await SqliteStore.open(tmp_path))


async def test_every_commit_is_synced_to_a_write_ahead_log(store):
    full = 2
    assert await pragma(store, "journal_mode") == "wal"
    assert await pragma(store, "synchronous") == full


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")
async def test_only_the_owner_can_read_the_data(tmp_path, closing):
    folder = tmp_path / "new" / "data"
    store = closing(await SqliteStore.open(folder, serving=True))
    await write(store, "BCDFG", b"secret")
    await store.cache.put({"BCDFG": {"key": b"secret"}})
    assert {path.stat().st_mode & 0o077 for path in [folder, *folder.iterdir()]} == {0}


async def test_a_second_server_is_sent_to_redis_until_the_first_is_killed(tmp_path, closing):
    command = [sys.executable, "-c", HOLD_THE_FOLDER, str(tmp_path)]
    pipe = subprocess.PIPE
    first = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe)
    try:
        assert await first.stdout.readline()
        with pytest.raises(StoreUnavailable, match=r"Another gamenight server.*--redis-url"):
            await SqliteStore.open(tmp_path, serving=True)
        closing(await SqliteStore.open(tmp_path))  # A backup is no second server.
    finally:
        first.kill()
        await first.wait()
    closing(await SqliteStore.open(tmp_path, serving=True))


async def test_a_full_disk_stores_none_of_a_batch_and_fails_the_check_until_there_is_room(store):
    await write(store, "BCDFG", b"one")
    await store.check()
    await pragma(store, f"max_page_count = {await pragma(store, 'page_count')}")
    batch = [Append("HJKLM", EMPTY, b"fits"), Append("NPQRS", EMPTY, b"x" * 100_000)]
    with pytest.raises(StoreUnavailable, match="disk is full"):
        await store.append(batch)
    with pytest.raises(StoreUnavailable, match="disk is full"):
        await store.check()
    assert await contents(store) == {"BCDFG": [b"one"]}
    await pragma(store, "max_page_count = 100000")
    await store.check()
    assert await store.append(batch) == [True, True]


async def test_a_value_of_another_type_reads_as_a_wrong_checksum(store, tmp_path):
    await write(store, "BCDFG", b"one")
    tamper(tmp_path, "UPDATE entries SET data = 7, checksum = 'seven'")
    (record,) = await store.read("BCDFG", 1, 10)
    assert record.head != EMPTY.then(record.data)
    assert await store.delete("BCDFG", record.head)


async def test_a_torn_page_spoils_only_the_rooms_on_it(tmp_path, closing):
    store = await SqliteStore.open(tmp_path)
    for room in "BCDFG", "HJKLM", "NPQRS":
        await write(store, room, *[room.encode() * 40] * 200)
    await store.close()
    file = bytearray((tmp_path / DATABASE).read_bytes())
    pages = [at for at in range(0, len(file), 4096) if file[at : at + 4096].count(b"BCDFG") > 500]
    file[pages[len(pages) // 2]] = 0xFF
    (tmp_path / DATABASE).write_bytes(file)
    store = closing(await SqliteStore.open(tmp_path))
    assert await store.read("BCDFG", 1, 1000) == [unreadable(1)]
    assert len(await entries_of(store, "NPQRS")) == 200


@pytest.mark.parametrize("content", [None, "", "shopping list" * 999])
async def test_a_cache_file_that_is_lost_or_damaged_in_use_is_made_again(content, store, tmp_path):
    await write(store, "BCDFG", b"one")
    await store.cache.put({"BCDFG": {"key": b"old"}})

    for file in tmp_path.glob(f"{CACHE_FILE}*"):
        file.unlink() if content is None else file.write_text(content)

    assert await store.cache.get("BCDFG", ["key"]) == [None]
    await store.cache.put({"BCDFG": {"key": b"new"}})
    assert await store.cache.get("BCDFG", ["key"]) == [b"new"]
    assert (tmp_path / CACHE_FILE).exists()
    assert await entries_of(store, "BCDFG") == [b"one"]


async def test_a_lone_node_is_connected_and_hears_nothing(store):
    news = store.news()
    assert await anext(news) == Connected()
    more = asyncio.ensure_future(anext(news))
    await store.broadcast(b"hello")
    await write(store, "BCDFG", b"one")
    assert more.cancel()


async def test_a_newer_release_s_database_is_left_alone(tmp_path):
    tamper(tmp_path, "PRAGMA user_version = 2")
    with pytest.raises(StoreUnavailable, match="newer gamenight"):
        await SqliteStore.open(tmp_path)


async def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    (tmp_path / DATABASE).write_text("shopping list")
    with pytest.raises(StoreUnavailable, match=f"{DATABASE}: file is not a database"):
        await SqliteStore.open(tmp_path)
    assert (tmp_path / DATABASE).read_text() == "shopping list"


async def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StoreUnavailable, match=r"Cannot use .*file"):
        await SqliteStore.open(tmp_path / "file" / "data")


async def test_waiting_for_replicas_needs_redis(tmp_path):
    with pytest.raises(StoreUnavailable, match="no replicas"):
        await open_store(data_dir=tmp_path, redis_url=None, wait_replicas=1)
