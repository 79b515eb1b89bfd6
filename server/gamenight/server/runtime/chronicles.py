"""Rooms' histories: standings and evenings, from a chronicle that is kept in the read models.

Counting a round needs the solver, so it is not done as the round is played. The chronicle records
how far it has read, and catches up when it is asked for or when an evening begins. So it is never
more than an evening behind, and a page costs the same however old the room is.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from weakref import WeakValueDictionary

from msgspec.structs import replace

from gamenight.schemas.base import Notice
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.evening import Evening
from gamenight.schemas.history import EveningList, Standings
from gamenight.server.core import evenings
from gamenight.server.core.change import change_by
from gamenight.server.core.chronicle import Chronicle, CountedRound, Period, counts_of
from gamenight.server.core.entry import Entry
from gamenight.server.core.game import Event, Work
from gamenight.server.core.read_models import RoundResult
from gamenight.server.core.room import Room
from gamenight.server.runtime import paging, past
from gamenight.server.runtime.derived import CHRONICLE, ChronicleRow, EveningRow, evening_key
from gamenight.server.runtime.finished_rounds import ReadingQueue, RoundReader
from gamenight.server.runtime.history import History
from gamenight.server.runtime.services import Services
from gamenight.server.store.log import Head, StoreUnavailable

ROUNDS_TO_A_CHECKPOINT = 100


class Chronicles:
    def __init__(self, services: Services, queue: ReadingQueue) -> None:
        self._services = services
        self._queue = queue
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def standings(self, history: History, page: int) -> Standings:
        chronicle, _ = await self._read(history)
        room = history.room
        names = {player.id: player.name for player in room.veterans.values()} | dict(room.hidden)
        all_time = chronicle.all_time.under_names(names)
        return Standings(
            room=room.code,
            rounds=all_time.board.rounds,
            evenings=chronicle.evenings,
            players=all_time.careers(room.games, paging.from_the_start(page)),
            plot=replace(chronicle, all_time=all_time).plot(),
            page=page,
            pages=paging.page_count(len(all_time.players)),
            title=room.title,
        )

    async def evenings(self, history: History, page: int) -> EveningList:
        code, count = history.room.code, history.room.evenings
        found = await self._evenings(history, paging.from_the_end(range(1, count + 1), page))
        return EveningList(code, tuple(reversed(found)), page, paging.page_count(count))

    async def evening(self, history: History, number: int) -> Evening:
        if not 1 <= number <= history.room.evenings:
            raise Refusal(ErrorCode.NO_SUCH_EVENING, room=history.room.code, number=str(number))
        (found,) = await self._evenings(history, range(number, number + 1))
        return found

    def catch_up_soon(self, history: History) -> None:
        async def catch_up() -> None:
            with suppress(StoreUnavailable, Refusal):  # Whoever asks next will catch up instead.
                await self._read(history)

        self._services.spawn(catch_up())

    async def _evenings(self, history: History, numbers: range) -> list[Evening]:
        # Asked first, so that an evening that ends meanwhile is not called over a round too soon.
        under_way = evenings.under_way(history.room, self._services.now()) and history.room.evenings
        _, periods = await self._read(history, numbers)
        room = history.room
        return [
            period.under_names(room.hidden).as_evening(n, room.games, is_over=n != under_way)
            for n, period in zip(numbers, periods, strict=True)
        ]

    async def _read(
        self, history: History, numbers: range = range(0)
    ) -> tuple[Chronicle, list[Period]]:
        """The chronicle up to the latest round, and the evenings with these numbers."""
        self._queue.require_a_place()
        # A whole table asks for the awards at the same moment, and only one need do the work.
        async with self._queue.turn(self._locks.setdefault(history.room.code, asyncio.Lock())):
            row, found = await self._load(history, numbers)
            chronicle = await self._catch_up(history, row, numbers, found)
        found[chronicle.evenings] = chronicle.latest
        if not all(number in found for number in numbers):
            raise past.log_changed()
        return chronicle, [found[number] for number in numbers]

    async def _load(
        self, history: History, numbers: range
    ) -> tuple[ChronicleRow, dict[int, Period]]:
        """What is saved, or nothing at all if any of it is missing or does not match the log."""
        services, code = self._services, history.room.code
        (row,) = await services.derived.load(code, [CHRONICLE], ChronicleRow)
        if not (row and await past.is_in_log(services, code, row.head)):
            return ChronicleRow(), {}
        earlier = [number for number in numbers if number < row.chronicle.evenings]
        loaded = await services.derived.load(code, list(map(evening_key, earlier)), EveningRow)
        rows = [each for each in loaded if each]
        is_sound = len(rows) == len(earlier) and all(
            b.previous == a.head for a, b in pairwise(rows)
        )
        if is_sound and rows and rows[-1].head != row.evening_head:
            is_sound = await past.is_in_log(services, code, rows[-1].head)
        if not is_sound:
            return ChronicleRow(), {}
        return row, {number: each.evening for number, each in zip(earlier, rows, strict=True)}

    async def _catch_up(
        self, history: History, row: ChronicleRow, wanted: range, found: dict[int, Period]
    ) -> Chronicle:
        """Adds to `found` the wanted evenings that it passes."""
        services, code, last = self._services, history.room.code, history.room.finished_rounds
        reader = RoundReader(history, services, self._queue)
        async for result, end in reader.results(row.rounds + 1, last):
            row = replace(row, head=end, rounds=result.number)
            if not result.called_off:
                number, counted = row.chronicle.evenings, await self._count(reader, result, end)
                chronicle, finished = row.chronicle.with_round(counted)
                row = replace(row, chronicle=chronicle)
                if finished:
                    evening = EveningRow(end, row.evening_head, finished)
                    services.derived.save(code, {evening_key(number): evening})
                    row = replace(row, evening_head=end)
                    found |= {number: finished} if number in wanted else {}
            if result.number == last or result.number % ROUNDS_TO_A_CHECKPOINT == 0:
                services.derived.save(code, {CHRONICLE: row})
        return row.chronicle

    async def _count(self, reader: RoundReader, result: RoundResult, end: Head) -> CountedRound:
        async with self._queue.turn():
            before, entries = await reader.read(result, end)
            return await self._services.background.run(_count(before, result.first_seq, entries))


def _count(before: Room, first_seq: int, entries: Sequence[Entry[Event]]) -> Work[CountedRound]:
    room = before
    notices: list[Notice] = []
    for seq, entry in enumerate(entries, first_seq):
        change = change_by(room, entry, seq)
        room = change.room
        notices += change.notices
        yield
    game, outcome = room.game, evenings.outcome_of(room, entries[-1].at)
    assert outcome
    setup, table = game.views.setup(room.state), game.views.table(room.state)
    counts = yield from counts_of(game, setup, table, notices)
    return CountedRound(outcome, room.evenings > before.evenings, game.id, counts)
