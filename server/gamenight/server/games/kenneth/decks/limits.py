"""What every deck must satisfy, whether it comes from a file or from a client's editor."""

from collections.abc import Sequence

from gamenight.schemas import decks
from gamenight.schemas.decks import MAX_DECK_NAME, MAX_ROLES, DeckError, Location
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.text import clean_text, printable, text_key
from gamenight.server.core.game import Work, finish


class CheckedDeck(tuple[Location, ...]):
    """A deck that is known to be within the limits. Nothing off the wire has this type."""


def checked(locations: Sequence[Location]) -> tuple[Location, ...]:
    """The deck with tidy names and no repeated roles, or a refusal that names the broken limit."""
    return tuple(locations if isinstance(locations, CheckedDeck) else finish(checking(locations)))


def checking(locations: Sequence[Location]) -> Work[CheckedDeck]:
    check_count(len(locations))
    names = "".join(place.name + "".join(place.roles) for place in locations)
    check_size(len(names.encode(errors="replace")))
    deck: dict[str, Location] = {}
    for tidy, _ in map(tidied, locations):
        if (key := text_key(tidy.name)) in deck:
            raise Refusal(DeckError.DUPLICATE, name=tidy.name)
        deck[key] = tidy
        yield
    return CheckedDeck(deck.values())


def check_size(size: int) -> None:
    if size > decks.MAX_DECK_BYTES:
        raise Refusal(DeckError.TOO_BIG, limit=decks.MAX_DECK_BYTES // 1024)


def check_count(count: int, *, is_part: bool = False) -> None:
    if count < (1 if is_part else decks.MIN_LOCATIONS):
        raise Refusal(DeckError.TOO_FEW, limit=decks.MIN_LOCATIONS, count=count)
    if count > decks.MAX_LOCATIONS:
        raise Refusal(DeckError.TOO_MANY, limit=decks.MAX_LOCATIONS)


def tidied(location: Location) -> tuple[Location, list[str]]:
    """One location within the limits, and the repeated roles that were dropped from it."""
    name, repeats = clean_name(location.name), []
    roles: dict[str, str] = {}
    for role in map(clean_name, location.roles):
        if (key := text_key(role)) in roles:
            repeats.append(roles[key])
        elif len(roles) == MAX_ROLES:
            raise Refusal(DeckError.TOO_MANY_ROLES, name=name, limit=MAX_ROLES)
        roles.setdefault(key, role)
    return Location(name, tuple(roles.values()), location.builtin), [*dict.fromkeys(repeats)]


def excerpt(text: str, length: int = 30) -> str:
    """Enough of a text to find it by, safe to show in an error."""
    start = printable(" ".join(text.split())[: length + 1])
    return start if len(start) <= length else start[:length] + "…"


def clean_name(text: str) -> str:
    try:
        return clean_text(text, MAX_DECK_NAME)
    except Refusal as refusal:
        if refusal.code == ErrorCode.TEXT_EMPTY:
            raise Refusal(DeckError.NAME_EMPTY) from None
        if refusal.code == ErrorCode.TEXT_UNSAFE:
            raise Refusal(DeckError.NAME_UNSAFE, name=excerpt(text)) from None
        raise Refusal(DeckError.NAME_TOO_LONG, name=excerpt(text), limit=MAX_DECK_NAME) from None
