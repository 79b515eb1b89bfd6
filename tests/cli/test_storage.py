import os
import subprocess

import pytest

from gamenight.server.store.log import EMPTY, StoreUnavailable
from gamenight.server.store.sqlite import SqliteStore
from gamenight.server.store.sqlite_folder import DATABASE
from tests.support.logs import write
from tests.support.operator import Place, refusal, run
from tests.support.redis import RedisProcess
from tests.support.server import GAMENIGHT, free_port

ROOMS = {"BCDFG": [b"one", "Žofie".encode(), b"three"], "HJKLM": [b"only"]}


@pytest.fixture
def source(tmp_path):
    return Place(tmp_path / "source").fill(ROOMS)


@pytest.fixture
def saved(source, tmp_path):
    file = tmp_path / "night.jsonl"
    assert run("backup", file, *source.flags).output == f"Backed up 2 rooms to {file}.\n"
    return file


@pytest.fixture(params=["sqlite", "redis"])
def target(request, tmp_path):
    if request.param == "sqlite":
        yield Place(tmp_path / "target")
        return
    with RedisProcess(tmp_path) as redis:
        yield Place(redis_url=redis.url)


def damage_second_entry(place):
    place.tamper("UPDATE entries SET data = 'bad' WHERE seq = 2")


def test_a_backup_restores_into_either_store_and_again_changes_nothing(saved, target):
    assert run("restore", saved, *target.flags).output == "Restored 2 rooms; 0 already there.\n"
    assert run("restore", saved, *target.flags).output == "Restored 0 rooms; 2 already there.\n"
    assert target.rooms() == ROOMS
    assert run("backup", "-", *target.flags).stdout_bytes == saved.read_bytes()


def test_a_restore_keeps_moves_made_since_the_backup(saved, target):
    run("restore", saved, *target.flags)
    target.do(lambda store: write(store, "HJKLM", b"later", after=EMPTY.then(b"only")))
    assert run("restore", saved, *target.flags).exit_code == 0
    assert target.rooms()["HJKLM"] == [b"only", b"later"]


def test_a_different_room_is_named_and_kept_and_the_rest_restored(saved, target):
    target.fill({"BCDFG": [b"one", b"another"]})
    assert "Did not restore BCDFG," in refusal("restore", saved, *target.flags)
    assert target.rooms() == ROOMS | {"BCDFG": [b"one", b"another"]}


def test_a_cut_file_restores_nothing(saved, target):
    saved.write_bytes(saved.read_bytes()[:-20])
    assert f"{saved} is cut short" in refusal("restore", saved, *target.flags)
    assert target.rooms() == {}


def test_a_backup_can_come_through_a_pipe(saved, tmp_path):
    command = [*GAMENIGHT, "restore", "-", "--data-dir", tmp_path / "piped"]
    subprocess.run(command, input=saved.read_bytes(), check=True, capture_output=True)
    assert Place(tmp_path / "piped").rooms() == ROOMS


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")
def test_only_its_owner_can_read_a_backup(saved):
    assert saved.stat().st_mode & 0o077 == 0


def test_a_later_backup_replaces_an_earlier_one(source, saved):
    source.fill({"NPQRS": [b"new"]})
    assert run("backup", saved, *source.flags).exit_code == 0
    assert "NPQRS" in saved.read_text()


def test_a_failed_backup_leaves_the_last_one_and_no_litter(source, saved, monkeypatch):
    async def fail(*_):
        raise StoreUnavailable("The disk went away.")

    before = saved.read_bytes(), set(saved.parent.iterdir())
    monkeypatch.setattr(SqliteStore, "read", fail)
    assert "The disk went away." in refusal("backup", saved, *source.flags)
    assert (saved.read_bytes(), set(saved.parent.iterdir())) == before


def test_a_backup_never_replaces_another_kind_of_file(source):
    assert "is not a backup" in refusal("backup", source.data_dir / DATABASE, *source.flags)
    assert source.rooms() == ROOMS


def test_a_damaged_room_is_named_stops_no_other_and_spares_the_last_backup(source, saved, tmp_path):
    good = saved.read_bytes()
    damage_second_entry(source)
    assert f"{saved}.partial, but damaged rooms only as far as the damage (BCDFG)" in refusal(
        "backup", saved, *source.flags
    )
    assert saved.read_bytes() == good
    run("restore", f"{saved}.partial", "--data-dir", tmp_path / "rest")
    assert Place(tmp_path / "rest").rooms() == ROOMS | {"BCDFG": [b"one"]}


def test_a_damaged_room_is_mended_by_deleting_and_restoring_it(source, saved):
    damage_second_entry(source)
    assert "gamenight repair" in refusal("restore", saved, *source.flags)
    run("delete-room", "BCDFG", "--yes", *source.flags)
    assert run("restore", saved, *source.flags).exit_code == 0
    assert source.rooms() == ROOMS


def test_deleting_a_room_asks_first_and_deletes_no_other(target):
    target.fill(ROOMS)
    assert run("delete-room", "BCDFG", *target.flags, input="n\n").exit_code == 1
    assert target.rooms() == ROOMS
    assert run("delete-room", " bcdfg ", *target.flags, input="y\n").exit_code == 0
    assert target.rooms() == {"HJKLM": [b"only"]}
    assert "No room 'BCDFG'" in refusal("delete-room", "BCDFG", *target.flags)


def test_each_wrong_place_is_one_sentence(source, tmp_path):
    typo, file = tmp_path / "typo", tmp_path / "night.jsonl"
    nobody = f"redis://:hunter2@127.0.0.1:{free_port()}"
    assert "no gamenight data in" in refusal("backup", file, "--data-dir", typo)
    assert "Cannot write" in refusal("backup", typo / "night.jsonl", *source.flags)
    assert "Cannot read" in refusal("restore", file, "--data-dir", typo)
    unreachable = refusal("backup", file, "--redis-url", nobody)
    assert "cannot be reached" in unreachable
    assert "hunter2" not in unreachable
    assert not typo.exists()
    assert not file.exists()


def test_a_typed_folder_beats_a_redis_url_from_the_environment(source, saved):
    environment = {"GAMENIGHT_REDIS_URL": f"redis://127.0.0.1:{free_port()}"}
    assert run("backup", "-", *source.flags, env=environment).stdout_bytes == saved.read_bytes()
    assert "cannot be reached" in refusal("backup", "-", env=environment)
