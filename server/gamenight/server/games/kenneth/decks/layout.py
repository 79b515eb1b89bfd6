"""Telling a table from a list by what separates the names on its lines.

Programs write `a,b` and people write `a, b`. So a tab, a semicolon or a comma with no space
after it is firm evidence of a table, and a comma with a space may just be part of a name.
"""

import re
from collections import Counter
from itertools import pairwise

from gamenight.schemas.decks import DeckError
from gamenight.schemas.errors import Refusal
from gamenight.server.games.kenneth.decks import cells, labels, limits
from gamenight.server.games.kenneth.decks.draft import Draft
from gamenight.server.games.kenneth.decks.lines import Line

DELIMITERS = "\t;,|，；"
COLON = re.compile(r"：|(?<!\d):(?!//)|:(?!\d|//)")
"""A colon that can end a location's name, which those in "12:30" and "http://" cannot."""
DASH = re.compile(r"(?<=\s)(?:[-–—=]|->|→)(?=\s)")

_BLOCK_READINGS = ("roles-below", "groups", "lines")
_FAINT_MARKS = (DASH, *map(re.compile, ("[–—]", "-(?![a-zß-ÿ])", "-", "/")))
_FIRM = re.compile(r"[\t;；]|[,|，](?![ \xa0])")
_SEPARATOR = re.compile(f"[{DELIMITERS}]|{COLON.pattern}")


def faint_mark(lines: list[Line], draft: Draft) -> re.Pattern[str] | None:
    """A mark that names may hold, as "Drive-in" does, can end the name if most lines have it."""
    for mark in _FAINT_MARKS:
        cuts = {line: mark.split(line.bare) for line in lines if mark.search(line.bare)}
        cuts = {line: parts for line, parts in cuts.items() if not _SEPARATOR.search(parts[0])}
        tails = ["".join(parts[1:]) for parts in cuts.values()]
        if len(cuts) < len(lines) / 2 or any(COLON.search(t) or "\t" in t for t in tails):
            continue
        if mark is DASH and any(", " in tail for tail in tails):
            return mark
        if len(cuts) > len(lines) / 2 and len({parts[0] for parts in cuts.values()}) > 1:
            # A lone hyphen or slash is more often inside a name than after it.
            chained = max(map(len, cuts.values())) > 2 and "," not in "".join(tails)
            likely = (chained or mark in _FAINT_MARKS[:2]) and not any(map(_FIRM.search, tails))
            first, (name, *_) = next(iter(cuts.items()))
            if draft.choose("split" if likely else "whole", "split", "whole") == "whole":
                draft.warn(DeckError.KEPT_WHOLE, first.number, text=first.text)
                return None
            draft.warn(DeckError.SPLIT, first.number, name=first.text[: len(name)])
            return mark
    return None


def in_blocks(lines: list[Line], draft: Draft) -> bool:
    """Whether to read blocks of plain names under their first lines, then marked as headings."""
    paired = [", " in line.bare for line in lines] == [False, True] * (len(lines) // 2)
    starts = [n for n, line in enumerate(lines) if (n % 2 == 0 if paired else line.after_gap)]
    blocks = [lines[a:b] for a, b in pairwise(sorted({0, *starts, len(lines)}))]
    full = [(head, body) for head, *body in blocks if body and _is_block(head, body)]
    if len(full) < max(2, sum(len(block) > 1 for block in blocks[1:])):
        return False
    below = [name for _, body in full for line in body for name in cells.split_roles(line.text)]
    loose = labels.placeness(below) > labels.CLEARLY or 2 * len(full) <= len(blocks)
    if draft.choose("lines" if loose else "roles-below", *_BLOCK_READINGS) == "lines":
        draft.warn(DeckError.READ_AS_LINES, full[0][0].number, name=full[0][0].text)
        return False
    for head in [block[0] for block in blocks if len(block) == 1] + [head for head, _ in full]:
        head.heading = head.heading or 6
    return True


def _is_block(head: Line, body: list[Line]) -> bool:
    texts = [line.bare for line in (head, *body)]
    if len(body) == 1 and "," in texts[1]:
        texts = [texts[0].rstrip(":"), texts[1].replace(",", "")]
    plain = not any(line.marker or line.heading or line.indent != head.indent for line in body)
    return plain and not any(map(_SEPARATOR.search, texts))


def table_delimiter(lines: list[Line]) -> str | None:
    """What separates the cells of a table with no header, or None if the lines are a list."""
    texts = [line.bare for line in lines]
    if sum(text.startswith("|") for text in texts) > len(texts) / 2:
        return "|"
    reach = {mark: sum(mark in text for text in texts) for mark in DELIMITERS}
    widespread = [mark for mark, count in reach.items() if count > max(reach.values()) / 2]
    firsts = Counter("\t" if "\t" in text else "".join(_FIRM.findall(text)[:1]) for text in texts)
    if not (delimiter := max(widespread, key=lambda m: (firsts[m], reach[m]), default=None)):
        return None
    listed = [line for line in lines if COLON.search(_FIRM.split(line.bare)[0])]
    dashed = [line for line in lines if ", " in "".join(DASH.split(line.bare)[1:])]
    entries = {*listed, *(line for line in dashed if listed and not _FIRM.search(line.bare))}
    rows = [line for line in lines if delimiter in line.bare and line not in entries]
    firm = [line for line in rows if delimiter in _FIRM.findall(line.bare)]
    if not firm and 2 * len(rows) + any(r.bare.count(delimiter) > 1 for r in rows) <= len(lines):
        return None
    is_list = len(entries) > len(rows)
    if is_list:  # A line such as "Bank,Teller" may be a name or a stray row.
        strays = [r for r in firm if _FIRM.search(r.bare.rstrip(DELIMITERS)) and ":" not in r.bare]
    else:  # A table may have a colon in a name, but not one that a list of roles follows.
        strays = [line for line in listed if _lists_roles(line.bare, delimiter if firm else None)]
    if strays:
        text, mark = limits.excerpt(strays[0].text), delimiter.replace("\t", "⇥")
        raise Refusal(DeckError.AMBIGUOUS, line=strays[0].number, text=text, mark=mark)
    return None if is_list else delimiter


def _lists_roles(text: str, firm_delimiter: str | None) -> bool:
    tail = COLON.split(text, maxsplit=1)[1]
    is_row = firm_delimiter in _FIRM.findall(tail) and "; " not in tail
    return not is_row and any(mark in tail for mark in DELIMITERS)
