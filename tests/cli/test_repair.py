"""From a damaged file to a working store, by the commands. `test_sqlite_salvage` has each page."""

import os

import pytest

from gamenight.server.store import sqlite_repair
from gamenight.server.store.log import EMPTY
from gamenight.server.store.sqlite import SqliteStore
from gamenight.server.store.sqlite_folder import DATABASE, server_lock
from tests.support.logs import write
from tests.support.operator import Place, refusal, run

ROOMS = {"BCDFG": [b"one", b"two", b"three"], "HJKLM": [b"only"]}


@pytest.fixture
def place(tmp_path):
    return Place(tmp_path / "data").fill(ROOMS)


def overwrite(place, at, data):
    with (place.data_dir / DATABASE).open("r+b") as file:
        file.seek(at)
        file.write(data)


def test_each_command_on_a_file_without_its_header_leads_to_repair(place, tmp_path):
    overwrite(place, 0, bytes(4096))
    damaged, saved = (place.data_dir / DATABASE).read_bytes(), tmp_path / "night.jsonl"
    assert "Backed up 2 rooms" in refusal("backup", saved, *place.flags)
    for words in ["backup", saved], ["restore", saved], ["rooms"], ["delete-room", "BCDFG"]:
        assert "`gamenight repair`" in refusal(*words, *place.flags)

    assert "with 2 rooms" in run("repair", *place.flags).output
    assert place.rooms() == ROOMS
    assert (place.data_dir / "damaged-1" / DATABASE).read_bytes() == damaged
    assert run("restore", saved, *place.flags).output == "Restored 0 rooms; 2 already there.\n"


def test_a_file_that_claims_a_newer_release_is_repaired_only_by_force(place):
    place.tamper("PRAGMA user_version = 65")
    assert "--force" in refusal("repair", *place.flags)
    assert run("repair", "--force", *place.flags).exit_code == 0
    assert place.rooms() == ROOMS


def test_a_backup_that_turns_up_later_brings_back_the_moves_after_the_gap(place, tmp_path):
    run("backup", saved := tmp_path / "night.jsonl", *place.flags)
    head = EMPTY.then(b"one").then(b"two").then(b"three")
    place.do(lambda store: write(store, "BCDFG", b"since", after=head))
    place.tamper("UPDATE entries SET data = 'bad' WHERE seq = 2")

    assert "Lost from the damage on: BCDFG." in run("repair", *place.flags).output
    assert place.rooms()["BCDFG"] == [b"one"]
    assert "BCDFG" not in run("repair", saved, *place.flags).output
    assert place.rooms()["BCDFG"] == [*ROOMS["BCDFG"], b"since"]


def test_a_repair_keeps_the_stores_own_moves_and_deletions_against_a_backup(place, tmp_path):
    run("backup", saved := tmp_path / "night.jsonl", *place.flags)
    run("delete-room", "HJKLM", "--yes", *place.flags)
    place.tamper("DELETE FROM entries WHERE seq > 1")
    place.do(lambda store: write(store, "BCDFG", b"other", after=EMPTY.then(b"one")))

    assert "other moves than the store in BCDFG." in run("repair", saved, *place.flags).output
    assert place.rooms() == {"BCDFG": [b"one", b"other"]}
    assert "in 1 room (BCDFG)" in refusal("backup", saved, *place.flags)


def test_a_repair_changes_nothing_beside_a_server_or_with_a_bad_backup(place, tmp_path):
    before = (place.data_dir / DATABASE).stat()
    with server_lock(place.data_dir):
        assert "stop it" in refusal("repair", *place.flags)
    (cut := tmp_path / "cut.jsonl").write_text('{"format":"gamenight-backup","version":1}\n')
    assert f"{cut} is cut short" in refusal("repair", cut, *place.flags)
    assert "no gamenight data" in refusal("repair", "--data-dir", tmp_path / "typo")
    assert "Only a SQLite folder" in refusal("repair", "--redis-url", "redis://127.0.0.1:1")
    assert os.path.samestat((place.data_dir / DATABASE).stat(), before)


@pytest.mark.parametrize("renames", range(4))
def test_a_repair_that_is_killed_at_any_step_is_finished_by_the_next(
    renames, tmp_path, monkeypatch, crashed_folder
):
    place, rename, steps = Place(crashed_folder), sqlite_repair.rename_durably, iter(range(renames))

    def rename_or_die(source, target):
        if next(steps, None) is None:
            raise OSError("killed")
        rename(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(sqlite_repair, "rename_durably", rename_or_die)
        assert "Nothing is lost" in refusal("repair", *place.flags)
    if renames:
        assert "has not finished" in refusal("restore", empty_backup(tmp_path), *place.flags)
    assert run("repair", *place.flags).exit_code == 0
    assert place.rooms() == ROOMS


def empty_backup(folder):
    (empty := Place(folder / "empty")).rooms()
    run("backup", file := folder / "empty.jsonl", *empty.flags)
    return file


@pytest.fixture
async def crashed_folder(tmp_path):
    """As a killed server leaves it, with its newest room only in the write-ahead log."""
    (copy := tmp_path / "crashed").mkdir()
    for room, entries in ROOMS.items():
        store = await SqliteStore.open(tmp_path / "live")
        await write(store, room, *entries)
        for path in (tmp_path / "live").glob(f"{DATABASE}*"):
            (copy / path.name).write_bytes(path.read_bytes())
        await store.close()
    return copy


@pytest.mark.parametrize("lose", [os.unlink, lambda path: os.truncate(path, 0)])
def test_the_write_ahead_log_of_a_lost_file_is_not_thrown_away(lose, crashed_folder, tmp_path):
    place = Place(crashed_folder)
    lose(crashed_folder / DATABASE)
    assert "`gamenight repair`" in refusal("restore", empty_backup(tmp_path), *place.flags)
    run("repair", *place.flags)
    assert place.rooms()["HJKLM"] == ROOMS["HJKLM"]
