"""Deleting rooms that nobody has played in for a long time.

Deleting cannot be undone, so the clock alone is not believed: it may be a year fast. The time is
taken to be no later than the newest entry from before the node started, plus a day, plus as long
as the node has been running. A move made by the wrong clock would vouch for it at the next start,
so rooms that are spared are marked, and their idle time counts from the mark.
"""

import asyncio
import logging
from contextlib import ExitStack, suppress

from gamenight.schemas.base import Timestamp
from gamenight.schemas.codes import is_code
from gamenight.server.core.entry import UnreadableEntry
from gamenight.server.runtime.derived import SPARED, Spared
from gamenight.server.runtime.node import Node
from gamenight.server.store.log import Head, StoreUnavailable

DAY_MS = 86_400_000
SWEEP_SECONDS = 3600
ROOMS_TO_ASK_ABOUT = 500
ANSWER_SECONDS = 1

log = logging.getLogger(__name__)


class Expiry:
    def __init__(self, node: Node, keep_days: float) -> None:
        self._node = node
        self._keep_days = keep_days
        self._started_at = node.services.now()
        self._started_on_loop = asyncio.get_running_loop().time()
        self._newest_before_start: Timestamp | None = None

    async def keep_sweeping(self) -> None:
        while True:
            with suppress(StoreUnavailable):
                if deleted := await self.sweep():
                    log.info("Deleted rooms idle for over %g days: %d.", self._keep_days, deleted)
            await asyncio.sleep(SWEEP_SECONDS)

    async def sweep(self) -> int:
        """Delete each room whose last entry is too old and that nobody is in, and count them."""
        now, keep_ms = self._node.services.now(), self._keep_days * DAY_MS
        old = await self._rooms_older_than(now - keep_ms)
        cutoff = min(now, self._latest_credible_time()) - keep_ms
        everything_looks_old = (self._newest_before_start or now) < now - keep_ms
        derived, expired = self._node.services.derived, []
        for code, head, at in old:
            (mark,) = await derived.load(code, [SPARED], Spared)
            is_marked = mark is not None and mark.head == head and mark.at <= now
            if at < cutoff and not (mark and is_marked and now - mark.at < keep_ms - DAY_MS):
                expired.append((code, head))
            elif everything_looks_old and not is_marked:
                derived.save(code, {SPARED: Spared(head, now)})
        if spared := len(old) - len(expired):
            log.warning(
                "The clock is over a day past the newest stored move, and may be wrong."
                " Rooms that are kept for now, though old by that clock: %d.",
                spared,
            )
        deleted = 0
        for start in range(0, len(expired), ROOMS_TO_ASK_ABOUT):
            deleted += await self._delete_unless_in_use(expired[start : start + ROOMS_TO_ASK_ABOUT])
        return deleted

    async def _rooms_older_than(self, cutoff: float) -> list[tuple[str, Head, Timestamp]]:
        store, codec = self._node.services.store, self._node.services.codec
        old = []
        async for code in store.rooms():
            if not is_code(code) or (last := await store.last(code)) is None:
                continue
            # A room that cannot be read has no known age, so it stays.
            with suppress(UnreadableEntry):
                at = codec.decode(last.data).at
                if at < self._started_at:
                    self._newest_before_start = max(at, self._newest_before_start or at)
                if at < cutoff:
                    old.append((code, last.head, at))
        return old

    def _latest_credible_time(self) -> float:
        running_ms = (asyncio.get_running_loop().time() - self._started_on_loop) * 1000
        return (self._newest_before_start or self._started_at) + DAY_MS + running_ms

    async def _delete_unless_in_use(self, rooms: list[tuple[str, Head]]) -> int:
        node, deleted = self._node, 0
        closed = [(code, head) for code, head in rooms if code not in node.rooms]
        with ExitStack() as held:
            # Holding a room greets the other nodes, which answer with their players.
            opened = [(held.enter_context(node.using(code)), head) for code, head in closed]
            await asyncio.sleep(ANSWER_SECONDS)
            for room, head in opened:
                if node.has_news and room.is_blank and not node.presence.present(room.code):
                    deleted += await node.services.store.delete(room.code, head)
        return deleted
