"""A SQLite folder among other processes, and on a disk that is full."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing as closed_after

import pytest

from gamenight.server.store import sqlite_file, sqlite_folder
from gamenight.server.store.log import EMPTY, Append, StoreUnavailable
from gamenight.server.store.sqlite import SqliteStore
from gamenight.server.store.sqlite_folder import DATABASE, WriteLock
from tests.support.logs import contents, entries_of, write
from tests.support.paths import ROOT

ON_A_SMALL_DISK = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=40m none "$0" && "$@"']
FILL_AND_DELETE = """
import asyncio, contextlib, pathlib, sys
from gamenight.server.store.log import StoreUnavailable
from gamenight.server.store.sqlite import SqliteStore
from gamenight.server.store.sqlite_salvage import is_damaged
from tests.support.logs import write

def fill(folder):
    with contextlib.suppress(OSError), (folder / "other").open("ab", buffering=0) as other:
        while True:
            other.write(bytes(4096))

async def main(folder):
    server = await SqliteStore.open(folder, serving=True)
    head = await write(server, "BCDFG", *[b"x" * 50_000] * 240)  # Larger than the reserve.
    with contextlib.suppress(StoreUnavailable):
        for number in range(1000):
            await write(server, f"{number:05}", b"y" * 100_000)
    if sys.argv[2] == "stopped":
        await server.close()
    assert number < 999
    reserve = (folder / "reserve").stat().st_size
    for _ in range(3):  # Looking at the store lets nothing else have the reserve.
        fill(folder)
        assert not is_damaged(folder)
        operator = await SqliteStore.open(folder, create=False)
        fill(folder)
        await operator.close()
    fill(folder)
    assert (folder / "reserve").stat().st_size == reserve
    operator = await SqliteStore.open(folder, create=False)
    assert await operator.delete("BCDFG", head)
    assert len([room async for room in operator.rooms()]) == number
    assert [t.head for t in await operator.inventory.tombstones("BCDFG")] == [head]
    await operator.close()
    if sys.argv[2] == "stopped":
        server = await SqliteStore.open(folder, serving=True)
    for number in range(80):
        try:
            await write(server, f"N{number:04}", b"z" * 100_000)
        except StoreUnavailable:  # As a client would, try again.
            await write(server, f"N{number:04}", b"z" * 100_000)

asyncio.run(main(pathlib.Path(sys.argv[1])))
"""


@pytest.fixture
async def store(tmp_path, closing):
    return closing(await SqliteStore.open(tmp_path, serving=True))


async def test_nothing_is_written_while_another_process_writes(tmp_path, closing, monkeypatch):
    monkeypatch.setattr(sqlite_folder, "BUSY_SECONDS", 0)
    store = closing(await SqliteStore.open(tmp_path))
    await store.delete("HJKLM", await write(store, "HJKLM", b"gone"))
    head = await write(store, "BCDFG", b"one")
    with closed_after(WriteLock(tmp_path)) as other, other.held():
        for attempt in (
            store.append([Append("BCDFG", head, b"two")]),
            store.delete("BCDFG", head),
            store.check(),
            store.inventory.remove_tombstone("HJKLM", 0),
        ):
            with pytest.raises(StoreUnavailable, match="locked"):
                await attempt
        assert await contents(closing(await SqliteStore.open(tmp_path))) == {"BCDFG": [b"one"]}
    assert await store.delete("BCDFG", head)


@pytest.mark.skipif(os.name == "nt", reason="Windows does not let go of a file that is in use")
@pytest.mark.parametrize("lose", [os.unlink, lambda path: os.truncate(path, 0)])
async def test_no_move_is_confirmed_once_the_file_is_gone(lose, store, tmp_path):
    lose(tmp_path / DATABASE)
    with pytest.raises(StoreUnavailable, match="deleted, replaced or emptied"):
        await store.append([Append("BCDFG", EMPTY, b"one")])


async def test_a_server_that_finds_its_file_emptied_warns(tmp_path, closing):
    (tmp_path / DATABASE).touch()
    (warning,) = await closing(await SqliteStore.open(tmp_path, serving=True)).warnings()
    assert "gamenight restore" in warning
    assert await closing(await SqliteStore.open(tmp_path / "new")).warnings() == []


async def test_a_deletion_in_pieces_that_is_interrupted_leaves_a_sound_log(store, monkeypatch):
    entries, outcomes = [b"%d" % n for n in range(9)], iter([False, True, False, False])
    head, delete_from = await write(store, "BCDFG", *entries), store._file._delete_from

    def on_a_full_disk(*arguments):
        if not next(outcomes, True):
            error = sqlite3.OperationalError("disk is full")
            error.sqlite_errorname = "SQLITE_FULL"
            raise error
        delete_from(*arguments)

    monkeypatch.setattr(sqlite_file, "PIECE_ENTRIES", 4)
    monkeypatch.setattr(store._file, "_delete_from", on_a_full_disk)
    with pytest.raises(StoreUnavailable, match=r"disk is full.*delete some other file"):
        await store.delete("BCDFG", head)
    assert await entries_of(store, "BCDFG") == entries[:5]
    assert await store.delete("BCDFG", (await store.last("BCDFG")).head)
    assert head in [tombstone.head for tombstone in await store.inventory.tombstones("BCDFG")]


@pytest.mark.parametrize("server", ["running", "stopped"])
def test_a_room_can_be_deleted_on_a_full_disk_and_play_then_goes_on(server, tmp_path):
    on_the_disk = [*ON_A_SMALL_DISK, tmp_path]
    if sys.platform != "linux" or subprocess.run([*on_the_disk, "true"]).returncode:
        pytest.skip("a small disk of its own needs Linux with user namespaces")
    command = [*on_the_disk, sys.executable, "-c", FILL_AND_DELETE, tmp_path, server]
    subprocess.run(command, cwd=ROOT, check=True)
