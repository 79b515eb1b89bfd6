"""Telling a table from a list by what separates the names on its lines.

Programs write `a,b` and people write `a, b`. So a tab, a semicolon or a comma with no space
after it is firm evidence of a table, and a comma with a space may just be part of a name.
"""

import re
from collections import Counter
from collections.abc import Sequence

from gamenight.schemas.decks import MAX_LOCATIONS, DeckError
from gamenight.schemas.errors import Refusal
from gamenight.server.games.kenneth.decks.cells import BRACKETED, CURLY_QUOTED, QUOTED, THOUSANDS
from gamenight.server.games.kenneth.decks.limits import excerpt
from gamenight.server.games.kenneth.decks.lines import Line

DELIMITERS = "\t;,|，；"
COLON = re.compile(r"：|(?<!\d):(?!//)|:(?!\d|//)")
"""A colon that can end a location's name, which those in "12:30" and "http://" cannot."""
DASH = re.compile(r"(?<=\s)(?:[-–—=]|->|→)(?=\s)")

_HELD_TOGETHER = re.compile(rf"(?<!\w){QUOTED}|{CURLY_QUOTED}|{BRACKETED}|{THOUSANDS}")
_FIRM = re.compile(r"[\t;；]|[,|，](?! )")


def masked(text: str) -> str:
    """The text, as long as before, with only those separators left that could separate."""
    return _HELD_TOGETHER.sub(lambda match: "x" * len(match[0]), text)


def table_delimiter(lines: Sequence[Line]) -> str | None:
    """What separates the cells of a table with no header, or None if the lines are a list."""
    texts = {line: _evidence(line) for line in lines[:MAX_LOCATIONS]}
    if sum(text.startswith("|") for text in texts.values()) > len(texts) / 2:
        return "|"
    delimiter = _commonest_delimiter(list(texts.values()))
    if delimiter is None or uses_dashes(lines):
        return None
    listed = {line: text for line, text in texts.items() if _opens_with_colon(text)}
    entries = {*listed, *(line for line, text in texts.items() if listed and _dashes_roles(text))}
    rows = [line for line, text in texts.items() if delimiter in text and line not in entries]
    firm = [line for line in rows if delimiter in _FIRM.findall(texts[line])]
    long_row = any(texts[line].count(delimiter) > 1 for line in rows)
    if not firm and 2 * len(rows) + long_row <= len(texts):
        return None
    if len(entries) > len(rows):
        # Mostly a list, where a line such as "Bank,Teller" may be a name or a stray row.
        if strays := [line for line in firm if _is_stray_row(texts[line])]:
            raise _ambiguous(strays[0], delimiter)
        return None
    # Mostly a table, which may have a colon in a name, but not one that a list of roles follows.
    for line, text in listed.items():
        if _lists_roles(text, delimiter if firm else None):
            raise _ambiguous(line, delimiter)
    return delimiter


def uses_dashes(lines: Sequence[Line]) -> bool:
    """Whether the list is written `Location - role, role`."""
    texts = [masked(line.text) for line in lines[:MAX_LOCATIONS]]
    splits = [parts for text in texts if len(parts := DASH.split(text, maxsplit=1)) == 2]
    tails = [tail for name, tail in splits if not COLON.search(name) and "," not in name]
    return (
        len(tails) >= len(texts) / 2
        and any(", " in tail for tail in tails)
        and not any(COLON.search(tail) or "\t" in tail for tail in tails)
    )


def _evidence(line: Line) -> str:
    return masked(line.text).rstrip().replace("\N{NO-BREAK SPACE}", " ")


def _commonest_delimiter(texts: Sequence[str]) -> str | None:
    reach = {mark: sum(mark in text for text in texts) for mark in DELIMITERS}
    widespread = [mark for mark, count in reach.items() if count > max(reach.values()) / 2]
    firsts = Counter("\t" if "\t" in text else _first_firm(text) for text in texts)
    return max(widespread, key=lambda mark: (firsts[mark], reach[mark]), default=None)


def _first_firm(text: str) -> str | None:
    match = _FIRM.search(text)
    return match[0] if match else None


def _opens_with_colon(text: str) -> bool:
    colon = COLON.search(text)
    return colon is not None and not _FIRM.search(text, 0, colon.start())


def _dashes_roles(text: str) -> bool:
    dash = DASH.search(text)
    return dash is not None and ", " in text[dash.end() :] and not _FIRM.search(text)


def _is_stray_row(text: str) -> bool:
    return not COLON.search(text) and bool(_FIRM.search(text.rstrip(DELIMITERS)))


def _lists_roles(text: str, firm_delimiter: str | None) -> bool:
    """Whether names follow the colon in some other way than the table's cells would."""
    tail = COLON.split(text, maxsplit=1)[1]
    is_row = firm_delimiter in _FIRM.findall(tail) and "; " not in tail
    return not is_row and any(mark in tail for mark in DELIMITERS)


def _ambiguous(line: Line, delimiter: str) -> Refusal:
    shown = "⇥" if delimiter == "\t" else delimiter
    return Refusal(DeckError.AMBIGUOUS, line=line.number, text=excerpt(line.text), mark=shown)
