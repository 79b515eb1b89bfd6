"""A killed server's write-ahead log is damaged. SQLite alone would drop the rest of it unasked."""

import asyncio
import shutil

import pytest

from gamenight.server.store.log import EMPTY
from gamenight.server.store.sqlite import SqliteStore
from gamenight.server.store.sqlite_folder import DATABASE, PAGE_BYTES, WAL
from tests.support.logs import write
from tests.support.operator import Place, refusal, run

MOVES = [b"move %d" % number for number in range(6)]
LONG = b"".join(b"%d " % number for number in range(2000))
ROOMS = {"BCDFG": MOVES, "HJKLM": [LONG]}


@pytest.fixture
def killed(tmp_path):
    """Every move is in the write-ahead log alone, in a transaction of its own."""

    async def play():
        await (await SqliteStore.open(tmp_path / "live")).close()
        store, head = await SqliteStore.open(tmp_path / "live"), EMPTY
        for move in MOVES:
            if move is MOVES[3]:
                await write(store, "HJKLM", LONG)
            head = await write(store, "BCDFG", move, after=head)
        shutil.copytree(tmp_path / "live", tmp_path / "killed")
        await store.close()

    asyncio.run(play())
    return Place(tmp_path / "killed")


def zero(place, at):
    wal = bytearray((place.data_dir / WAL).read_bytes())
    wal[at : at + PAGE_BYTES] = bytes(PAGE_BYTES)
    (place.data_dir / WAL).write_bytes(wal)
    return bytes(wal)


@pytest.mark.parametrize("page", [0, 2])
def test_no_command_destroys_the_moves_after_a_break_and_each_leads_to_repair(
    page, killed, tmp_path
):
    wal, file = zero(killed, page * PAGE_BYTES), (killed.data_dir / DATABASE).read_bytes()
    saved = tmp_path / "night.jsonl"

    doctor = run("doctor", *killed.flags)
    assert (doctor.exit_code, "write-ahead" in doctor.output) == (1, True)
    assert "Backed up 2 rooms" in refusal("backup", saved, *killed.flags)
    serve = ["serve", "--host", "127.0.0.1", "--port", 0]
    for words in serve, ["rooms"], ["restore", saved], ["delete-room", "BCDFG"]:
        assert "`gamenight repair`" in refusal(*words, *killed.flags)
    assert [(killed.data_dir / name).read_bytes() for name in (WAL, DATABASE)] == [wal, file]

    assert run("repair", *killed.flags).exit_code == 0
    assert killed.rooms() == ROOMS
    assert (killed.data_dir / "damaged-1" / WAL).read_bytes() == wal


def test_a_torn_last_write_stops_nothing_but_is_told_of_and_kept_for_a_repair(killed, caplog):
    wal = (killed.data_dir / WAL).read_bytes()
    (killed.data_dir / WAL).write_bytes(wal := wal[:-2000] + b"?" + wal[-1999:])

    async def open_twice():
        stores = [await SqliteStore.open(killed.data_dir) for _ in range(2)]
        for store in stores:
            await store.close()

    asyncio.run(open_twice())
    (warning,) = caplog.messages
    assert str(killed.data_dir / "damaged-1") in warning
    assert (killed.data_dir / "damaged-1" / WAL).read_bytes() == wal
    assert killed.rooms()["BCDFG"] == MOVES[:-1]
    run("repair", *killed.flags)
    assert killed.rooms()["BCDFG"] == MOVES


def test_a_log_that_is_whole_or_has_been_reused_raises_no_alarm(killed, caplog):
    async def reuse():
        store = await SqliteStore.open(killed.data_dir)
        await store._run(store._file._reuse_wal)
        await write(store, "NPQRS", b"over the older frames")
        await (await SqliteStore.open(killed.data_dir)).close()
        await store.close()

    asyncio.run(reuse())
    assert (killed.rooms().keys() - ROOMS.keys(), caplog.messages) == ({"NPQRS"}, [])
