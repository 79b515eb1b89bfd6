"""All of the talk to read back, with a line to type in for those who can chat."""

from textual.geometry import Size

from gamenight.clients.terminal.drawing import ACCENT, QUIET, Block, text, wrap
from gamenight.clients.terminal.field import slot
from gamenight.clients.terminal.keys import Key, key
from gamenight.clients.terminal.pages.dialogs import Reader
from gamenight.clients.terminal.talk import draw_talk
from gamenight.clients.terminal.visit import Visit
from gamenight.schemas.errors import Refusal
from gamenight.schemas.room import Say


class Chat(Reader):
    """A room has one for the whole visit, so a half-typed line waits while the player moves."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.app, "", self._talk, from_end=True)
        self._visit = visit
        self._typed = ""

    @property
    def label(self) -> str:
        return self._visit.words("room.chat" if self._visit.offers(Say) else "terminal.talk")

    @property
    def draft(self) -> str | None:
        # If chat is turned off mid-sentence, the field stays, so that the rest is not lost.
        return self._typed if self._typed or self._visit.offers(Say) else None

    @draft.setter
    def draft(self, typed: str | None) -> None:
        self._typed = typed or ""

    def open(self) -> None:
        self.title = self.label
        self.to_end()
        self.app.open(self)

    def content(self, size: Size) -> Block:
        if self.draft is None:
            return super().content(size)
        height = max(size.height - 1, 1)
        talk = super().content(Size(size.width, height))[:height]
        return [*talk, text("› ", ACCENT) + slot(size.width - 2)]

    def keys(self) -> list[Key]:
        send = [] if self.draft is None else [key("enter", self.words("terminal.send"), self._send)]
        return [*send, *super().keys()]

    def _talk(self, width: int) -> Block:
        view, words = self._visit.view, self._visit.words
        lines = draw_talk(view.talk, words, width)
        if view.room.chat_off or not lines:
            remark = words("error.chat-off" if view.room.chat_off else "client.no-talk")
            lines += wrap(text(remark, QUIET), width)
        return lines

    def _send(self) -> None:
        line, self._typed = self._typed.strip(), ""
        if line:
            self.to_end()
            self.app.attempt(lambda: self._say(line))

    async def _say(self, line: str) -> None:
        try:
            await self._visit.send(Say(line))
        except Refusal:
            self._typed = f"{line} {self._typed}" if self._typed else line
            raise
