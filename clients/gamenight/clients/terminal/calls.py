"""What must not be missed. It is pinned above the keys, whichever page is on top."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gamenight.clients.terminal.drawing import URGENT, WARM, Block, fit, flow, text, wrap
from gamenight.clients.terminal.keys import Key, draw_keys
from gamenight.clients.words import Words


class Call(NamedTuple):
    """One that is `for_you` is drawn as a band across the screen. Its keys work on any page."""

    sentence: str
    keys: Sequence[Key] = ()
    for_you: bool = True


def draw_calls(calls: Iterable[Call], words: Words, width: int) -> Block:
    block: Block = []
    for call in calls:
        lines, keys = wrap(text(call.sentence), width), draw_keys(call.keys, words, width)
        if call.for_you:
            block += [*(fit(line, width).stylize(f"{URGENT} reverse") for line in lines), *keys]
        else:
            *first, last = (line.stylize(WARM) for line in lines)
            block += [*first, *flow([last, *keys], width)]
    return block
