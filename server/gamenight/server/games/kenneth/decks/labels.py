"""The words that people put above a deck rather than in it, in the languages of the catalogue."""

import re
import unicodedata

_PLACES = "locations|places|venues|platser|platserna|ställen|orte|schauplätze|lugares|ubicaciones"
_PLACE = (
    "location|place|venue|where|plats|platsnamn|ställe|ort|ortsname|standort|schauplatz|"
    "lugar|ubicación|ubicacion|localización|sitio"
)
_NAME = "name|namn|nombre"
_ROLE = (
    "roles?|jobs?|characters?|occupations?|people|persons?|who|roll|roller|yrken?|personer|"
    "rollen?|berufe?|personen|rol|papel|papeles|personajes?"
)
_OURS = "my|our|mina?|våra?|meine?|unsere?|mis?|nuestr[oa]s?|kenneth|spyfall"
_DECK = "deck|list|kortlek|lek|lista|liste|mazo|baraja"
_OCCASION = "spyfall|game ?night|spelkväll|spieleabend|noche de juegos"

_LOCATION_LABEL = re.compile(rf"(?:{_PLACE}|{_PLACES})(?: (?:{_NAME}))?")
_NAME_LABEL = re.compile(rf"(?:{_NAME})(?: (?:of|del) (?:{_PLACE}))?")
_ROLE_LABEL = re.compile(rf"(?:\w+ )?(?:{_ROLE})(?: (?:{_NAME}|[a-z]|optional|comma separated))?")
_TITLE = re.compile(
    rf"(?:(?:{_OURS}|{_OCCASION}) (?:\w+ ){{0,2}})?(?:{_PLACES})(?: (?:for|för|für|para|de) .*)?"
    rf"|(?:{_OURS}|{_OCCASION}) (?:\w+ )?(?:{_DECK})|{_OCCASION}"
)
_TITLE_WORD = re.compile(rf"\b(?:{_PLACES}|{_OCCASION})\b")
_DECK_WORD = re.compile(rf"\b(?:{_DECK}|kenneth(?! s\b))\b")
_WORD = re.compile(r"[^\W\d_]+")
_LONGEST_LABEL = 80


def names_location(text: str) -> bool:
    return bool(_LOCATION_LABEL.fullmatch(_words(text))) and not _has_number(text)


def names_name(text: str) -> bool:
    """Whether it labels the location's name, if only by the word "name"."""
    return names_location(text) or bool(_NAME_LABEL.fullmatch(_words(text)))


def names_roles(text: str) -> bool:
    return bool(_ROLE_LABEL.fullmatch(_words(text)))


def names_only_roles(text: str) -> bool:
    """Stricter: "Role 2" does, and "Lead role" does not."""
    return names_roles(text) and " " not in _words(text)


def is_title(text: str) -> bool:
    """Whether it could hardly be anything but a title, as "Our places"."""
    return bool(_TITLE.fullmatch(_words(text))) or names_location(text)


def hints_at_title(text: str) -> bool:
    return bool(_TITLE_WORD.search(_words(text)))


def mentions_deck(text: str) -> bool:
    """A fainter hint, which "Observation deck" gives too."""
    return bool(_DECK_WORD.search(_words(text)))


def _has_number(text: str) -> bool:
    """A dull name such as "Place 1" is still a name."""
    return any(character.isdigit() for character in text[:_LONGEST_LABEL])


def _words(text: str) -> str:
    start = unicodedata.normalize("NFKC", text.strip()[:_LONGEST_LABEL])
    return " ".join(_WORD.findall(start.lower()))
