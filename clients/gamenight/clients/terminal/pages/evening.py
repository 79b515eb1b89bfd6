"""One evening from a room's history."""

from functools import partial

from textual.geometry import Size

from gamenight.clients.evening_words import deciding_round
from gamenight.clients.room_history import RoomHistory
from gamenight.clients.terminal.drawing import BLANK, Block
from gamenight.clients.terminal.keys import Key, key
from gamenight.clients.terminal.letters import Letter
from gamenight.clients.terminal.page import Page, Stage
from gamenight.clients.terminal.pages.dialogs import Reader
from gamenight.clients.terminal.pages.rounds import RoomRounds, open_replay
from gamenight.clients.terminal.podium import draw_awards, draw_podium
from gamenight.clients.terminal.tonight import draw_standings
from gamenight.schemas.evening import Evening


class EveningPage(Page):
    def __init__(self, app: Stage, room: RoomHistory, title: str, evening: Evening) -> None:
        super().__init__(app)
        self._room = room
        self._title = title
        self._evening = evening

    def draw(self, size: Size) -> Block:
        return draw_podium(self._evening, self._title, self.words, size)

    def keys(self) -> list[Key]:
        words, evening = self.words, self._evening
        rounds = words("history.round-count", count=evening.rounds)
        return [
            *deciding_keys(self, self._room, evening),
            key("r", rounds, lambda: self.app.open(RoomRounds(self.app, self._room, evening))),
            key(Letter.TOTALS, words("room.totals"), self._open_table),
            self.way_out(),
        ]

    def _open_table(self) -> None:
        """Everyone's place and all of the awards, which the podium may have had no room for."""
        words, standings = self.words, self._evening.standings

        def lines(width: int) -> Block:
            table = draw_standings(standings, None, words, Size(width, len(standings)))
            awards = draw_awards(self._evening.awards, words, width)
            return [*table, BLANK, *awards] if awards else table

        self.app.open(
            Reader(self.app, words("history.evening", number=self._evening.number), lines)
        )


def deciding_keys(page: Page, room: RoomHistory, evening: Evening) -> list[Key]:
    if (number := deciding_round(evening)) is None:
        return []
    return [
        key("d", page.words("history.deciding-round"), partial(open_replay, page, room, number))
    ]
