"""HTTP routes that a game may add. Each is a pure function, which the web layer serves."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from msgspec import Struct

from gamenight.schemas.decks import Deck

Query: TypeAlias = Mapping[str, Sequence[str]]
"""A URL's parameters, each with all its values."""


@dataclass(frozen=True, slots=True)
class Download:
    filename: str
    content_type: str
    body: bytes


@dataclass(frozen=True, slots=True)
class ContentRoute:
    """A GET of what the server offers, given what the operator has added."""

    path: str
    answer: Callable[[tuple[Deck, ...]], Struct]


@dataclass(frozen=True, slots=True)
class RoomRoute:
    """A GET about the room `{code}`, given its code and its state of this game, shelved or not.

    Anyone with the code may ask, so the answer must hold no secret.
    """

    path: str
    answer: Callable[[str, Any], Struct | Download]


@dataclass(frozen=True, slots=True)
class UploadRoute:
    """A POST of a file. The answer is worked out in another process, unless it `is_quick`."""

    path: str
    answer: Callable[[bytes, Query], Struct]
    """A function at the top of its module. It gets up to one byte more than `max_bytes`."""
    max_bytes: int
    is_quick: Callable[[bytes], bool]
    too_slow: str
    """The game's error code for an answer that took over `limit` seconds."""


Route: TypeAlias = ContentRoute | RoomRoute | UploadRoute
