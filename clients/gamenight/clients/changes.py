"""A seat's views, for any number of readers who each go at their own pace.

An old view offers moves that are no longer open, so a reader who is behind skips to the latest, and
gets the notices of all the views between. Only a view that ends a round is not skipped, since that
is what scripts wait for. Readers are just positions in one bounded list, so an abandoned loop costs
nothing.
"""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from gamenight.schemas.base import Notice
from gamenight.schemas.protocol import View

MOST_CHANGES = 1000


class NoticesMissed(Notice, frozen=True, tag="client.missed"):
    """Stands where notices may be missing: the link was down, or the reader was far behind."""


class _Change(NamedTuple):
    notices: tuple[Notice, ...]
    end_of_round: View | None


class Changes:
    def __init__(self) -> None:
        self.latest: View | None = None
        self.count = 0
        self._kept: deque[_Change] = deque(maxlen=MOST_CHANGES)
        self._furthest_read = 0
        self._news = asyncio.Event()
        self._has_ended = False
        self._failure: BaseException | None = None

    def add(self, view: View, *, after_gap: bool = False) -> None:
        notices = (NoticesMissed(), *view.notices) if after_gap else view.notices
        ends_round = _finished_round(view) not in (None, _finished_round(self.latest))
        self._kept.append(_Change(notices, view if ends_round else None))
        self.latest = view
        self.count += 1
        self._news.set()

    def end(self, failure: BaseException | None = None) -> None:
        """Readers get what is left, and then stop, or raise `failure`."""
        self._has_ended, self._failure = True, failure
        self._news.set()

    async def wait_beyond(self, position: int) -> None:
        while self.count <= position:
            if self._has_ended:
                raise self._failure or StopAsyncIteration
            self._news.clear()
            await self._news.wait()

    def read(self, position: int | None) -> tuple[View, int]:
        """The next view for a reader at `position`, and their position after it.

        A new reader has none. They get the latest view, with the notices that nobody has read.
        """
        assert self.latest is not None
        start = self._furthest_read if position is None else position
        oldest = self.count - len(self._kept)
        notices: list[Notice] = [NoticesMissed()] if start < oldest else []
        view, reached = self.latest, max(start, oldest)
        for change in islice(self._kept, reached - oldest, None):
            notices += change.notices
            reached += 1
            if change.end_of_round and position is not None:
                view = change.end_of_round
                break
        self._furthest_read = max(self._furthest_read, reached)
        return replace(view, notices=tuple(notices)), reached


class Reader(AsyncIterator[View]):
    """Not a generator, which one time-out around `anext` would close for good."""

    def __init__(self, changes: Changes) -> None:
        self._changes = changes
        self._position: int | None = None

    async def __anext__(self) -> View:
        await self._changes.wait_beyond(self._position or 0)
        view, self._position = self._changes.read(self._position)
        return view


def _finished_round(view: View | None) -> int | None:
    return view.round.number if view and view.round and view.round.over else None
