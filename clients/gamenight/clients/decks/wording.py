"""What both clients say of a draft."""

from collections.abc import Sequence

from gamenight.clients.decks.draft import Draft
from gamenight.clients.decks.files import KeptDeck
from gamenight.clients.decks.writing import roles_line
from gamenight.clients.games.kenneth import name_of, roles_of
from gamenight.clients.words import Words
from gamenight.schemas.decks import Location

_NAMES_SHOWN = 3


def tell_addition(draft: Draft, words: Words) -> list[str]:
    """What became of each location in the latest addition."""
    fates: dict[str, list[Location]] = {"added": [], "merged": [], "known": [], "left-out": []}
    for row in draft.rows:
        if row.latest:
            is_left_out = row.latest == "known" and not row.kept
            fates["left-out" if is_left_out else row.latest].append(row.location)
    return [
        words(f"editor.{fate}", count=len(locations), names=_first_names(locations, words))
        for fate, locations in fates.items()
        if locations
    ]


def cast_of(location: Location, words: Words) -> str:
    """Its roles as they would be typed, or that it has none."""
    return roles_line(roles_of(location, words)) or words("deck.no-roles")


def title_of(deck: KeptDeck, words: Words) -> str:
    """A deck has no name, so it goes by its first locations, and by the host's own if it can."""
    return _first_names(sorted(deck.locations, key=lambda place: place.builtin), words)


def about(deck: KeptDeck, words: Words) -> str:
    size = words("kenneth.deck-size", count=len(deck.locations))
    when = words("editor.unfinished") if deck.unfinished_in else words.date(deck.at)
    return f"{size} · {when}"


def _first_names(locations: Sequence[Location], words: Words) -> str:
    names = ", ".join(name_of(location, words) for location in locations[:_NAMES_SHOWN])
    return f"{names}, …" if len(locations) > _NAMES_SHOWN else names
