"""Cutting a list into the pages that the routes serve."""

from gamenight.schemas.history import PAGE_SIZE


def page_count(items: int) -> int:
    """An empty list has one page."""
    return max(1, -(-items // PAGE_SIZE))


def from_the_start(page: int) -> slice:
    return slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)


def from_the_end(numbers: range, page: int) -> range:
    """Page 1 has the highest numbers. A page past the last is empty."""
    return numbers[::-1][from_the_start(page)][::-1]
