"""The invite link and its QR code."""

from functools import lru_cache
from itertools import zip_longest

import segno
from textual.geometry import Size

from gamenight.clients.terminal.drawing import (
    ACCENT,
    GOOD,
    QUIET,
    Block,
    centred,
    middle,
    paragraph,
    text,
    width_of,
)
from gamenight.clients.terminal.keys import Key, key
from gamenight.clients.terminal.page import Page
from gamenight.clients.terminal.visit import Visit

# By whether the upper and the lower module are dark. Ink is light, as on most terminals.
_HALVES = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}


@lru_cache(maxsize=1)
def draw_qr(link: str) -> Block:
    modules = list(segno.make_qr(link, error="l").matrix_iter(border=2))
    return [
        text(
            "".join(_HALVES[pair] for pair in zip_longest(upper, lower, fillvalue=1)),
            "#ffffff on #000000",
        )
        for upper, lower in zip_longest(modules[::2], modules[1::2], fillvalue=())
    ]


class Invite(Page):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.app)
        self._link = visit.link

    def draw(self, size: Size) -> Block:
        link = paragraph(text(self._link, ACCENT), size.width)
        code = draw_qr(self._link)
        if len(code) + len(link) > size.height or width_of(code) > size.width:
            code = paragraph(text(self.words("terminal.no-room-for-qr"), QUIET), size.width)
        return middle([*link, *centred(code, size.width)], size.height)

    def keys(self) -> list[Key]:
        return [key("c", self.words("terminal.copy"), self._copy), self.way_out()]

    def _copy(self) -> None:
        self.app.copy_to_clipboard(self._link)
        self.app.say(self.words("terminal.copied"), GOOD)
