"""Backup and restore while others write. The commands' tests cover the rest."""

import io

import pytest

from gamenight.server.store import backup
from gamenight.server.store.backup import Outcome, back_up, restore
from gamenight.server.store.log import StoreUnavailable
from gamenight.server.store.sqlite import SqliteStore
from tests.support.logs import entries_of, write

ENTRIES = [b"%d" % n for n in range(7)]


@pytest.fixture(autouse=True)
def small_pages(monkeypatch):
    monkeypatch.setattr(backup, "PAGE", 3)


@pytest.fixture
async def source(tmp_path, closing):
    store = closing(await SqliteStore.open(tmp_path / "source"))
    await write(store, "BCDFG", *ENTRIES)
    return store


@pytest.fixture
async def target(tmp_path, closing):
    return closing(await SqliteStore.open(tmp_path / "target"))


def before_second_call(store, method, interruption):
    original = getattr(store, method)

    async def second(*arguments):
        setattr(store, method, original)
        await interruption()
        return await original(*arguments)

    async def first(*arguments):
        setattr(store, method, second)
        return await original(*arguments)

    setattr(store, method, first)


async def play_in(store):
    await write(store, "BCDFG", b"live", after=(await store.last("BCDFG")).head)


async def test_a_room_that_grows_during_a_backup_is_saved_whole(source, target):
    before_second_call(source, "read", lambda: play_in(source))
    file = io.BytesIO()
    assert await back_up(source, file) == {Outcome.COPIED: ["BCDFG"]}
    await restore(target, file)
    assert await entries_of(target, "BCDFG") == [*ENTRIES, b"live"]


async def test_an_interrupted_restore_is_finished_by_the_next(source, target):
    async def fail():
        raise StoreUnavailable

    await back_up(source, file := io.BytesIO())
    before_second_call(target, "append", fail)
    with pytest.raises(StoreUnavailable):
        await restore(target, file)
    assert await restore(target, file) == {Outcome.COPIED: ["BCDFG"]}
    assert await entries_of(target, "BCDFG") == ENTRIES


async def test_a_move_made_during_a_restore_is_kept(source, target):
    await back_up(source, file := io.BytesIO())
    before_second_call(target, "append", lambda: play_in(target))
    assert await restore(target, file) == {Outcome.DIFFERENT: ["BCDFG"]}
    assert await entries_of(target, "BCDFG") == [*ENTRIES[:3], b"live"]
