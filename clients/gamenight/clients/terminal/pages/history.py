"""A room's history, on three tabs: its standings, its evenings, and its wins over time."""

from typing import Literal, TypeAlias, get_args

from textual.geometry import Size

from gamenight.clients.evening_words import room_name, verdict
from gamenight.clients.problems import Problem
from gamenight.clients.room_history import RoomHistory
from gamenight.clients.terminal.drawing import (
    CHOSEN,
    QUIET,
    STRONG,
    Block,
    beside,
    clickable,
    middle,
    paragraph,
    row,
    text,
)
from gamenight.clients.terminal.keys import Key, Reaction, key, steps
from gamenight.clients.terminal.page import Banner, Page, Stage
from gamenight.clients.terminal.pages.evening import EveningPage, deciding_keys
from gamenight.clients.terminal.pages.rounds import RoomRounds
from gamenight.clients.terminal.paging import Paged, Rows
from gamenight.clients.terminal.standings import draw_careers, draw_wins
from gamenight.schemas.history import EveningList, Standings

Tab: TypeAlias = Literal["standings", "evenings", "plot"]

_TABS: tuple[Tab, ...] = get_args(Tab)


class History(Page):
    """`join` leads into the room, for a viewer who is not in it."""

    def __init__(
        self, app: Stage, room: RoomHistory, title: str, join: Reaction | None = None
    ) -> None:
        super().__init__(app)
        self._room = room
        self._known_title = title
        self._join = join
        self._standings: Paged[Standings] = Paged(app, room.standings)
        self._evenings: Paged[EveningList] = Paged(app, room.evenings)
        self._legend = Rows()
        self._tab: Tab = "standings"
        self._standings.open()

    def banner(self) -> Banner:
        words = self.words
        name = room_name(self._room.code, self._title, words)
        return Banner(text(f"{name} · {words('evening.history')}", STRONG), super().banner().right)

    def draw(self, size: Size) -> Block:
        tabs = (
            clickable(
                text(f" {self.words(f'history.{tab}')} ", CHOSEN if tab == self._tab else ""), tab
            )
            for tab in _TABS
        )
        return [row(*tabs), *self._body(Size(size.width, size.height - 1))]

    def keys(self) -> list[Key]:
        words, failure = self.words, self._standings.failure
        if failure and failure.code == Problem.ROOM_GONE:
            return [self.way_out()]
        at = _TABS.index(self._tab)
        turns = {"tab": _TABS[(at + 1) % len(_TABS)], "shift+tab": _TABS[at - 1]}
        join = words("evening.open-room", code=self._room.code)
        return [
            *self._tab_keys(),
            Key(steps(self._turn_to, turns), words(f"history.{turns['tab']}")),
            Key(steps(self._turn_to, {tab: tab for tab in _TABS})),
            key(
                "r", words("room.replays"), lambda: self.app.open(RoomRounds(self.app, self._room))
            ),
            *([key("o", join, self._join)] if self._join else []),
            self.way_out(),
        ]

    @property
    def _title(self) -> str:
        return self._standings.shown.title if self._standings.shown else self._known_title

    def _turn_to(self, tab: Tab) -> None:
        self._tab = tab
        if tab == "evenings":
            self._evenings.open()

    def _body(self, size: Size) -> Block:
        words, standings = self.words, self._standings.shown
        if self._tab == "evenings":
            return self._draw_evenings(size)
        if standings is None:
            return self._standings.draw_wait(words, size)
        if not standings.players:
            return self._only("replay.none", size)
        if self._tab == "standings":
            position = self._standings.position(words)
            return draw_careers(standings, self._standings.rows, position, words, size)
        if not standings.plot.lines:
            return self._only("client.no-wins", size)
        return draw_wins(standings.plot, self._legend, words, size)

    def _draw_evenings(self, size: Size) -> Block:
        words, paged = self.words, self._evenings
        if paged.shown is None:
            return paged.draw_wait(words, size)
        if not (evenings := paged.shown.evenings):
            return self._only("replay.none", size)
        lines = beside(
            [text(words.date(each.began), STRONG) for each in evenings],
            [text(words.time_of_day(each.began), QUIET) for each in evenings],
            [text(words("history.round-count", count=each.rounds)) for each in evenings],
            [text(verdict(each, words)) for each in evenings],
        )
        listed = paged.rows.draw([line.rstrip() for line in lines], size - (0, 1))
        return [paged.position(words).right(size.width), *listed]

    def _only(self, sentence: str, size: Size) -> Block:
        return middle(paragraph(text(self.words(sentence)), size.width), size.height)

    def _tab_keys(self) -> list[Key]:
        words, standings = self.words, self._standings
        if self._tab == "evenings":
            return [*self._evening_keys(), *self._evenings.keys(words)]
        if standings.shown is None:
            return standings.keys(words)
        if self._tab == "plot":
            return self._legend.keys(len(standings.shown.plot.lines), words)
        return [*standings.rows.keys(len(standings.shown.players), words), *standings.keys(words)]

    def _evening_keys(self) -> list[Key]:
        words, rows, shown = self.words, self._evenings.rows, self._evenings.shown
        if not (shown and shown.evenings):
            return []

        def open_evening() -> None:
            self.app.open(
                EveningPage(self.app, self._room, self._title, shown.evenings[rows.place])
            )

        return [
            key("enter", words("terminal.open"), open_evening),
            *deciding_keys(self, self._room, shown.evenings[rows.place]),
            *rows.keys(len(shown.evenings), words, open_evening),
        ]
