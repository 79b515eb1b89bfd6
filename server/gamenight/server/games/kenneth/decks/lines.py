"""A file's lines, with their bullets, numbers and heading marks set apart from what they say."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gamenight.schemas.decks import MAX_LOCATIONS, MAX_ROLES, DeckError
from gamenight.schemas.errors import Refusal
from gamenight.server.games.kenneth.decks import cells, limits

# The fullest deck with every role on a line of its own, and a heading over each location.
_MAX_LINES = MAX_LOCATIONS * (MAX_ROLES + 2)

_EMPTY = re.compile(r'(?:[\s,;|\u200b]|""(?!"))*+|[-=_*~—|:+\s]{3,}+|\s*+```\w*+\s*+')
_CHECKBOX = r"\[[ xX✓]?\]\s*+"
# Word's bullets arrive as private-use characters, or as the letter o before a tab.
_SYMBOL = r"[•◦▪▫●○■□◆◇‣⁃∙·・►▸▶➢➤→☐☑☒✓✔✅⬜\uf0a7\uf0b7\uf0d8\uf0fc]\ufe0f?\s*+|o\t"
_BULLET = rf"(?:[-*+–—>](?:\s++|$)|{_SYMBOL})(?:{_CHECKBOX})?|{_CHECKBOX}"
_PARTS = re.compile(rf"(\s*+)(?:(#{{1,6}}) ++|({_BULLET}))?(.*)")
# These could also begin a name, as in "1. FC Köln", so they count only in company.
_LIKELY_MARKER = re.compile(
    rf"(?:(?:\(?[0-9]{{1,3}}|\(?[a-z])[.)]\s++|[0-9]{{1,3}}[)）．、]\s*+)(?:{_CHECKBOX})?"
    r"|[-–](?=[^\W\d])|\*(?=[^\W\d][^*]*+$)"
)
# And these, as in "10 Downing Street", only when they count 1, 2, 3 down the list.
_BARE_NUMBER = re.compile(r"#?([0-9]{1,3})(?: *+[-–:.](?: ++|(?=\D))| ++)(?=[^\s,;])")


@dataclass(eq=False)
class Line:
    number: int = 0
    indent: str = ""
    text: str = ""
    marker: str = ""
    heading: int = 0  # The level of a Markdown heading, from 1, or 0 for any other line.
    after_gap: bool = False

    @cached_property
    def bare(self) -> str:
        return cells.masked(self.text).rstrip()

    @cached_property
    def tidy(self) -> str:
        return re.sub(r"\*\*([^*]++)\*\*", r"\1", self.text).strip().rstrip(",;")

    @property
    def introduces(self) -> bool:
        return self.tidy.endswith((":", "："))

    def refusal(self, code: DeckError, **details: Any) -> Refusal:
        return Refusal(code, line=self.number, text=limits.excerpt(self.text), **details)


def lines_of(text: str) -> list[Line]:
    """The lines that say something."""
    lines: list[Line] = []
    for number, raw in enumerate(text.splitlines(), start=1):
        adjoins = not lines or lines[-1].number == number - 1
        if lines and adjoins and re.fullmatch(r"={3,}+\s*+", raw):
            lines[-1].heading = 1
        elif not _EMPTY.fullmatch(raw) and (parts := _PARTS.fullmatch(raw)):
            indent, hashes, marker, words = parts.groups("")
            lines.append(Line(number, indent, words, marker, len(hashes), not adjoins))
    if len(lines) > _MAX_LINES:
        raise Refusal(DeckError.TOO_MANY, limit=MAX_LOCATIONS)
    for line, match in _numbers(lines).items():
        line.marker, line.text = match[0], line.text[match.end() :]
    return [line for line in lines if line.text]


def _numbers(lines: list[Line]) -> dict[Line, re.Match[str]]:
    unmarked = [line for line in lines if not line.marker]
    found = {line: match for line in unmarked if (match := _LIKELY_MARKER.match(line.text))}
    if found and len(found) + len(lines) - len(unmarked) > 1:
        return found
    found = {line: match for line in unmarked if (match := _BARE_NUMBER.match(line.text))}
    counts_up = all(int(match[1]) == n for n, match in enumerate(found.values(), start=1))
    return found if counts_up and len(found) >= max(3, len(unmarked) / 2) else {}
