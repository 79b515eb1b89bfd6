"""Waiting for a condition that gives no signal of its own."""

import asyncio
import time

POLL_SECONDS = 0.01


def wait_until(condition, timeout=30):
    """The first truthy result of `condition`."""
    give_up = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < give_up, f"still false after {timeout} s: {condition}"
        time.sleep(POLL_SECONDS)
    return result


async def eventually(condition, timeout=30):
    """As `wait_until`, while the event loop runs."""
    give_up = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < give_up, f"still false after {timeout} s: {condition}"
        await asyncio.sleep(POLL_SECONDS)
    return result
