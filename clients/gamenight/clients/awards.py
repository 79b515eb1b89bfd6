"""The awards of an evening that has just closed. A view has none, so they are fetched beside it."""

import asyncio
from collections.abc import Callable

from gamenight.clients.room_history import RoomHistory
from gamenight.schemas.errors import Refusal
from gamenight.schemas.evening import Award, Evening


class Awards:
    """Play never waits for them. `earned` is empty until they have come, which calls `arrived`."""

    def __init__(self, arrived: Callable[[Evening], None]) -> None:
        self.earned: tuple[Award, ...] = ()
        self._arrived = arrived
        self._closed: Evening | None = None
        self._fetching: asyncio.Task[None] | None = None

    def follow(self, evening: Evening | None, history: RoomHistory) -> None:
        """A changed name fetches them afresh, since a player may just have been hidden."""
        if evening is None or not evening.over or evening == self._closed:
            return
        self.stop()
        self.earned, self._closed = (), evening
        self._fetching = asyncio.create_task(self._fetch(evening.number, history))

    async def wait(self, seconds: float) -> None:
        if self._fetching:
            await asyncio.wait([self._fetching], timeout=seconds)

    def stop(self) -> None:
        if self._fetching:
            self._fetching.cancel()

    async def _fetch(self, number: int, history: RoomHistory) -> None:
        try:
            evening = await history.evening(number)
        except Refusal:  # The podium stands without them, and the next view tries again.
            self._closed = None
        else:
            self.earned = evening.awards
            self._arrived(evening)
