"""The table's talk, drawn whole or as the latest lines that fit."""

from collections.abc import Callable, Sequence

from textual.content import Content
from textual.geometry import Size

from gamenight.clients.terminal.drawing import (
    ACCENT,
    BLANK,
    GOOD,
    QUIET,
    STRONG,
    Block,
    clickable,
    row,
    spread,
    text,
    with_height,
    wrap,
)
from gamenight.clients.words import Words
from gamenight.schemas.talk import TalkLine

TALK_KEY = "w"

_MOST_ROWS = 2


def draw_talk(talk: Sequence[TalkLine], words: Words, width: int) -> Block:
    return [part for line in talk for part in wrap(_spoken(line, words), width)]


def draw_latest(talk: Sequence[TalkLine], words: Words, size: Size) -> Block:
    """Where not all of it fits, the first line says so, and names the key that shows the rest."""
    if size.height < 1:
        return []
    latest = talk[-size.height - 1 :]
    if len(whole := draw_talk(latest, words, size.width)) <= size.height:
        return whole
    more = row(text("↑", QUIET), text(TALK_KEY, ACCENT), text(words("terminal.talk.more"), QUIET))
    block: Block = []
    for line in reversed(latest):
        wrapped = draw_talk([line], words, size.width - more.cell_length - 1)
        if len(wrapped) + len(block) > size.height:
            # The start of a long line says who is speaking, which its end would not.
            block = block or [*wrapped[: size.height - 1], wrapped[size.height - 1] + "…"]
            break
        block = wrapped + block
    return [spread(block[0], clickable(more, TALK_KEY), size.width), *block[1:]]


def with_latest(
    page: Callable[[Size], Block], talk: Sequence[TalkLine], words: Words, size: Size, players: int
) -> Block:
    """The page with the latest talk under it: none until someone speaks, and less in a crowd."""
    rows = min(max(size.height - players - 1, 1), _MOST_ROWS)
    latest = draw_latest(talk, words, Size(size.width, rows))
    rest = Size(size.width, size.height - len(latest))
    return with_height(page(rest), rest.height) + latest


def _spoken(line: TalkLine, words: Words) -> Content:
    to = text(f" → {words.name(line.to)}") if line.kind == "question" and line.to else BLANK
    style = {"question": ACCENT, "answer": GOOD}.get(line.kind, STRONG)
    return row((text(line.name) + to + ":").stylize(style), text(line.text))
