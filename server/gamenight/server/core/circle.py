"""Seats run in a circle."""

from collections.abc import Sequence

from gamenight.schemas.base import PlayerId


def clockwise_from(first: PlayerId, circle: Sequence[PlayerId]) -> tuple[PlayerId, ...]:
    """Everyone in the circle, starting with `first`."""
    start = circle.index(first)
    return (*circle[start:], *circle[:start])
