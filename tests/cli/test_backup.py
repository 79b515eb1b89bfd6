"""No backup takes the place of one that holds moves which it lacks."""

import os
import shutil
from datetime import date, timedelta

import pytest

from gamenight.cli import backup as command
from gamenight.server.store.backup_format import read_backup
from gamenight.server.store.dated_backups import DAYS_KEPT
from gamenight.server.store.inventory import inventory_of
from gamenight.server.store.log import EMPTY
from gamenight.server.store.sqlite_folder import DATABASE
from tests.support.logs import write
from tests.support.operator import Place, refusal, run
from tests.support.redis import RedisProcess

ROOMS = {"BCDFG": [b"one", b"two", b"three"], "HJKLM": [b"only"]}
LOSE_A_ROOM = "DELETE FROM entries WHERE room = 'BCDFG'"
LOSE_A_TAIL = "DELETE FROM entries WHERE seq = 3"


def held_by(*files):
    rooms = {}
    for path in files:
        with path.open("rb") as file:
            rooms |= {log.room: [e.encode() for e in log.entries] for log in read_backup(file)}
    return rooms


@pytest.fixture
def place(tmp_path):
    return Place(tmp_path / "data").fill(ROOMS)


@pytest.fixture
def saved(place, tmp_path):
    file = tmp_path / "night.jsonl"
    assert run("backup", file, *place.flags).exit_code == 0
    return file


def delete(place, room):
    assert run("delete-room", room, "--yes", *place.flags).exit_code == 0


def assert_kept(saved, place):
    before = saved.read_bytes()
    sentence = refusal("backup", saved, *place.flags)
    assert f"Kept {saved}, which holds moves that this store lacks" in sentence
    assert "BCDFG" in sentence
    assert saved.read_bytes() == before
    return sentence


def test_an_emptied_redis_replaces_no_backup_but_a_deletion_does_even_when_it_is_full(tmp_path):
    saved = tmp_path / "night.jsonl"
    with RedisProcess(tmp_path) as redis:
        place = Place(redis_url=redis.url).fill(ROOMS)
        run("backup", saved, *place.flags)
        redis.client.flushall()
        assert "The store has no rooms" in assert_kept(saved, place)
        assert not list(tmp_path.glob("*partial*"))
        run("restore", saved, *place.flags)
        redis.client.config_set("maxmemory", 1)
        delete(place, "BCDFG")
        assert run("backup", saved, *place.flags).exit_code == 0
    assert list(held_by(saved)) == ["HJKLM"]


def test_a_file_that_is_cut_to_nothing_replaces_no_backup(place, saved):
    os.truncate(place.data_dir / DATABASE, 0)
    assert "damaged or cut short" in assert_kept(saved, place)


@pytest.mark.parametrize("loss", [LOSE_A_ROOM, LOSE_A_TAIL])
def test_lost_moves_keep_the_old_backup_until_the_operator_insists(loss, place, saved):
    place.tamper(loss)
    assert "--force" in assert_kept(saved, place)
    assert held_by(saved.with_suffix(".jsonl.partial")) == place.rooms()
    assert run("backup", saved, "--force", *place.flags).exit_code == 0
    assert held_by(saved) == place.rooms()


def test_other_moves_in_the_place_of_lost_ones_do_not_make_up_for_them(place, saved):
    place.tamper(LOSE_A_TAIL)
    head = EMPTY.then(b"one").then(b"two")
    place.do(lambda store: write(store, "BCDFG", b"other", b"more", after=head))
    assert_kept(saved, place)


def test_a_second_loss_does_not_cost_what_was_saved_beside_the_backup(place, saved):
    place.tamper(LOSE_A_ROOM)
    assert_kept(saved, place.fill({"NPQRS": [b"since"]}))
    place.tamper("DELETE FROM entries WHERE room = 'NPQRS'")
    assert f"{saved}.partial.2" in assert_kept(saved, place)
    assert "NPQRS" in held_by(saved.with_suffix(".jsonl.partial"))


