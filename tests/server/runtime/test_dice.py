import os
from collections import Counter
from itertools import count

import pytest

from gamenight.server.runtime.dice import POOL_BYTES, PooledSystemRandom


@pytest.fixture
def fetched(monkeypatch):
    """The system gives every value of a byte equally often. This lists the sizes asked for."""
    sizes, numbers = [], count()

    def urandom(size):
        sizes.append(size)
        return bytes(next(numbers) % 256 for _ in range(size))

    monkeypatch.setattr(os, "urandom", urandom)
    return sizes


@pytest.mark.parametrize("bits", range(1, 9))
def test_each_byte_is_used_once_and_favours_no_value(fetched, bits):
    random = PooledSystemRandom()
    drawn = Counter(random.getrandbits(bits) for _ in range(2 * POOL_BYTES))
    assert drawn == dict.fromkeys(range(2**bits), 2 * POOL_BYTES // 2**bits)
    assert fetched == [POOL_BYTES, POOL_BYTES]


def test_a_choice_draws_from_the_pool(fetched):
    random = PooledSystemRandom()
    drawn = Counter(random.choice(range(36)) for _ in range(36 * POOL_BYTES // 64))
    assert drawn == dict.fromkeys(range(36), POOL_BYTES // 64)
    assert fetched == [POOL_BYTES]


def test_a_number_too_large_for_a_byte_gets_all_its_bits():
    random = PooledSystemRandom()
    assert max(random.getrandbits(9) for _ in range(100)) > 255
