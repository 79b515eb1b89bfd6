"""Token buckets: how much a socket or an address may still do."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.server.web.config import Limits

BYTES_PER_TOKEN = 8192
"""A big message takes longer to handle, so it counts as several."""

GUESSES = (ErrorCode.NO_SUCH_ROOM, ErrorCode.NO_SEAT, ErrorCode.CREATE_KEY)


class Bucket:
    """Holds up to `size` tokens, and fills from empty in `seconds`."""

    __slots__ = ("_at", "_per_second", "_size", "_tokens")

    def __init__(self, size: int, seconds: float) -> None:
        self._size = size
        self._per_second = size / seconds
        self._tokens = float(size)
        self._at = monotonic()

    def tokens(self) -> float:
        now = monotonic()
        self._tokens = min(self._size, self._tokens + (now - self._at) * self._per_second)
        self._at = now
        return self._tokens

    def take(self, cost: int = 1) -> bool:
        """Take tokens if there is one at least. A big cost leaves a debt."""
        if self.tokens() < 1:
            return False
        self._tokens -= cost
        return True

    def give_back(self) -> None:
        self._tokens += 1

    def is_full(self) -> bool:
        return self.tokens() >= self._size

    def wait_ms(self) -> int:
        return max(1, round((1 - self.tokens()) / self._per_second * 1000))


def rate_bucket(limits: Limits) -> Bucket:
    """`limits.rate` a second, in bursts of up to twice that."""
    return Bucket(2 * limits.rate, seconds=2)


def keep_to_rate(bucket: Bucket, size: int, limits: Limits) -> None:
    if not bucket.take(1 + size // BYTES_PER_TOKEN):
        raise Refusal(ErrorCode.TOO_FAST, retry_ms=bucket.wait_ms(), limit=limits.rate)


class Allowances:
    """The limits that count by address."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._requests = defaultdict[str, Bucket](lambda: rate_bucket(limits))
        self._new_rooms = defaultdict[str, Bucket](lambda: Bucket(limits.new_rooms, seconds=3600))
        self._guesses = defaultdict[str, Bucket](lambda: Bucket(limits.wrong_codes, seconds=60))

    def request(self, address: str, size: int) -> None:
        keep_to_rate(self._requests[address], size, self._limits)

    @contextmanager
    def new_room(self, address: str) -> Iterator[None]:
        """Count a new room, unless making it fails."""
        bucket = self._new_rooms[address]
        if not bucket.take():
            raise Refusal(ErrorCode.TOO_MANY_ROOMS, limit=self._limits.new_rooms)
        try:
            yield
        except Exception:
            bucket.give_back()
            raise

    @contextmanager
    def guessing(self, address: str, *, has_token: bool = False) -> Iterator[None]:
        """Count a wrong code or key. Past the limit, right and wrong ones get the same answer.

        Someone whose token opens a seat is not guessing, and always gets back in.
        """
        too_many = Refusal(ErrorCode.TOO_MANY_GUESSES, limit=self._limits.wrong_codes)
        if not has_token and address in self._guesses and self._guesses[address].tokens() < 1:
            raise too_many
        try:
            yield
        except Refusal as refusal:
            if refusal.code in GUESSES and not self._guesses[address].take():
                raise too_many from None
            raise

    def forget_idle(self) -> None:
        for buckets in (self._requests, self._new_rooms, self._guesses):
            for address in [address for address, bucket in buckets.items() if bucket.is_full()]:
                del buckets[address]
