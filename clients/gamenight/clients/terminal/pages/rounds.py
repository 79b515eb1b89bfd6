"""Lists of finished rounds: those that are at hand, and a room's, which come a page at a time."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content
from textual.geometry import Size

from gamenight.clients.evening_words import round_in_words, title_of
from gamenight.clients.room_history import RoomHistory
from gamenight.clients.terminal.drawing import STRONG, Block, heading, row, text
from gamenight.clients.terminal.keys import Key, key
from gamenight.clients.terminal.page import Page, Stage
from gamenight.clients.terminal.pages.language import open_languages
from gamenight.clients.terminal.pages.menu import Choices, Item
from gamenight.clients.terminal.pages.playback import Playback
from gamenight.clients.terminal.paging import Paged
from gamenight.schemas.evening import Evening
from gamenight.schemas.replay import Replay, RoundList, RoundListing


class Rounds(Page):
    """The rounds that `gamenight replay` has read."""

    def __init__(self, app: Stage, rounds: Sequence[Replay]) -> None:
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


class RoomRounds(Page):
    """All of a room's rounds, or one evening's. The newest comes first."""

    def __init__(self, app: Stage, room: RoomHistory, evening: Evening | None = None) -> None:
        super().__init__(app)
        self._room = room
        self._paged: Paged[RoundList] = Paged(app, lambda page: room.rounds(page, evening))
        self._paged.open()

    def draw(self, size: Size) -> Block:
        words, paged, below = self.words, self._paged, Size(size.width, size.height - 1)
        title = row(text(words("room.replays"), STRONG), paged.position(words), gap=2)
        if paged.shown is None:
            return [heading(title, size.width), *paged.draw_wait(words, below)]
        worded = (round_in_words(each, words) for each in self._rounds())
        lines = [row(text(name, STRONG), text(result), gap=2) for name, result in worded]
        listed = paged.rows.draw(lines, below) or [text(words("replay.none"))]
        return [heading(title, size.width), *listed]

    def keys(self) -> list[Key]:
        words, rounds, rows = self.words, self._rounds(), self._paged.rows

        def play() -> None:
            open_replay(self, self._room, rounds[rows.place].number)

        choose = [key("enter", words("terminal.play"), play)] if rounds else []
        moves = rows.keys(len(rounds), words, play)
        return [*choose, *moves, *self._paged.keys(words), self.way_out()]

    def _rounds(self) -> Sequence[RoundListing]:
        return self._paged.shown.rounds[::-1] if self._paged.shown else ()


def open_replay(asker: Page, room: RoomHistory, number: int) -> None:
    async def fetch() -> None:
        asker.app.open_over(asker, Playback(asker.app, await room.replay(number)))

    asker.app.attempt(fetch)


def open_replays(app: Stage, rounds: Sequence[Replay], number: int | None) -> None:
    """The list, and on top of it the round with that number."""
    page = Rounds(app, rounds)
    app.open(page)
    if chosen := next((replay for replay in rounds if replay.number == number), None):
        page.play(chosen)
