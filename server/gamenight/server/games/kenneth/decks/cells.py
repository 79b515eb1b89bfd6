"""Splitting text at separators, except where quotation marks or brackets hold it together.

The standard `csv` module will not do here: it drops the quotation marks from `"Joe" the cook`
without a word, or refuses a space after a closing one.
"""

import re
from collections.abc import Iterator

from gamenight.schemas.decks import DeckError
from gamenight.schemas.errors import Refusal

QUOTED = r'"(?:[^"]|"")*+"'
CURLY_QUOTED = r"[“„”][^“„”\n]*+[”“]"
BRACKETED = r"\([^()\n]*+\)"
THOUSANDS = r"(?<=\d),(?=\d{3}\b)"

_ROLE = re.compile(
    rf"\s*+(?:{QUOTED}|{CURLY_QUOTED})?(?:{BRACKETED}|{THOUSANDS}|[^,;\t\n，；、])*+"
)
_HELD_TOGETHER = re.compile(rf"(?<!\w){QUOTED}|{CURLY_QUOTED}|{BRACKETED}|{THOUSANDS}")


def masked(text: str) -> str:
    """The text, as long as before, with only those separators left that could separate."""
    return _HELD_TOGETHER.sub(lambda match: "x" * len(match[0]), text)


def table_rows(texts: dict[int, str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """The rows in these numbered lines. They are joined first, since a cell may span several."""
    text = "".join(texts.get(n, "") + "\n" for n in range(1, max(texts, default=0) + 1))
    ends = re.escape(delimiter) + r"\n"
    space = rf"[^\S{ends}]*+"
    cells: list[str] = []
    start = line = 1
    for match in re.finditer(rf"(?:{space}(=?{QUOTED}){space}|([^{ends}]*+))([{ends}])", text):
        quoted, bare, end = match.groups()
        if bare and bare.lstrip().startswith('"') and bare.count('"') % 2:
            raise Refusal(DeckError.OPEN_QUOTE, line=line)
        cells.append((unwrapped(quoted) if quoted else bare).strip())
        line += match[0].count("\n")
        if end == "\n":
            if any(cells):
                yield start, cells
            cells, start = [], line


def split_roles(text: str) -> list[str]:
    """The roles in a list such as `Cook, "Smith, Jr.", Guest (late, again)`."""
    return [unwrapped(part) for part in _ROLE.findall(text) if part.strip()]


def unwrapped(text: str) -> str:
    """A name without the quotation marks that keep it in one piece."""
    if re.fullmatch(rf"=?{QUOTED}", text := text.strip()):
        return text.removeprefix("=")[1:-1].replace('""', '"')
    return text[1:-1] if re.fullmatch(CURLY_QUOTED, text) and re.search("[,;:]", text) else text
