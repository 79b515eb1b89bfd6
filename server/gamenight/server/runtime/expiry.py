"""Deleting rooms that nobody has played in for a long time."""

import asyncio
import logging
from contextlib import suppress

from gamenight.server.core.entry import UnreadableEntry
from gamenight.server.runtime.node import Node
from gamenight.server.store.log import StoreUnavailable

DAY_MS = 86_400_000
SWEEP_SECONDS = 3600

log = logging.getLogger(__name__)


async def keep_expiring(node: Node, keep_days: float) -> None:
    while True:
        with suppress(StoreUnavailable):
            if deleted := await expire_idle_rooms(node, keep_days):
                log.info("Deleted rooms idle for over %g days: %d.", keep_days, deleted)
        await asyncio.sleep(SWEEP_SECONDS)


async def expire_idle_rooms(node: Node, keep_days: float) -> int:
    """Delete each room whose last entry is too old and that nobody is in, and count them."""
    store, codec = node.services.store, node.services.codec
    cutoff = node.services.now() - keep_days * DAY_MS
    deleted = 0
    async for code in store.rooms():
        last = await store.last(code)
        if last is None or code in node.rooms or node.presence.present(code):
            continue
        # A room that cannot be read has no known age, so it stays.
        with suppress(UnreadableEntry):
            if codec.decode(last.data).at < cutoff and await store.delete(code, last.head):
                deleted += 1
    return deleted
