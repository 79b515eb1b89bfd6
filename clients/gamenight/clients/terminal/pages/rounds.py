"""The list of finished rounds."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content
from textual.geometry import Size

from gamenight.clients.terminal.app import Terminal
from gamenight.clients.terminal.drawing import STRONG, Block, heading, row, text
from gamenight.clients.terminal.keys import Key, key
from gamenight.clients.terminal.page import Page
from gamenight.clients.terminal.pages.language import open_languages
from gamenight.clients.terminal.pages.menu import Choices, Item
from gamenight.clients.terminal.pages.playback import Playback, title_of
from gamenight.schemas.replay import Replay


class Rounds(Page):
    def __init__(self, app: Terminal, rounds: Sequence[Replay]) -> None:
        super().__init__(app)
        self._rounds = rounds
        self._choices = Choices(self._items, lambda item: item.chosen())
        self._choices.cursor.place = len(rounds) - 1

    def draw(self, size: Size) -> Block:
        title = heading(text(self.words("room.replays"), STRONG), size.width)
        rounds = self._choices.draw(Size(size.width, size.height - 1))
        return [title, *(rounds or [text(self.words("replay.none"))])]

    def keys(self) -> list[Key]:
        language = key("l", self.words("room.language"), partial(open_languages, self.app))
        choices = self._choices.keys(self.words, self.words("terminal.play"))
        return [*choices, language, self.way_out()]

    def _items(self) -> list[Item]:
        return [Item(self._label(each), partial(self.play, each)) for each in self._rounds]

    def _label(self, replay: Replay) -> Content:
        words = self.app.words.in_replay(replay)
        result = next(filter(None, map(words.notice, reversed(replay.frames[-1].notices))), "")
        return row(text(title_of(replay, words), STRONG), text(result), gap=2)

    def play(self, replay: Replay) -> None:
        self.app.open(Playback(self.app, replay))


def open_replays(app: Terminal, rounds: Sequence[Replay], number: int | None) -> None:
    """The list, and on top of it the round with that number."""
    page = Rounds(app, rounds)
    app.open(page)
    if chosen := next((replay for replay in rounds if replay.number == number), None):
        page.play(chosen)
