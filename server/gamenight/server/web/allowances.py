"""How much a socket or an address may still do."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from gamenight.schemas.decks import MAX_DECK_BYTES
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.server.runtime.bucket import Bucket
from gamenight.server.web.config import Limits

BULK_BYTES = 8192
"""Anything bigger takes a while to read, so its size counts against its address."""
BYTES_PER_TOKEN = 256
LOG_BYTES_PER_TOKEN = 64
"""For each message a second that a socket may send, a room's log may grow by this much."""

GUESSES = (ErrorCode.NO_SUCH_ROOM, ErrorCode.NO_SEAT, ErrorCode.CREATE_KEY)
LOOKUP_MS = 100


def rate_bucket(limits: Limits) -> Bucket:
    """`limits.rate` a second, in bursts of up to twice that."""
    return Bucket(2 * limits.rate, seconds=2)


def too_fast(retry_ms: int, limits: Limits) -> Refusal:
    return Refusal(ErrorCode.TOO_FAST, retry_ms=retry_ms, limit=limits.rate)


class Allowances:
    """The limits that count by address."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._requests = defaultdict[str, Bucket](lambda: rate_bucket(limits))
        self._bulk = defaultdict[str, Bucket](lambda: rate_bucket(limits))
        self._new_rooms = defaultdict[str, Bucket](lambda: Bucket(limits.new_rooms, seconds=3600))
        self._guesses = defaultdict[str, Bucket](lambda: Bucket(limits.wrong_codes, seconds=60))
        self._claims = defaultdict[str, Bucket](lambda: Bucket(limits.claims, seconds=3600))
        self._lookups: Counter[str] = Counter()

    def request(self, address: str) -> None:
        self._spend(self._requests[address], 1)

    def bulk(self, address: str, size: int) -> None:
        if size > BULK_BYTES:
            self._spend(self._bulk[address], min(size, MAX_DECK_BYTES) // BYTES_PER_TOKEN)

    def claim(self, address: str) -> None:
        if not self._claims[address].take():
            raise Refusal(ErrorCode.TOO_MANY_CLAIMS)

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
        left = self._guesses[address].tokens()
        if not has_token and left < 1:
            raise too_many
        # Each lookup under way may yet be wrong, or many sockets could all spend the last guess.
        if not has_token and left < 1 + self._lookups[address]:
            raise too_fast(LOOKUP_MS, self._limits)
        self._lookups[address] += 1
        try:
            yield
        except Refusal as refusal:
            if refusal.code in GUESSES and not self._guesses[address].take():
                raise too_many from None
            raise
        finally:
            self._lookups[address] -= 1

    def forget_idle(self) -> None:
        self._lookups = +self._lookups
        for buckets in (self._requests, self._bulk, self._new_rooms, self._guesses, self._claims):
            for address in [address for address, bucket in buckets.items() if bucket.is_full()]:
                del buckets[address]

    def _spend(self, bucket: Bucket, cost: int) -> None:
        if not bucket.take(cost):
            raise too_fast(bucket.wait_ms(), self._limits)
