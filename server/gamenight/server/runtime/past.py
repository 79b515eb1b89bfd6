"""Looking up what a `History` no longer holds: in the read models, or else in the log.

Rows that are missing or do not match the log are derived again, from the nearest milestone. All
of it is background work, which gives way to moves.
"""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise

from gamenight.schemas.base import PlayerId
from gamenight.schemas.protocol import Act
from gamenight.server.core.entry import UnreadableEntry
from gamenight.server.core.events import RoundStarted
from gamenight.server.core.game import Ending, Work
from gamenight.server.core.read_models import Fact, RoomSummary
from gamenight.server.runtime.derived import (
    SUMMARY,
    FactRow,
    Snapshot,
    SummaryRow,
    Tally,
    fact_key,
    kind_of,
    milestone_key,
)
from gamenight.server.runtime.history import RECENT_COMMANDS, History
from gamenight.server.runtime.loading import (
    PAGE_ENTRIES,
    SMALL_PAGE_BYTES,
    Rebuild,
    read_after,
    refusal_for,
)
from gamenight.server.runtime.services import Services
from gamenight.server.store.log import EMPTY, Head, Record, StoreUnavailable
from gamenight.server.store.pages import read_page

ROWS_TO_A_PAGE = 200


def count(history: History, fact_type: type[Fact]) -> int:
    return history.tallies.get(kind_of(fact_type), Tally()).count


def pages(first: int, last: int) -> Iterator[range]:
    """The numbers from `first` to `last`, in pieces small enough for `rows`."""
    for start in range(first, last + 1, ROWS_TO_A_PAGE):
        yield range(start, min(start + ROWS_TO_A_PAGE, last + 1))


async def rows(
    history: History, services: Services, fact_type: type[Fact], numbers: range
) -> list[FactRow]:
    """Some of the facts that the history has counted."""
    code, kind = history.room.code, kind_of(fact_type)
    tally, keys = history.tallies[kind], [fact_key(kind, number) for number in numbers]
    found = [row for row in await services.derived.load(code, keys, FactRow) if row]
    if len(found) == len(keys) and all(b.previous == a.head for a, b in pairwise(found)):
        head = found[-1].head
        if Tally(numbers[-1], head) == tally or await is_in_log(services, code, head):
            return found

    def is_early_enough(saved: Snapshot) -> bool:
        return saved.tallies.get(kind, Tally()).count < numbers[0]

    again = await rewind(history, services, is_early_enough)
    derived: dict[str, FactRow] = {}
    while count(again, fact_type) < numbers[-1]:
        await fold_page(again, services, PAGE_ENTRIES)
        derived |= {key: row for key in keys if isinstance(row := again.unsaved.get(key), FactRow)}
        again.save(is_latest=False)
    return [derived[key] for key in keys]


async def facts(history: History, services: Services, fact_type: type[Fact]) -> AsyncIterator[Fact]:
    """All the facts of one kind, oldest first."""
    for numbers in pages(1, count(history, fact_type)):
        for row in await rows(history, services, fact_type, numbers):
            yield row.fact
        await services.background.give_way()


async def summary(code: str, services: Services) -> RoomSummary | None:
    """A room's summary, without opening the room unless it has moved on. None if there is none."""
    (row,) = await services.derived.load(code, [SUMMARY], SummaryRow)
    last = await services.store.last(code)
    if row and last and row.head == last.head:
        return row.summary
    with _refusing_if_unreadable(code):
        history = await Rebuild(code, services).finish()
    if history.head == EMPTY:
        return None
    history.save()
    return history.summary()


async def find_command(
    code: str, services: Services, player: PlayerId, act: Act, first: int
) -> tuple[bool | None, int]:
    """Whether the log holds an old command from entry `first` on, and the first entry not read.

    It can only be after the command's step, and no later than the next start or end of a round,
    from when on it would have been refused as stale. One that outlasts a round is stale soon after
    its step instead. So the search needs no index. None means that the log ended first.
    """

    def search(records: list[Record]) -> Work[bool | None]:
        for record in records:
            entry = services.codec.decode(record.data)
            if (entry.by, entry.id) == (player, act.id):
                return True
            if act.command.outlasts_round:
                if record.head.seq > act.step + RECENT_COMMANDS:
                    return False
            elif any(isinstance(event, RoundStarted | Ending) for event in entry.events):
                return False
            yield
        return None

    while True:
        page = await read_page(services.store, code, first, PAGE_ENTRIES, SMALL_PAGE_BYTES)
        with _refusing_if_unreadable(code):
            verdict = await services.background.run(search(page.records))
        first += len(page.records)
        if verdict is not None or not page.is_full:
            return verdict, first


async def rewind(
    history: History, services: Services, is_early_enough: Callable[[Snapshot], bool]
) -> History:
    """The room's history at its last milestone that is early enough, or else before any entry."""
    code, best = history.room.code, None
    low, high = 1, history.spacing.milestones
    while low <= high:
        middle = (low + high) // 2
        (saved,) = await services.derived.load(code, [milestone_key(middle)], Snapshot)
        if saved and is_early_enough(saved):
            best, low = saved, middle + 1
        else:
            high = middle - 1
    if best and await is_in_log(services, code, best.head):
        return History.restore(code, services, best)
    return History(code, services)


async def fold_page(history: History, services: Services, limit: int) -> list[Record]:
    """Fold up to `limit` more entries into a history of the past, and return them."""
    page = await read_after(services.store, history, min(limit, PAGE_ENTRIES), SMALL_PAGE_BYTES)
    if not (page and page.records):
        raise log_changed()
    with _refusing_if_unreadable(history.room.code):
        await services.background.run(history.fold(page.records))
    return page.records


def log_changed() -> StoreUnavailable:
    """A failover has lost entries that the node had read. Asking again gives the new truth."""
    return StoreUnavailable("A room's log changed while it was being read.")


async def is_in_log(services: Services, code: str, head: Head) -> bool:
    return [record.head for record in await services.store.read(code, head.seq, 1)] == [head]


@contextmanager
def _refusing_if_unreadable(code: str) -> Iterator[None]:
    try:
        yield
    except UnreadableEntry as error:
        raise refusal_for(code, error) from error
