"""A finished round, played back frame by frame."""

import time
from functools import partial

from textual.content import Content
from textual.geometry import Size

from gamenight.clients.talk import talk_until
from gamenight.clients.terminal.drawing import (
    ACCENT,
    BLANK,
    QUIET,
    STRONG,
    Block,
    clickable,
    row,
    text,
    with_height,
)
from gamenight.clients.terminal.games import Scene, view_of
from gamenight.clients.terminal.keys import Key, key, steps
from gamenight.clients.terminal.letters import Letter
from gamenight.clients.terminal.page import Banner, Stage
from gamenight.clients.terminal.pages.dialogs import Reader
from gamenight.clients.terminal.pages.finished import FinishedRound
from gamenight.clients.terminal.pages.menu import LETTERS, Item, Menu
from gamenight.clients.terminal.talk import draw_talk
from gamenight.schemas.base import Hand, PlayerId
from gamenight.schemas.replay import Replay

FRAME_SECONDS = 1.2


class Playback(FinishedRound):
    """`viewer` is whose eyes the round is seen through. With none, everything is revealed."""

    def __init__(self, app: Stage, replay: Replay) -> None:
        super().__init__(app, replay)
        self._last = len(replay.frames) - 1
        self._game = view_of(replay.game, app)
        self._viewer: PlayerId | None = None
        self._has_secrets = any(frame.hands for frame in replay.frames)
        self._has_review = self._game.review(replay, None) is not None
        self._at = 0
        self._next_frame_due: float | None = None
        self._play_or_pause()

    def banner(self) -> Banner:
        seen = text(self._viewpoint(self._viewer)) if self._has_secrets else BLANK
        return Banner(super().banner().left, row(seen, self._game.clock(self._scene()), gap=2))

    def status(self) -> Content:
        frame = self._replay.frames[self._at]
        notices = [notice for notice in frame.notices if not self._game.shows(notice)]
        return text(" ".join(filter(None, map(self.words.notice, notices))))

    def draw(self, size: Size) -> Block:
        table = Size(size.width, size.height - 1)
        drawn = self._game.draw_with_talk(self._scene(), table)
        return [*with_height(drawn, table.height), self._timeline(size.width)]

    def keys(self) -> list[Key]:
        words, at, last = self.words, self._at, self._last
        playing = words("terminal.play" if self._next_frame_due is None else "terminal.pause")
        tenths = {str(tenth): round(last * tenth / 9) for tenth in range(10)}
        review = [key("e", words("terminal.review"), self._review)] if self._has_review else []
        viewpoint = key("v", words("terminal.viewpoint"), self._choose_viewer)
        return [
            key("space", playing, self._play_or_pause),
            Key(steps(self._jump, {"right": at + 1, "left": at - 1}), words("terminal.step"), "←→"),
            Key(
                steps(self._jump, tenths | {"home": 0, "end": last}), words("terminal.jump"), "0–9"
            ),
            Key(steps(self._jump, {f"#{frame}": frame for frame in range(last + 1)})),
            *([viewpoint] if self._has_secrets else []),
            *review,
            *self._game.replay_keys(self._scene()),
            *self._talk_keys(),
            self.way_out(),
            self.quit_key(),
        ]

    def tick(self) -> None:
        if self._next_frame_due is not None and time.monotonic() >= self._next_frame_due:
            self._jump(self._at + 1)
            if self._at < self._last:
                self._play_or_pause()
            self.app.redraw()

    def _talk_keys(self) -> list[Key]:
        """The round's talk is read whole, wherever the playback has got to."""
        talk, title = (
            self._replay.talk or self._game.talk(self._scene()),
            self.words("terminal.talk"),
        )
        reader = Reader(self.app, title, partial(draw_talk, talk, self.words))
        return [key(Letter.TALK, title, partial(self.app.open, reader))] if talk else []

    def _play_or_pause(self) -> None:
        if self._next_frame_due is not None:
            self._next_frame_due = None
            return
        self._at = 0 if self._at == self._last else self._at
        self._next_frame_due = time.monotonic() + FRAME_SECONDS

    def _jump(self, frame: int) -> None:
        self._at = min(max(frame, 0), self._last)
        self._next_frame_due = None

    def _timeline(self, width: int) -> Content:
        total = str(self._last + 1)
        sign = "‖" if self._next_frame_due is None else "▸"
        count = text(f"{sign} {self._at + 1:>{len(total)}}/{total} ", STRONG)
        cells = width - count.cell_length
        frames = [round(cell * self._last / (cells - 1)) for cell in range(cells)]
        past, future = text("━", ACCENT), text("─", QUIET)
        track = (clickable(past if at <= self._at else future, f"#{at}") for at in frames)
        return row(count, *track, gap=0)

    def _choose_viewer(self) -> None:
        viewers = [None, *(player.id for player in self._replay.players)]
        items = [Item(text(self._viewpoint(each)), partial(self._see_as, each)) for each in viewers]
        self.app.open(Menu(self.app, self.words("terminal.viewpoint"), lambda: items, LETTERS))

    def _see_as(self, viewer: PlayerId | None) -> None:
        self._viewer = viewer

    def _viewpoint(self, viewer: PlayerId | None) -> str:
        return self.words("replay.as-player" if viewer else "replay.revealed", player=viewer)

    def _review(self) -> None:
        if page := self._game.review(self._replay, self._viewer):
            self.app.open(page)

    def _scene(self) -> Scene:
        replay, viewer = self._replay, self._viewer
        hands: dict[PlayerId, Hand] = {}
        for frame in replay.frames[: self._at + 1]:
            hands |= frame.hands
        frame = replay.frames[self._at]
        return Scene(
            self.words,
            replay.players,
            replay.setup,
            frame.table,
            frame.at,
            you=viewer,
            hand=hands.get(viewer) if viewer else None,
            revealed={} if viewer else hands,
            talk=talk_until(replay, self._at),
        )