def test_a_deleted_room_is_no_loss_though_it_was_played_on_and_its_code_reused(place, saved):
    place.do(lambda store: write(store, "HJKLM", b"later", after=EMPTY.then(b"only")))
    delete(place, "HJKLM")
    delete(place.fill({"HJKLM": [b"another room"]}), "HJKLM")
    assert run("backup", saved, *place.flags).exit_code == 0
    assert list(held_by(saved)) == ["BCDFG"]


def test_a_tombstone_does_not_excuse_a_later_room_with_that_code(place, saved):
    delete(place, "BCDFG")
    assert run("backup", saved, *place.fill({"BCDFG": [b"later"]}).flags).exit_code == 0
    place.tamper(LOSE_A_ROOM)
    assert_kept(saved, place)


def test_a_tombstone_does_not_excuse_moves_that_were_lost_before_the_deletion(place, saved):
    place.tamper(LOSE_A_TAIL)
    delete(place, "BCDFG")
    assert_kept(saved, place)


def test_a_tombstone_does_not_excuse_a_room_that_was_restored(place, saved):
    delete(place, "BCDFG")
    run("restore", saved, *place.flags)
    place.tamper(LOSE_A_ROOM)
    assert_kept(saved, place)


def test_a_backup_that_cannot_be_compared_is_kept(place, saved):
    saved.write_bytes(broken := saved.read_bytes().replace(b"three", b"thr33"))
    assert f"Kept {saved}, which is damaged" in refusal("backup", saved, *place.flags)
    assert saved.read_bytes() == broken


def test_only_a_backup_that_lacks_nothing_counts_as_the_last(place, saved):
    assert place.do(lambda store: inventory_of(store).last_backup())
    place.do(lambda store: inventory_of(store).note_backup(1))
    place.tamper(LOSE_A_TAIL)
    assert_kept(saved, place)
    assert place.do(lambda store: inventory_of(store).last_backup()) == 1


class Calendar:
    """A folder of dated backups, and the date that the command sees."""

    def __init__(self, folder, place):
        self.folder, self.place, self.date = folder, place, date(2030, 1, 1)

    def today(self):
        return self.date

    def back_up(self, *, after_days):
        self.date += timedelta(after_days)
        return run("backup", self.folder, *self.place.flags)

    def files(self):
        return sorted(self.folder.glob("gamenight-*"))


@pytest.fixture
def calendar(place, tmp_path, monkeypatch):
    (folder := tmp_path / "backups").mkdir()
    monkeypatch.setattr(command, "date", calendar := Calendar(folder, place))
    assert calendar.back_up(after_days=0).exit_code == 0
    return calendar


def test_a_folder_keeps_the_latest_days_and_what_else_lies_there(calendar, place):
    own = shutil.copy(calendar.files()[0], calendar.folder / "before-upgrade.jsonl")
    (litter := calendar.folder / ".gamenight-draft.killed").touch()
    delete(place, "BCDFG")
    for days in [0, *[30] * DAYS_KEPT]:
        assert calendar.back_up(after_days=days).exit_code == 0
    assert len(calendar.files()) == DAYS_KEPT
    assert calendar.files()[0].name == "gamenight-2030-01-31.jsonl"
    assert (own.exists(), litter.exists()) == (True, False)


def test_the_last_copy_of_lost_moves_stays_in_a_folder_until_they_are_restored(calendar, place):
    calendar.back_up(after_days=1)
    last_copy = calendar.files()[-1]
    place.tamper(LOSE_A_ROOM)
    for days in [0, *[1] * DAYS_KEPT]:
        result = calendar.back_up(after_days=days)
        assert (result.exit_code, result.stderr.count("Kept ")) == (1, 1)
        assert f"Kept {last_copy}," in result.stderr
    assert len(calendar.files()) == DAYS_KEPT + 1
    assert held_by(last_copy) == ROOMS

    run("restore", last_copy, *place.flags)
    assert calendar.back_up(after_days=0).exit_code == 0
    assert len(calendar.files()) == DAYS_KEPT


