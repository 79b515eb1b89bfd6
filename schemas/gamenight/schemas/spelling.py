"""Finding a name that was typed without its accents."""

import re
import unicodedata

from gamenight.schemas.text import text_key

_ACCENTS = re.compile("[\u0300-\u036f]")
"""Those of Latin, Greek and Cyrillic letters. Other scripts' marks are a part of the spelling."""
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "æ": "ae", "œ": "oe", "þ": "th"}
    | {"\N{LATIN SMALL LETTER DOTLESS I}": "i"}
)
"""Letters that Unicode does not take apart."""


def unaccented_key(text: str) -> str:
    """The `text_key`, as a keyboard with no accents would spell it."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", text_key(text)))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)
