"""The server's source of chance."""

import os
from random import SystemRandom

POOL_BYTES = 1024


class PooledSystemRandom(SystemRandom):
    """The operating system's random bytes, fetched many at a time to spare a roll its system call.

    Each byte is used once. It is for one thread, in a process that does not fork.
    """

    def __init__(self) -> None:
        super().__init__()
        self._pool: list[int] = []

    def getrandbits(self, k: int, /) -> int:
        if not 0 < k <= 8:
            return super().getrandbits(k)
        if not self._pool:
            self._pool = list(os.urandom(POOL_BYTES))
        return self._pool.pop() >> (8 - k)
