"""Players' text stays text: what the server accepts, and what a client dares to print."""

import unicodedata

import regex

from gamenight.schemas.errors import ErrorCode, Refusal

# Controls, the marks that reorder a line, line breaks and halves of surrogate pairs.
_UNSAFE = regex.compile(r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]")
# Joiners, variation selectors and tags are invisible too, but emoji and some scripts need them.
_NEEDLESS = regex.compile(r"[\u00ad\u061c\u200b\u200e\u200f\u2060-\u2064\u206a-\u206f\ufeff]")
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}]")
_INK = regex.compile(r"[^\p{M}\s]")
_CHARACTER = regex.compile(r"\X")
# The blank Braille cell and the Hangul fillers look like spaces, though Unicode says they are not.
_SPACES = regex.compile(r"[\s\u2800\u3164\uffa0]+")

# The longest emoji has ten code points. More than this is a tower of accents.
_MAX_CODE_POINTS_PER_CHARACTER = 12


def clean_text(text: str, limit: int) -> str:
    """One tidy line of 1 to `limit` visible characters, or a refusal that says what is wrong."""
    if _is_plain(text) and 0 < len(tidy := " ".join(text.split())) <= limit:
        return tidy
    text = _SPACES.sub(" ", _NEEDLESS.sub("", text)).strip()
    if len(text) > limit * _MAX_CODE_POINTS_PER_CHARACTER:
        raise Refusal(ErrorCode.TEXT_TOO_LONG, limit=limit)
    text = unicodedata.normalize("NFC", text)
    characters = _CHARACTER.findall(text)
    if _UNSAFE.search(text) or any(len(c) > _MAX_CODE_POINTS_PER_CHARACTER for c in characters):
        raise Refusal(ErrorCode.TEXT_UNSAFE)
    if not _INK.search(_INVISIBLE.sub("", text)):
        raise Refusal(ErrorCode.TEXT_EMPTY)
    if len(characters) > limit:
        raise Refusal(ErrorCode.TEXT_TOO_LONG, limit=limit)
    return text


def text_key(text: str) -> str:
    """What two names share when people would take one for the other."""
    if _is_plain(text):
        return " ".join(text.lower().split())
    # Invisible characters go first: one between a letter and its accent would keep them apart.
    visible = _INVISIBLE.sub("", _SPACES.sub(" ", text))
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", visible).casefold())
    return " ".join(folded.split())


def printable(text: str) -> str:
    """Text from anywhere, with whatever could steer a terminal or reorder a line replaced."""
    return _UNSAFE.sub("\N{REPLACEMENT CHARACTER}", text)


def _is_plain(text: str) -> bool:
    """Most text is, and a deck holds up to 20,000 names to check."""
    return text.isascii() and text.isprintable()
