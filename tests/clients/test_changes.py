import asyncio

import pytest
from msgspec.structs import replace

from gamenight.clients.changes import MOST_CHANGES, Changes, NoticesMissed, Reader
from gamenight.schemas.errors import Refusal
from gamenight.schemas.room import PlayerJoined
from tests.support.views import box_view

VIEW = box_view()


def change(seq, **round):
    return replace(VIEW, seq=seq, notices=told(seq), round=replace(VIEW.round, **round))


def told(*seqs):
    return tuple(PlayerJoined(str(seq)) for seq in seqs)


@pytest.fixture
async def reading():
    changes = Changes()
    changes.add(change(0))
    reader = Reader(changes)
    await anext(reader)
    return changes, reader


async def test_a_slow_reader_gets_the_latest_view_with_every_notice(reading):
    changes, reader = reading
    for seq in (1, 2, 3):
        changes.add(change(seq))
    assert await anext(reader) == replace(change(3), notices=told(1, 2, 3))


async def test_the_end_of_a_round_is_never_skipped_and_is_not_repeated(reading):
    changes, reader = reading
    for view in (change(1), change(2, over=True), change(3, over=True), change(4, number=2)):
        changes.add(view)
    changes.end()
    assert [(view.seq, view.notices) async for view in reader] == [(2, told(1, 2)), (4, told(3, 4))]


async def test_a_new_loop_starts_at_the_latest_view_with_the_notices_that_nobody_has_read(reading):
    changes, _ = reading
    changes.add(change(1, over=True))
    changes.add(change(2, number=2))
    first, second = await anext(Reader(changes)), await anext(Reader(changes))
    assert (first.seq, first.notices, second.seq, second.notices) == (2, told(1, 2), 2, ())


async def test_only_so_much_is_kept_and_a_reader_beyond_that_is_told(reading):
    changes, reader = reading
    for seq in range(1, MOST_CHANGES + 2):
        changes.add(change(seq))
    assert (await anext(reader)).notices == (NoticesMissed(), *told(*range(2, MOST_CHANGES + 2)))


async def test_each_reader_gets_every_change_and_a_cancelled_wait_loses_none(reading):
    changes, reader = reading
    other = Reader(changes)
    await anext(other)
    with pytest.raises(TimeoutError):
        async with asyncio.timeout(0):
            await anext(reader)
    waiting = asyncio.gather(anext(reader), anext(other))
    asyncio.get_running_loop().call_soon(changes.add, change(1))
    assert await waiting == [change(1), change(1)]


async def test_a_failure_comes_after_what_was_left_to_read(reading):
    changes, reader = reading
    changes.add(change(1))
    changes.end(Refusal("no-seat"))
    assert await anext(reader) == change(1)
    with pytest.raises(Refusal):
        await anext(reader)
