"""A token bucket, for any limit on a rate."""

from time import monotonic


class Bucket:
    """Holds up to `size` tokens, and fills from empty in `seconds`."""

    __slots__ = ("_full_at", "_per_second", "_size")

    def __init__(self, size: int, seconds: float) -> None:
        self._size = size
        self._per_second = size / seconds
        self._full_at = monotonic()

    def tokens(self) -> float:
        return self._size - max(0, self._full_at - monotonic()) * self._per_second

    def take(self, cost: int = 1, needed: int = 1) -> bool:
        """Take tokens if there are as many as `needed`. A bigger cost leaves a debt."""
        now = monotonic()
        if (self._full_at - now) * self._per_second > self._size - needed:
            return False
        self._full_at = max(self._full_at, now) + cost / self._per_second
        return True

    def give_back(self) -> None:
        self._full_at -= 1 / self._per_second

    def is_full(self) -> bool:
        return self._full_at <= monotonic()

    def wait_ms(self, needed: int = 1) -> int:
        return max(1, round((needed - self.tokens()) / self._per_second * 1000))
