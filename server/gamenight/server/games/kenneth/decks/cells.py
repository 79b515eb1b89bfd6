"""Splitting text at separators, except where quotation marks or brackets hold it together.

The standard `csv` module will not do here: it drops the quotation marks from `"Joe" the cook`
without a word, or refuses a space after a closing one.
"""

import re
from collections.abc import Iterator
from functools import cache

from gamenight.schemas.decks import DeckError
from gamenight.schemas.errors import Refusal

QUOTED = r'"(?:[^"]|"")*+"'
CURLY_QUOTED = r"[“„”][^“„”\n]*+[”“]"
BRACKETED = r"\([^()\n]*+\)"
THOUSANDS = r"(?<=\d),(?=\d{3}\b)"

_ROLE = re.compile(
    rf"\s*+(?:{QUOTED}|{CURLY_QUOTED})?(?:{BRACKETED}|{THOUSANDS}|[^,;\t\n，；、])*+"
)
_WHOLLY_QUOTED = re.compile(rf"=?{QUOTED}")
_WHOLLY_CURLY = re.compile(CURLY_QUOTED)


def table_rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """The rows of a table, each with the line that it starts on."""
    cells: list[str] = []
    start = line = 1
    for match in _cell_pattern(delimiter).finditer(text + "\n"):
        quoted, bare, end = match.groups()
        if bare and bare.lstrip().startswith('"') and bare.count('"') % 2:
            raise Refusal(DeckError.OPEN_QUOTE, line=line)
        cells.append((_unquoted(quoted) if quoted else bare).strip())
        line += match[0].count("\n")
        if end == "\n":
            if any(cells):
                yield start, cells
            cells, start = [], line


def split_roles(text: str) -> list[str]:
    """The roles in a list such as `Cook, "Smith, Jr.", Guest (late, again)`."""
    parts = (part.strip() for part in _ROLE.findall(text))
    return [unwrapped(part) for part in parts if part]


def unwrapped(text: str) -> str:
    """A name without the quotation marks that keep it in one piece."""
    text = text.strip()
    if _WHOLLY_QUOTED.fullmatch(text):
        return _unquoted(text)
    if _WHOLLY_CURLY.fullmatch(text) and any(mark in text for mark in ",;:"):
        return text[1:-1]
    return text


def _unquoted(text: str) -> str:
    return text.removeprefix("=")[1:-1].replace('""', '"')


@cache
def _cell_pattern(delimiter: str) -> re.Pattern[str]:
    end = re.escape(delimiter) + r"\n"
    space = rf"[^\S{end}]*+"
    return re.compile(rf"(?:{space}(=?{QUOTED}){space}|([^{end}]*+))([{end}])")
