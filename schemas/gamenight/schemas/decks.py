"""Kenneth's decks, as the deck routes and the `kenneth.use-deck` command carry them."""

from enum import StrEnum

from gamenight.schemas.base import Shape
from gamenight.schemas.errors import Error

MAX_DECK_BYTES = 256 * 1024
MIN_LOCATIONS = 2
MAX_LOCATIONS = 500
MAX_ROLES = 40
MAX_DECK_NAME = 60


class DeckError(StrEnum):
    TOO_BIG = "deck.too-big"
    TOO_FEW = "deck.too-few"
    TOO_MANY = "deck.too-many"
    DUPLICATE = "deck.duplicate"


class Location(Shape, frozen=True):
    """A location and its roles. `builtin` tells clients to translate them."""

    name: str
    roles: tuple[str, ...] = ()
    builtin: bool = False


class Deck(Shape, frozen=True):
    """A deck that the server offers. A built-in deck's name is a term to translate."""

    name: str
    locations: tuple[Location, ...]
    builtin: bool = False


class DeckList(Shape, frozen=True):
    decks: tuple[Deck, ...]


class DeckReading(Shape, frozen=True):
    """What was understood from a file, and what the host should know about it."""

    locations: tuple[Location, ...]
    warnings: tuple[Error, ...] = ()
