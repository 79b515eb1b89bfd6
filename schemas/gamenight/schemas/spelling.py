"""Finding a name that was typed on another keyboard, or in haste."""

import unicodedata

import regex

from gamenight.schemas.text import text_key

_ACCENTS = regex.compile("[\u0300-\u036f]")
"""Those of Latin, Greek and Cyrillic letters. Other scripts' marks are a part of the spelling."""
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "æ": "ae", "œ": "oe", "þ": "th"}
    | {"\N{LATIN SMALL LETTER DOTLESS I}": "i"}
    | dict.fromkeys("‘’ʼ", "'")
    | dict.fromkeys("‐–—", "-")
)
"""Letters that Unicode does not take apart, and punctuation that phones make curly or long."""
_SEPARATORS = regex.compile(r"[\p{P}\s`]")


def unaccented_key(text: str) -> str:
    """The `text_key`, as a keyboard with no accents would spell it."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", text_key(text)))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN)


def loose_key(text: str) -> str:
    """The `unaccented_key` with no spaces or punctuation, unless that is all there is."""
    key = unaccented_key(text)
    return _SEPARATORS.sub("", key) or key
