"""The table's talk, drawn whole or as the latest lines that fit."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from textual.geometry import Size

from gamenight.clients.terminal.drawing import (
    ACCENT,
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
from gamenight.clients.terminal.letters import Letter
from gamenight.clients.words import Words
from gamenight.schemas.talk import MOST_LINES, TalkLine

_MOST_ROWS = 2


def draw_talk(talk: Sequence[TalkLine], words: Words, width: int) -> Block:
    addressed = ((line, words.name(line.to) if line.to else "") for line in talk)
    return [part for line, to in addressed for part in _drawn(line, to, width)]


def draw_latest(talk: Sequence[TalkLine], words: Words, size: Size) -> Block:
    """Where not all of it fits, the first line says so, and names the key that shows the rest."""
    if size.height < 1:
        return []
    latest = talk[-size.height - 1 :]
    if len(whole := draw_talk(latest, words, size.width)) <= size.height:
        return whole
    label = words("terminal.talk.more")
    more = row(text(" [↑", QUIET), text(Letter.TALK, ACCENT), text(f"{label}]", QUIET))
    block: Block = []
    for line in reversed(latest):
        wrapped = draw_talk([line], words, size.width - more.cell_length - 1)
        if len(wrapped) > (room := size.height - len(block)):
            # The start of a long line says who is speaking, which its end would not.
            wrapped = [*wrapped[: room - 1], wrapped[room - 1] + "…"] if room else []
        block = wrapped + block
    return [spread(block[0], clickable(more, Letter.TALK), size.width), *block[1:]]


def with_latest(
    page: Callable[[Size], Block],
    talk: Sequence[TalkLine],
    words: Words,
    size: Size,
    players: int,
    spare: int = 0,
) -> Block:
    """The page with the latest talk under it: none until someone speaks, and less in a crowd.

    It gets more where the page has rows to `spare`.
    """
    rows = min(max(size.height - players - 1, 1), max(_MOST_ROWS, spare))
    latest = draw_latest(talk, words, Size(size.width, rows))
    rest = Size(size.width, size.height - len(latest))
    return with_height(page(rest), rest.height) + latest


@lru_cache(maxsize=2 * MOST_LINES)
def _drawn(line: TalkLine, to: str, width: int) -> Block:
    """Remembered, since all of the talk is drawn again for each letter typed under it."""
    speaker = f"{line.name} → {to}:" if line.kind == "question" else f"{line.name}:"
    style = {"question": ACCENT, "answer": GOOD}.get(line.kind, STRONG)
    return wrap(row(text(speaker, style), text(line.text)), width)
