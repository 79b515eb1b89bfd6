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
    """Why a deck is refused, or what to know about one that was read.

    Any of them may carry the details `line` and `file`. Clients put those before the sentence,
    with the catalogue's `deck.at-line` and `deck.in-file`.
    """

    # Limits
    TOO_BIG = "deck.too-big"
    TOO_FEW = "deck.too-few"
    TOO_MANY = "deck.too-many"
    TOO_MANY_ROLES = "deck.too-many-roles"
    NAME_EMPTY = "deck.name-empty"
    NAME_TOO_LONG = "deck.name-too-long"
    NAME_UNSAFE = "deck.name-unsafe"
    DUPLICATE = "deck.duplicate"
    # Files
    UNREADABLE = "deck.unreadable"
    NOT_TEXT = "deck.not-text"
    BAD_ENCODING = "deck.bad-encoding"
    BAD_JSON = "deck.bad-json"
    JSON_SHAPE = "deck.json-shape"
    OPEN_QUOTE = "deck.open-quote"
    NO_LOCATION = "deck.no-location"
    AMBIGUOUS = "deck.ambiguous"
    TOO_DEEP = "deck.too-deep"
    BAD_YAML = "deck.bad-yaml"
    TOO_MANY_ALIASES = "deck.too-many-aliases"
    PROGRAM_CODE = "deck.program-code"
    BIG_WORKBOOK = "deck.big-workbook"
    TOO_SLOW = "deck.too-slow"
    NO_SUCH_READING = "deck.no-such-reading"
    # Warnings
    SKIPPED = "deck.skipped"
    SKIPPED_COLUMN = "deck.skipped-column"
    REPEATED_ROLE = "deck.repeated-role"
    REPEATED_LOCATION = "deck.repeated-location"
    MAYBE_TITLE = "deck.maybe-title"
    KEPT_WHOLE = "deck.kept-whole"
    SPLIT = "deck.split"
    ROLES_BELOW = "deck.roles-below"
    READ_AS_GROUPS = "deck.read-as-groups"
    READ_AS_LINES = "deck.read-as-lines"
    READ_AS_ROWS = "deck.read-as-rows"
    READ_AS_COLUMNS = "deck.read-as-columns"
    ASSUMED_ENCODING = "deck.assumed-encoding"
    SKIPPED_SHEET = "deck.skipped-sheet"
    MORE_WARNINGS = "deck.more-warnings"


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
    reading: str = ""
    """The name of the reading shown, where there was a choice."""
    others: tuple[str, ...] = ()
    """The names of the other fair readings. `POST /api/decks/check?reading=NAME` gives one, and
    the catalogue's `deck.reading.NAME` labels the button for it."""
