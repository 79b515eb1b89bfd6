"""The decks and questions that come with the game, from the text files in `content/`."""

from importlib.resources import files

from gamenight.schemas.decks import Deck, Location


def _lines(file: str) -> tuple[str, ...]:
    return tuple((files(__package__) / "content" / file).read_text("utf-8").splitlines())


def _deck(name: str, file: str) -> Deck:
    rows = (line.split(": ") for line in _lines(file))
    locations = (Location(place, tuple(roles.split(", ")), builtin=True) for place, roles in rows)
    return Deck(name, tuple(locations), builtin=True)


# Clients translate each name by its English text, so a name means the same wherever it appears.
STANDARD_DECK = _deck("Everyday", "everyday.txt")
BUILTIN_DECKS = (STANDARD_DECK, _deck("Far-fetched", "far-fetched.txt"))
BUILTIN_LOCATIONS = tuple(location for deck in BUILTIN_DECKS for location in deck.locations)
QUESTIONS = _lines("questions.txt")
