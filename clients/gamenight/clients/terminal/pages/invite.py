"""The invitation."""

from functools import lru_cache, partial
from itertools import zip_longest

import segno
from textual.geometry import Size

from gamenight.clients.invitation import Invitation, fetch_invitation
from gamenight.clients.links import is_for_this_machine_only
from gamenight.clients.terminal.drawing import (
    ACCENT,
    BLANK,
    GOOD,
    QUIET,
    STRONG,
    Block,
    centred,
    middle,
    paragraph,
    text,
    width_of,
    wrap,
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
    """The link with its QR code, and on the other side the ways in from a terminal."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.app)
        self._invitation = Invitation(visit.link)
        self._shows_commands = False

        async def fetch() -> None:
            self._invitation = await fetch_invitation(visit.api, visit.link, visit.view.room.code)

        self.app.attempt(fetch)

    def draw(self, size: Size) -> Block:
        block = self._commands(size.width) if self._shows_commands else self._link_and_code(size)
        return middle(block, size.height)

    def keys(self) -> list[Key]:
        words, (link, ssh, _) = self.words, self._invitation
        keys = [key("c", words("terminal.copy"), partial(self._copy, link))]
        if ssh:
            keys.append(key("s", words("client.ssh.copy-command"), partial(self._copy, ssh)))
        other_side = words("room.invite" if self._shows_commands else "ssh.terminal")
        return [*keys, key("tab", other_side, self._turn), self.way_out()]

    def _link_and_code(self, size: Size) -> Block:
        link, ssh, _ = self._invitation
        ways = (text(way, ACCENT) for way in (link, ssh) if way)
        top = [line for way in ways for line in paragraph(way, size.width)]
        code = draw_qr(link)
        if is_for_this_machine_only(link):
            code = paragraph(text(self.words("network.local-link"), QUIET), size.width)
        elif len(code) + len(top) > size.height or width_of(code) > size.width:
            code = paragraph(text(self.words("terminal.no-room-for-qr"), QUIET), size.width)
        gap = [BLANK] if len(top) + len(code) < size.height else []
        return [*top, *gap, *centred(code, size.width)]

    def _commands(self, width: int) -> Block:
        lines = []
        for label, commands in self._invitation.sections(self.words):
            lines += [BLANK, text(label, STRONG if commands else QUIET)]
            lines += [text(command, ACCENT) for command in commands]
        return [part for line in lines[1:] for part in wrap(line, width) or [BLANK]]

    def _turn(self) -> None:
        self._shows_commands = not self._shows_commands

    def _copy(self, copied: str) -> None:
        self.app.copy_to_clipboard(copied)
        self.app.say(self.words("terminal.copied"), GOOD)
