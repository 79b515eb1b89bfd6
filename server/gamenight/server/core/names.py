"""Names in a room: no two may be such that people would take one for the other."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

from gamenight.schemas.base import PlayerId
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.room import MAX_NAME, Player
from gamenight.schemas.spelling import loose_key
from gamenight.schemas.text import clean_text, text_key
from gamenight.server.core.room import Room


def free_name(room: Room, typed: str, *, own: PlayerId | None = None) -> str:
    """The name tidied, unless a player other than `own` has it or one that looks like it."""
    name = clean_text(typed, MAX_NAME)
    if is_taken(room, name, own=own):
        raise Refusal(ErrorCode.NAME_TAKEN, name=name)
    return name


def new_name(room: Room, player: PlayerId, typed: str) -> str:
    """A free name that also keeps the player's row of totals apart from those who have left."""
    name = free_name(room, typed, own=player)
    is_own = text_key(name) == text_key(room.seats[player].name)
    if not is_own and _resembles(name, (room.veterans[other].name for other in room.departed)):
        raise Refusal(ErrorCode.NAME_TAKEN, name=name)
    return name


def is_taken(room: Room, name: str, *, own: PlayerId | None = None) -> bool:
    """The labels of hidden players stay taken after they have left."""
    in_use = (*_seated_names(room), *room.hidden.items())
    return _resembles(name, (other for player, other in in_use if player != own))


def seated_as(room: Room, name: str) -> Player | None:
    """The person who has this very name. One that merely looks alike says nothing of who it is."""
    key = text_key(name)
    seats = (room.seats[player] for player, other in _seated_names(room) if text_key(other) == key)
    return next((seat for seat in seats if not seat.bot), None)


def spelled_like(room: Room, name: str) -> Player | None:
    """A person whom the room lists under this name, accents, spaces and punctuation aside."""
    key = loose_key(name)
    people = (p for p in (*room.seats.values(), *room.veterans.values()) if not p.bot)
    return next((person for person in people if loose_key(person.name) == key), None)


def _seated_names(room: Room) -> Iterator[tuple[PlayerId, str]]:
    yield from ((seat.id, seat.name) for seat in room.seats.values())
    yield from (
        (player, name) for player, name in room.hidden_names.items() if player in room.seats
    )


def _resembles(name: str, others: Iterable[str]) -> bool:
    looks = _looks(name)
    return any(looks & _looks(other) for other in others)


def _looks(name: str) -> set[str]:
    """The name's key, and its keys with Latin letters for those that look like them.

    Case matters to that: the Cyrillic capital Ve looks like a B, but the small one not like a b.
    """
    key = text_key(name)
    if name.isascii():
        return {key}
    spellings = (unicodedata.normalize("NFKD", spelling) for spelling in (name, key))
    return {key, *(text_key("".join(map(_as_latin, spelling))) for spelling in spellings)}


@lru_cache(maxsize=4096)
def _as_latin(letter: str) -> str:
    if letter.isascii():
        return letter
    # Unicode's table of confusables takes a tenth of a second to load, and few rooms need it.
    from confusable_homoglyphs.confusables import confusables_data

    twins: list[str] = [twin["c"] for twin in confusables_data.get(letter, ())]
    latin = next((twin for twin in twins if twin.isascii() and twin.isalnum()), letter)
    # The table files the capital I under the small l, which would keep it apart from a small i.
    return "I" if latin == "l" and letter.isupper() else latin
