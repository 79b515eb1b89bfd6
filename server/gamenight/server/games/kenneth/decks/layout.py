"""Telling a table from a list by what separates the names on its lines.

Programs write `a,b` and people write `a, b`. So a tab, a semicolon or a comma with no space
after it is firm evidence of a table, and a comma with a space may just be part of a name.
"""

import re
from collections import Counter
from itertools import pairwise

from gamenight.schemas.decks import DeckError
from gamenight.server.games.kenneth.decks import cells, labels
from gamenight.server.games.kenneth.decks.draft import Draft
from gamenight.server.games.kenneth.decks.lines import Line

DELIMITERS = "\t;,|，；"
COLON = re.compile(r"：|(?<!\d):(?!//)|:(?!\d|//)")
"""A colon that can end a location's name, which those in "12:30" and "http://" cannot."""
DASH = re.compile(r"(?<=\s)(?:[-–—=]|->|→)(?=\s)")

_BLOCK_READINGS = ("roles-below", "lines", "groups")
_RARE_MARK = re.compile(r"(?<=\w)(?:=|- | {2,}+)(?=\w)")
_FAINT_MARKS = (DASH, _RARE_MARK, *map(re.compile, ("[–—]", "-(?![a-zß-ÿ])", "-", "/")))
_FIRM = re.compile(r"^\||[\t;；]|[,|，](?![ \xa0])")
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
            is_row = mark is not _RARE_MARK and any(map(_FIRM.search, tails))
            likely = (chained or mark in _FAINT_MARKS[:3]) and not is_row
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
    starts = [n for n, line in enumerate(lines) if n == 0 or paired or line.after_gap]
    sizes = [end - start for start, end in pairwise([*starts, len(lines)])]
    # Where every other block is one line, those lines head the blocks that follow them.
    if paired or (len(sizes) > 3 and max(sizes[-2::-2]) == 1 < max(sizes)):
        starts = sorted({*starts[:1], *starts[-2::-2]})
    blocks = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
    full = [(head, body) for head, *body in blocks if body and _is_block(head, body)]
    if len(full) < max(2, sum(len(block) > 1 for block in blocks[1:])):
        return False
    below = [name for _, body in full for line in body for name in cells.split_roles(line.text)]
    loose = labels.placeness(below) > labels.CLEARLY or 2 * len(full) <= len(blocks)
    if draft.choose("lines" if loose else "roles-below", *_BLOCK_READINGS) == "lines":
        draft.warn(DeckError.READ_AS_LINES, full[0][0].number, name=full[0][0].text)
        return False
    for head, *_ in blocks:
        head.heading = head.heading or 6
    for head in (head for head, _ in full if COLON.search(head.bare.rstrip(":"))):
        head.text += ":"  # The name runs to the last colon.
    return True


def _is_block(head: Line, body: list[Line]) -> bool:
    plain = not any(line.marker or line.heading or line.indent != head.indent for line in body)
    texts = [line.bare.replace(", " if body[1:] else ",", "") for line in body]
    texts.append(head.bare if head.bare.endswith(":") and body[1:] else head.bare.replace(":", ""))
    return plain and not any(map(_SEPARATOR.search, texts))


def table_delimiter(lines: list[Line]) -> str | None:
    """What separates the cells of a table with no header, or None if the lines are a list."""
    if not (delimiter := _usual_delimiter([line.bare for line in lines])):
        return None
    # An entry of a list is "Bank: Teller", or among such lines, "Zoo - Vet, Keeper".
    listed = [line for line in lines if COLON.search(_FIRM.split(line.bare)[0])]
    dashed = [line for line in lines if ", " in "".join(DASH.split(line.bare)[1:])]
    entries = {*listed, *(line for line in dashed if listed and not _FIRM.search(line.bare))}
    rows = [line for line in lines if delimiter in line.bare and line not in entries]
    firm = [line for line in rows if delimiter in _FIRM.findall(line.bare)]
    if not firm and 2 * len(rows) + any(r.bare.count(delimiter) > 1 for r in rows) <= len(lines):
        return None
    if is_list := len(entries) > len(rows):  # "Bank,Teller" may be a name or a stray row.
        strays = [r for r in firm if _FIRM.search(r.bare.rstrip(DELIMITERS)) and ":" not in r.bare]
    else:
        strays = [line for line in listed if _lists_roles(line, delimiter if firm else None)]
    if strays:
        raise strays[0].refusal(DeckError.AMBIGUOUS, mark=delimiter.replace("\t", "⇥"))
    return None if is_list else delimiter


def _usual_delimiter(texts: list[str]) -> str | None:
    """Of the marks that many lines have, the one that is most often a line's first firm mark."""
    reach = {mark: sum(mark in text for text in texts) for mark in DELIMITERS}
    widespread = [mark for mark, count in reach.items() if count > max(reach.values()) / 2]
    firsts = Counter("\t" if "\t" in text else "".join(_FIRM.findall(text)[:1]) for text in texts)
    return max(widespread, key=lambda mark: (firsts[mark], reach[mark]), default=None)


def _lists_roles(line: Line, firm_delimiter: str | None) -> bool:
    """Whether roles follow its colon. If cells do, as in "Act 2: Cave,Bat", it is in a name."""
    tail = COLON.split(line.bare, maxsplit=1)[1]
    has_cells = firm_delimiter in _FIRM.findall(tail) and "; " not in tail
    return any(mark in tail for mark in DELIMITERS) and not has_cells