def test_a_backup_by_a_clock_that_is_years_slow_is_not_rotated_out_at_once(calendar, place):
    for _ in range(DAYS_KEPT):
        calendar.back_up(after_days=1)
    place.fill({"NPQRS": [b"new"]})
    assert calendar.back_up(after_days=-9999).exit_code == 0
    assert "NPQRS" in held_by(calendar.files()[0])


@pytest.fixture(params=["sqlite", "redis"])
def spoilt(request, tmp_path):
    """A store, and what damages the second entry of BCDFG in it."""
    if request.param == "sqlite":
        place = Place(tmp_path / "data").fill(ROOMS)
        yield place, lambda: place.tamper("UPDATE entries SET data = 'bad' WHERE seq = 2")
        return
    with RedisProcess(tmp_path) as redis:
        key, second = "gamenight:room:BCDFG", EMPTY.then(b"one").then(b"two")
        place = Place(redis_url=redis.url).fill(ROOMS)
        yield place, lambda: redis.client.xdel(key, f"2-{second.checksum}")


def test_a_room_that_is_deleted_to_be_restored_keeps_its_backup(spoilt, tmp_path):
    (place, damage), folder = spoilt, tmp_path / "backups"
    folder.mkdir()
    for is_damaged in True, False:
        assert run("backup", folder, *place.flags).exit_code == 0
        (good,) = folder.glob("gamenight-*")
        flags = [] if is_damaged else ["--to-restore"]
        if is_damaged:
            damage()
        assert "are kept" in run("delete-room", "BCDFG", "--yes", *flags, *place.flags).output
        assert f"Kept {good}" in refusal("backup", folder, *place.flags)
        assert run("restore", good, *place.flags).exit_code == 0
        assert place.rooms() == ROOMS


@pytest.fixture
def poorer_lately(calendar, place):
    """The newest backup has a room that the oldest lacks, but was made after a loss."""
    place.tamper(LOSE_A_TAIL)
    place.fill({"NPQRS": [b"since"]})
    assert f"`gamenight restore {calendar.folder}`" in calendar.back_up(after_days=1).stderr
    (calendar.folder / "gamenight-2030-02-01.jsonl").write_text("cut")
    (calendar.folder / "notes.txt").write_text("not a backup")
    return calendar.folder


@pytest.mark.parametrize("words", ["restore", "repair"])
def test_a_folder_gives_the_fullest_copy_of_each_room_but_no_deleted_one(
    words, poorer_lately, place
):
    delete(place, "HJKLM")
    place.tamper("DELETE FROM entries")
    result = run(words, poorer_lately, *place.flags)
    (passed_over,) = result.stderr.splitlines()
    assert (result.exit_code, "2030-02-01" in passed_over) == (0, True)
    assert place.rooms() == {"BCDFG": ROOMS["BCDFG"], "NPQRS": [b"since"]}
    assert "no sound backup in" in refusal(words, place.data_dir, *place.flags)


def test_of_two_histories_in_a_folder_the_stores_own_wins_or_else_the_longer(
    calendar, place, tmp_path
):
    place.tamper("DELETE FROM entries WHERE seq > 1")
    place.do(lambda store: write(store, "BCDFG", b"other", after=EMPTY.then(b"one")))
    calendar.back_up(after_days=1)
    older, newer = calendar.files()
    for target, rival in (place, older), (empty := Place(tmp_path / "empty"), newer):
        assert f"{rival} has other moves in BCDFG" in refusal(
            "restore", calendar.folder, *target.flags
        )
    assert (place.rooms()["BCDFG"], empty.rooms()) == ([b"one", b"other"], ROOMS)


def test_a_name_that_ends_in_a_slash_is_a_folder(place, saved, tmp_path):
    assert run("backup", f"{tmp_path}/new/dir/", *place.flags).exit_code == 0
    assert held_by(*(tmp_path / "new" / "dir").glob("gamenight-*")) == ROOMS
    assert "is not a folder" in refusal("backup", f"{saved}/", *place.flags)
