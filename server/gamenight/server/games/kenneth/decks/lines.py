"""A file's lines, with their bullets, numbers and heading marks set apart from what they say."""

import re
from dataclasses import dataclass, replace

from gamenight.schemas.decks import MAX_LOCATIONS, MAX_ROLES, DeckError
from gamenight.schemas.errors import Refusal

# The fullest deck with every role on a line of its own, and a heading over each location.
_MAX_LINES = MAX_LOCATIONS * (MAX_ROLES + 2)

_EMPTY = re.compile(r'(?:[\s,;|\u200b]|""(?!"))*+')
_DECORATION = re.compile(r"[-=_*~—|:+\s]{3,}+|\s*+```\w*+\s*+")
_UNDERLINE = re.compile(r"={3,}+\s*+")
_HEADING = re.compile(r"(#{1,6}) ++")
_CHECKBOX = r"\[[ xX✓]?\]\s*+"
# Word's bullets arrive as private-use characters, or as the letter o before a tab.
_SYMBOL = r"[•◦▪▫●○■□◆◇‣⁃∙·・►▸▶➢➤→☐☑☒✓✔✅⬜\uf0a7\uf0b7\uf0d8\uf0fc]\ufe0f?\s*+|o\t"
_BULLET = re.compile(rf"(?:[-*+–—>](?:\s++|$)|{_SYMBOL})(?:{_CHECKBOX})?|{_CHECKBOX}")
# These could also begin a name, as in "1. FC Köln", so they count only in company.
_LIKELY_MARKER = re.compile(
    rf"(?:(?:\(?[0-9]{{1,3}}|\(?[a-z])[.)]\s++|[0-9]{{1,3}}[)）．、]\s*+)(?:{_CHECKBOX})?"
    r"|[-–](?=[^\W\d])|\*(?=[^\W\d][^*]*+$)"
)
# And these, as in "10 Downing Street", only when they count 1, 2, 3 down the list.
_BARE_NUMBER = re.compile(r"#?([0-9]{1,3})(?: *+[-–:.](?: ++|(?=\D))| ++)(?=[^\s,;])")


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    indent: str
    text: str
    marker: str = ""
    heading: int = 0
    """The level of a Markdown heading, from 1, or 0 for any other line."""
    after_gap: bool = False


def lines_of(text: str) -> list[Line]:
    """The lines that say something."""
    lines: list[Line] = []
    for number, raw in enumerate(text.splitlines(), start=1):
        if _EMPTY.fullmatch(raw):
            continue
        adjoins = not lines or lines[-1].number == number - 1
        if not _DECORATION.fullmatch(raw):
            lines.append(_line(number, raw, after_gap=not adjoins))
        elif lines and adjoins and _UNDERLINE.fullmatch(raw):
            lines[-1] = replace(lines[-1], heading=1)
        if len(lines) > _MAX_LINES:
            raise Refusal(DeckError.TOO_MANY, limit=MAX_LOCATIONS)
    return [line for line in _without_numbers(lines) if line.text]


def _line(number: int, raw: str, *, after_gap: bool) -> Line:
    text = raw.lstrip()
    indent = raw[: len(raw) - len(text)]
    if heading := _HEADING.match(text):
        return Line(number, indent, text[heading.end() :], "", len(heading[1]), after_gap)
    marker = bullet[0] if (bullet := _BULLET.match(text)) else ""
    return Line(number, indent, text[len(marker) :], marker, 0, after_gap)


def _without_numbers(lines: list[Line]) -> list[Line]:
    unmarked = [line for line in lines if not line.marker]
    found = _matches(_LIKELY_MARKER, unmarked)
    if len(found) + len(lines) - len(unmarked) < 2 or not found:
        found = _matches(_BARE_NUMBER, unmarked)
        counts_up = all(int(match[1]) == n for n, match in enumerate(found.values(), start=1))
        if not counts_up or len(found) < max(3, len(unmarked) / 2):
            return lines
    return [
        replace(line, marker=match[0], text=line.text[match.end() :])
        if (match := found.get(line.number))
        else line
        for line in lines
    ]


def _matches(pattern: re.Pattern[str], lines: list[Line]) -> dict[int, re.Match[str]]:
    return {line.number: match for line in lines if (match := pattern.match(line.text))}
