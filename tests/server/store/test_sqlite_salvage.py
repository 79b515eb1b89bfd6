"""Each page of a small store is destroyed in turn, and all that was not on it must come back."""

import asyncio
import io
import itertools
import sqlite3
from contextlib import closing
from random import Random

import pytest

from gamenight.schemas.codes import CODE_LETTERS
from gamenight.server.store.backup import Outcome, back_up
from gamenight.server.store.progress import unseen
from gamenight.server.store.sqlite import SqliteStore
from gamenight.server.store.sqlite_folder import DATABASE, PAGE_BYTES
from gamenight.server.store.sqlite_salvage import Salvage, is_damaged, salvage_in_use
from tests.support.logs import chain

DELETED = "ZZZZZ"


class Sample:
    """Thirty rooms, one with an entry that overflows, and a backup of their first halves."""

    def __init__(self, folder):
        random = Random(1)
        self.rooms = {
            f"BCD{a}{b}": [
                random.randbytes(random.randrange(20, 90)).hex().encode() for _ in range(12)
            ]
            for a, b in itertools.islice(itertools.product(CODE_LETTERS, repeat=2), 30)
        }
        self.rooms["BCDBF"][3] = random.randbytes(6000).hex().encode()
        self.backup = folder / "night.jsonl"
        asyncio.run(self._store(folder))
        self.file = (folder / DATABASE).read_bytes()

    async def _store(self, folder):
        store = await SqliteStore.open(folder)
        rooms = self.rooms | {DELETED: [b"gone" * 200] * 12}
        moves = list(zip(*(chain(room, *log) for room, log in rooms.items()), strict=True))
        await store.append([append for turn in moves[:6] for append in turn])
        await back_up(store, backup := io.BytesIO())
        self.backup.write_bytes(backup.getvalue())
        await store.append([append for turn in moves[6:] for append in turn])
        await store.delete(DELETED, (await store.last(DELETED)).head)
        await store.close()

    def surviving(self, file, backed_up=0):
        """Each room up to the first entry that is neither backed up nor still among the bytes."""

        def survives(entry):
            if len(entry) < 1000:
                return entry in file
            parts = [entry[at : at + 50] for at in range(0, len(entry), 50)]
            return all(part in file for part in parts if part in self.file)

        logs = {
            room: [*log[:backed_up], *itertools.takewhile(survives, log[backed_up:])]
            for room, log in self.rooms.items()
        }
        return {room: log for room, log in logs.items() if log}


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    return Sample(tmp_path_factory.mktemp("sample"))


def rooms_in(path):
    rooms = {}
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        for room, data in db.execute("SELECT room, data FROM entries ORDER BY room, seq"):
            rooms.setdefault(room, []).append(data)
    path.unlink()
    return rooms


async def damaged_rooms(folder):
    store = await SqliteStore.open(folder)
    report = await back_up(store, io.BytesIO())
    await store.close()
    return report[Outcome.DAMAGED]


def zeroed(file, at):
    return file[:at] + bytes(PAGE_BYTES) + file[at + PAGE_BYTES :]


def scrambled(file, at):
    return file[:at] + Random(at).randbytes(PAGE_BYTES) + file[at + PAGE_BYTES :]


def cut(file, at):
    return file[:at]


@pytest.mark.parametrize("harm", [zeroed, scrambled, cut])
def test_all_that_survives_the_loss_of_any_page_is_saved(harm, sample, tmp_path):
    target, pages = tmp_path / "salvaged", range(0, len(sample.file), PAGE_BYTES)
    assert len(pages) > 20
    for at in pages:
        (tmp_path / DATABASE).write_bytes(file := harm(sample.file, at))
        expected = sample.surviving(file)
        if not is_damaged(tmp_path):  # Then a backup reads it through SQLite.
            spoilt = [room for room, log in sample.rooms.items() if log != expected[room]]
            assert asyncio.run(damaged_rooms(tmp_path)) == spoilt, at
        salvage_in_use(tmp_path, target, unseen)
        assert rooms_in(target) == expected, at

        with closing(Salvage(unseen)) as salvage:
            salvage.add_backup(sample.backup)
            salvage.add_folder(tmp_path, is_current=True)
            salvage.write(target)
        bridged = rooms_in(target)
        has_tombstone = DELETED.encode() in file
        assert (bridged.pop(DELETED, None) is None) == has_tombstone, at
        assert bridged == sample.surviving(file, backed_up=6), at


def test_a_page_that_has_lost_only_its_header_loses_no_row(sample, tmp_path):
    file = bytearray(sample.file)
    for at in range(0, len(file), PAGE_BYTES):
        if file[at] == 0x0A:
            file[at : at + 8] = bytes(8)
    (tmp_path / DATABASE).write_bytes(file)
    assert salvage_in_use(tmp_path, tmp_path / "salvaged", unseen).cut_short == []
    assert rooms_in(tmp_path / "salvaged") == sample.rooms


def test_a_room_that_an_earlier_release_deleted_stays_deleted(sample, tmp_path):
    (tmp_path / DATABASE).write_bytes(sample.file)
    with closing(sqlite3.connect(tmp_path / DATABASE)) as db, db:
        db.execute("PRAGMA secure_delete = OFF")
        db.execute("DELETE FROM entries WHERE room < 'BCDC'")
    salvaged = salvage_in_use(tmp_path, tmp_path / "salvaged", unseen)
    kept = {room: log for room, log in sample.rooms.items() if room > "BCDC"}
    assert (rooms_in(tmp_path / "salvaged"), salvaged.cut_short) == (kept, [])
