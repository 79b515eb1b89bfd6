"""What every deck must satisfy, whether it comes from a file or from a client's editor."""

from collections.abc import Sequence

from gamenight.schemas import decks
from gamenight.schemas.decks import MAX_DECK_NAME, DeckError, Location
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.text import clean_text, printable, text_key

_EXCERPT_LENGTH = 30


def checked(locations: Sequence[Location]) -> tuple[Location, ...]:
    """The deck with tidy names and no repeated roles, or a refusal that names the broken limit."""
    check_count(len(locations))
    names = "".join(name for place in locations for name in (place.name, *place.roles))
    check_size(len(names.encode(errors="replace")))
    deck: dict[str, Location] = {}
    for location in locations:
        tidy, _ = tidied(location)
        if deck.setdefault(text_key(tidy.name), tidy) is not tidy:
            raise Refusal(DeckError.DUPLICATE, name=tidy.name)
    return tuple(deck.values())


def check_size(size: int) -> None:
    if size > decks.MAX_DECK_BYTES:
        raise Refusal(DeckError.TOO_BIG, limit=decks.MAX_DECK_BYTES // 1024)


def check_count(count: int) -> None:
    if count < decks.MIN_LOCATIONS:
        raise Refusal(DeckError.TOO_FEW, limit=decks.MIN_LOCATIONS, count=count)
    if count > decks.MAX_LOCATIONS:
        raise Refusal(DeckError.TOO_MANY, limit=decks.MAX_LOCATIONS)


def tidied(location: Location) -> tuple[Location, list[str]]:
    """One location within the limits, and the repeated roles that were dropped from it."""
    name = clean_name(location.name)
    roles: dict[str, str] = {}
    repeats: dict[str, None] = {}
    for role in map(clean_name, location.roles):
        if (key := text_key(role)) in roles:
            repeats[roles[key]] = None
        elif len(roles) == decks.MAX_ROLES:
            raise Refusal(DeckError.TOO_MANY_ROLES, name=name, limit=decks.MAX_ROLES)
        roles.setdefault(key, role)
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
