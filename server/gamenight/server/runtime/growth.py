"""The limit on how fast one room's log may grow. Each node counts the entries that it appends."""

from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.server.runtime.bucket import Bucket

BURST_BYTES = 2 * 2**20
"""Room for several decks of the largest size, or for some hundreds of rounds."""
LARGE_BYTES = 8192
RESERVE_BYTES = 128 * 1024


class GrowthLimit:
    """It outlasts a room's stay in memory, so leaving and coming back resets nothing."""

    def __init__(self) -> None:
        self.bytes_per_second: int | None = None
        self._buckets: dict[str, Bucket] = {}

    def spend(self, code: str, size: int) -> None:
        if self.bytes_per_second is None:
            return
        if code not in self._buckets:
            self._buckets[code] = Bucket(BURST_BYTES, BURST_BYTES / self.bytes_per_second)
        bucket = self._buckets[code]
        # A deck waits until it leaves plenty for ordinary moves, so that it never stops the table.
        needed = min(size + RESERVE_BYTES, BURST_BYTES) if size > LARGE_BYTES else 1
        if not bucket.take(size, needed):
            limit = self.bytes_per_second
            raise Refusal(ErrorCode.ROOM_TOO_BUSY, retry_ms=bucket.wait_ms(needed), limit=limit)

    def forget_idle(self) -> None:
        self._buckets = {code: b for code, b in self._buckets.items() if not b.is_full()}
