"""What words say of a deck: which are labels and titles, and which sound like places or people."""

import re
import unicodedata
from collections.abc import Sequence

from gamenight.server.games.kenneth.decks.builtin import BUILTIN_LOCATIONS

_PLACES = "locations|places|venues|platser|platserna|ställen|orte|schauplätze|lugares|ubicaciones"
_PLACE = (
    "location|place|venue|where|plats|platsnamn|ställe|ort|ortsname|standort|schauplatz|lugar|"
    "ubicaci[oó]n|localización|sitio|lieux?|luogo|locatie|sted|paikka|miejsce|místo|место|локация"
)
_NAME = "name|display|display name|title|titel|label|namn|nombre|nom|nome|naam|navn"
_ROLE = (
    "r[oô]les?|jobs?|characters?|occupations?|people|persons?|who|roll|roller|yrken?|personer|"
    "rollen?|berufe?|personen|rol|papel|papeles|personajes?|papéis|ruol[oi]|roolit?|rola|рол[ьи]"
)
_OURS = "my|our|mina?|våra?|meine?|unsere?|mis?|nuestr[oa]s?|kenneth|spyfall"
_DECK = "deck|list|kortlek|lek|lista|liste|mazo|baraja"
_OCCASION = "spyfall|game ?night|spelkväll|spieleabend|noche de juegos"

LOCATION = re.compile(rf"(?:{_PLACE}|{_PLACES})(?: (?:{_NAME}))?")
PLACES = re.compile(_PLACES)
NAME = re.compile(rf"{LOCATION.pattern}|(?:{_NAME})(?: (?:of|del) (?:{_PLACE}))?")
ROLES = re.compile(rf"(?:\w+ )?(?:{_ROLE})(?: (?:{_NAME}|list|[a-z]|optional|comma separated))?")
ONLY_ROLES = re.compile(_ROLE)  # Stricter: "Role 2" is such a label, and "Lead role" is not.
DETAIL = re.compile(
    r"(?:\w+ )?(?:id|by|version|updated)|(?:exported|created|saved)(?: \w+)?|name|title|titel|date|"
    r"datum|fecha|source|källa|quelle|fuente|authors?|autor|description|notes?|language|tags|"
    r"format|schema|meta|metadata|settings|image|icon"
)
"""What a file says about itself."""
TITLE = re.compile(
    rf"(?:(?:{_OURS}|{_OCCASION}) (?:\w+ ){{0,2}})?(?:{_PLACES})(?: (?:for|för|für|para|de) .*)?"
    rf"|(?:{_OURS}|{_OCCASION}) (?:\w+ )?(?:{_DECK})|{_OCCASION}|{LOCATION.pattern}"
)
TITLE_HINT = re.compile(rf".*\b(?:{_PLACES}|{_OCCASION})\b.*")
TITLE_OR_DECK_HINT = re.compile(rf"{TITLE_HINT.pattern}|.*\b(?:{_DECK}|kenneth(?! s\b))\b.*")
"""A fainter hint, which "Observation deck" gives too."""

CLEARLY = 0.25  # The `placeness` above which names are taken for places.
_WORD = re.compile(r"[A-Z][a-z]+(?=[A-Z])|[a-z]+(?=[A-Z])|[^\W\d_]+")
_NUMBER = re.compile(r"[\d一二三四五六七八九十]+|(?<= )\w$")
_LONGEST_LABEL = 80
_PLACE_WORDS = {place.name.split()[-1].lower() for place in BUILTIN_LOCATIONS}
_PLACE_WORDS |= {"airport", "beach", "casino", "church", "hospital", "hotel", "restaurant", "ship"}
_PLACE_WORDS |= {"center", "diner", "harbor", "theater", "theatre", "tower", "train", "university"}
_ROLE_WORDS = {role.split()[-1].lower() for place in BUILTIN_LOCATIONS for role in place.roles}


def says(label: re.Pattern[str], text: str) -> bool:
    """Whether the text is such a label. A dull name such as "Place 1" is still a name."""
    start = unicodedata.normalize("NFKC", text.strip()[:_LONGEST_LABEL])
    words = " ".join(_WORD.findall(start)).lower()
    is_dull = _NUMBER.search(start) and LOCATION.fullmatch(words)
    return bool(label.fullmatch(words)) and not is_dull


def naming(keys: Sequence[str]) -> str:
    """Which of these labels is likeliest to be over the names, if any is."""
    return next((key for label in (LOCATION, NAME) for key in keys if says(label, key)), "")


def are_numbered(names: Sequence[str]) -> bool:
    """Whether they are one word with different numbers, as "Rôle 1" and "Rôle 2", in any tongue."""
    return len(set(names)) > 1 and len({_NUMBER.sub("0", name) for name in names}) == 1


def placeness(names: Sequence[str]) -> float:
    """From 1, if all sound like places, to -1, if all sound like people. It knows only English."""
    words = ["".join(name.lower().split()[-1:]) for name in names]
    others = [word for word in words if word not in _PLACE_WORDS]
    people = [w for w in others if w in _ROLE_WORDS or w.endswith(("er", "or", "ist", "ian"))]
    return (len(words) - len(others) - len(people)) / max(len(words), 1)
