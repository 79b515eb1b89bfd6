"""How long work says how far it has come."""

from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[str, int, int], None]
"""Takes the name of the stage, how much of it is done, and how much there is."""


def unseen(stage: str, done: int, total: int) -> None:
    """For when nobody is watching."""
