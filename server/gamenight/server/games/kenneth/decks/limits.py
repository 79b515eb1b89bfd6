"""What every deck must satisfy, whether it comes from a file or from a client's editor."""

from collections import Counter
from collections.abc import Sequence

from gamenight.schemas.decks import (
    MAX_DECK_BYTES,
    MAX_DECK_NAME,
    MAX_LOCATIONS,
    MAX_ROLES,
    MIN_LOCATIONS,
    DeckError,
    Location,
)
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.text import clean_text, printable, text_key

_EXCERPT_LENGTH = 30


def checked(locations: Sequence[Location]) -> tuple[Location, ...]:
    """The deck with tidy names and no repeated roles, or a refusal that names the broken limit."""
    check_count(len(locations))
    check_size(sum(_size(location) for location in locations))
    deck: dict[str, Location] = {}
    for location in locations:
        tidy, _ = tidied(location)
        if deck.setdefault(text_key(tidy.name), tidy) is not tidy:
            raise Refusal(DeckError.DUPLICATE, name=tidy.name)
    return tuple(deck.values())


def check_size(size: int) -> None:
    if size > MAX_DECK_BYTES:
        raise Refusal(DeckError.TOO_BIG, limit=MAX_DECK_BYTES // 1024)


def check_count(count: int) -> None:
    if count < MIN_LOCATIONS:
        raise Refusal(DeckError.TOO_FEW, limit=MIN_LOCATIONS, count=count)
    if count > MAX_LOCATIONS:
        raise Refusal(DeckError.TOO_MANY, limit=MAX_LOCATIONS)


def tidied(location: Location) -> tuple[Location, list[str]]:
    """One location within the limits, and the repeated roles that were dropped from it."""
    name = clean_name(location.name)
    roles: dict[str, str] = {}
    repeats: dict[str, None] = {}
    for text, times in Counter(location.roles).items():
        role = clean_name(text)
        key = text_key(role)
        if times > 1 or key in roles:
            repeats[roles.get(key, role)] = None
        roles.setdefault(key, role)
        if len(roles) > MAX_ROLES:
            raise Refusal(DeckError.TOO_MANY_ROLES, name=name, limit=MAX_ROLES)
    return Location(name, tuple(roles.values()), location.builtin), list(repeats)


def excerpt(text: str) -> str:
    """Enough of a text to find it by, safe to show in an error."""
    start = printable(" ".join(text.split())[: _EXCERPT_LENGTH + 1])
    return start if len(start) <= _EXCERPT_LENGTH else start[:_EXCERPT_LENGTH] + "…"


def clean_name(text: str) -> str:
    try:
        return clean_text(text, MAX_DECK_NAME)
    except Refusal as refusal:
        if refusal.code == ErrorCode.TEXT_EMPTY:
            raise Refusal(DeckError.NAME_EMPTY) from None
        if refusal.code == ErrorCode.TEXT_UNSAFE:
            raise Refusal(DeckError.NAME_UNSAFE, name=excerpt(text)) from None
        raise Refusal(DeckError.NAME_TOO_LONG, name=excerpt(text), limit=MAX_DECK_NAME) from None


def _size(location: Location) -> int:
    names = (location.name, *location.roles)
    return sum(len(name.encode(errors="replace")) for name in names)
