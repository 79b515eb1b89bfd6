"""The benchmark: `lab` starts the servers, `tables` play on them, and `measures` compare them."""

import sys


class BenchError(Exception):
    """The run cannot give a figure that deserves trust."""


def note(text: str) -> None:
    """Say something that is not a result. Only results go to standard output."""
    print(text, file=sys.stderr, flush=True)


def describe(error: BaseException) -> str:
    """The first cause, out of however many task groups."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return str(error) or ("it ran out of time." if isinstance(error, TimeoutError) else repr(error))
