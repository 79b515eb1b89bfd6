"""A cue-card round, answer by answer: how near Kenneth was, and how suspicious everyone looked."""

from collections.abc import Iterable, Sequence
from math import ceil

from textual.content import Content
from textual.geometry import Size

from gamenight.clients.games.kenneth_review import beliefs, percent, verdicts
from gamenight.clients.terminal.bars import bar
from gamenight.clients.terminal.drawing import (
    ACCENT,
    BAD,
    BLANK,
    CHOSEN,
    GOOD,
    QUIET,
    STRONG,
    URGENT,
    Block,
    beside,
    clickable,
    fit,
    heading,
    row,
    text,
    wrap,
)
from gamenight.clients.terminal.keys import Key, steps
from gamenight.clients.terminal.page import Stage
from gamenight.clients.terminal.pages.finished import FinishedRound
from gamenight.schemas.kenneth import KennethReview, KennethSetup, KennethSummary
from gamenight.schemas.replay import Replay

_MARKS = (text("◆", URGENT), text("!", BAD))
"""For the answer that gave the place away, and the one that gave Kenneth away."""
_LABEL_WIDTH = 18
_FIGURE_WIDTH = 6
_WIDEST_BAR = 5
_TALLEST_PLOT = 6
_ANSWER_LINES = 3
_SCALE_STEPS = 20
"""A plot's top is a multiple of 5%."""


class ReviewPage(FinishedRound):
    """The plots share their columns: one for the start, and one for each answer."""

    def __init__(self, app: Stage, replay: Replay, review: KennethReview) -> None:
        super().__init__(app, replay)
        summary, setup = replay.summary, replay.setup
        assert isinstance(summary, KennethSummary)
        assert isinstance(setup, KennethSetup)
        self._alias = setup.settings.alias
        self._review = review
        self._beliefs = beliefs(review)
        self._kenneth = summary.kenneth
        self._kenneths = summary.kenneths
        self._players = sorted(review.start.suspicion, key=self._interest, reverse=True)
        self._most_near = _scale_for(belief.location_chance for belief in self._beliefs)
        self._most_suspect = _scale_for(
            chance for belief in self._beliefs for chance in belief.suspicion.values()
        )
        """One scale for all the players, so that their lines can be compared."""
        self._at = len(review.answers)
        self._top = self._last_top = 0

    def status(self) -> Content:
        return text(self.words("client.review.method"), QUIET)

    def draw(self, size: Size) -> Block:
        words, width = self.words, size.width
        likelier = self._beliefs[self._at].location_rank - 1
        near = words("terminal.kenneth.nearness", name=self._kenneth, count=likelier)
        captions = [heading(text(near, STRONG), width), self._suspicion_caption(width)]
        foot = [self._axis(width), *self._answer(width), *self._verdicts(width)]
        room = size.height - len(captions) - len(foot)
        height = min(max(room - len(self._players), room // 3, 2), _TALLEST_PLOT)
        suspicion = self._suspicion(Size(width, max(room - height, 1)))
        return [captions[0], *self._nearness(Size(width, height)), captions[1], *suspicion, *foot]

    def keys(self) -> list[Key]:
        words, at, last = self.words, self._at, len(self._review.answers)
        moves = {"right": at + 1, "left": at - 1, "home": 0, "end": last}
        moves |= {f"#{column}": column for column in range(last + 1)}
        scroll = Key(steps(self._scroll, {"down": 1, "up": -1}), words("terminal.scroll"), "↑↓")
        return [
            Key(steps(self._go_to, moves), words("terminal.step"), "←→"),
            *([scroll] if self._last_top else []),
            self.way_out(),
        ]

    def _go_to(self, column: int) -> None:
        self._at = min(max(column, 0), len(self._review.answers))

    def _scroll(self, by: int) -> None:
        self._top = min(max(self._top + by, 0), self._last_top)

    def _interest(self, name: str) -> tuple[bool, float]:
        return name in self._kenneths, max(self._suspicion_of(name))

    def _suspicion_of(self, name: str) -> list[float]:
        return [belief.suspicion.get(name, 0) for belief in self._beliefs]

    def _columns(self, width: int) -> tuple[range, int]:
        """Those on show, and the width of each. A long round turns the page with the cursor."""
        room, count = max(width - _LABEL_WIDTH - _FIGURE_WIDTH - 1, 1), len(self._beliefs)
        first = max(min(self._at - self._at % room, count - room), 0)
        return range(count)[first : first + room], min(max(room // count, 1), _WIDEST_BAR)

    def _plot(
        self, chances: Sequence[float], most: float, labels: Sequence[Content], width: int
    ) -> Block:
        """A line to a label, from 0 to `most`, and after the last the figure at the cursor."""
        columns, thickness = self._columns(width)
        bars = [
            [
                clickable(fit(text(level * max(thickness - 1, 1), style), thickness), f"#{at}")
                for level in bar(chances[at] / most, len(labels))
            ]
            for at in columns
            for style in [URGENT if at == self._at else "ansi_cyan"]
        ]
        axis = [fit(label, _LABEL_WIDTH) + text("│", QUIET) for label in labels]
        *above, last = beside(axis, *bars, gap=0)
        figure = text(percent(chances[self._at], self.words), URGENT)
        return [*above, last + figure.right(_FIGURE_WIDTH)]

    def _nearness(self, size: Size) -> Block:
        most = self._most_near
        top, bottom = (text(percent(n, self.words), QUIET).right(_LABEL_WIDTH) for n in (most, 0))
        chances = [belief.location_chance for belief in self._beliefs]
        return self._plot(chances, most, [top, *[BLANK] * (size.height - 2), bottom], size.width)

    def _suspicion_caption(self, width: int) -> Content:
        """A player's line has no room for an axis, so the scale is here, and is never cut."""
        scale = text(f"(0–{percent(self._most_suspect, self.words)})", QUIET)
        title = text(self.words("client.review.looked"), STRONG)
        room = max(width - scale.cell_length - 5, 1)
        return heading(row(title.truncate(room, ellipsis=True), scale), width)

    def _suspicion(self, size: Size) -> Block:
        last_top = max(len(self._players) - size.height, 0)
        if bool(last_top) != bool(self._last_top):
            self.app.redraw()  # The keys were drawn before it was known whether this scrolls.
        self._last_top, top = last_top, min(self._top, last_top)
        height = 2 if size.height >= 2 * len(self._players) else 1
        lines = []
        for name in self._players[top : top + size.height]:
            label = self._kenneth_label(name) if name in self._kenneths else text(name)
            labels = [*[BLANK] * (height - 1), label]
            lines += self._plot(self._suspicion_of(name), self._most_suspect, labels, size.width)
        return lines

    def _kenneth_label(self, name: str) -> Content:
        alias = text(f"({self._alias})", BAD).truncate(_LABEL_WIDTH * 2 // 3, ellipsis=True)
        room = _LABEL_WIDTH - alias.cell_length - 1
        return row(text(name, BAD).truncate(room, ellipsis=True), alias)

    def _axis(self, width: int) -> Content:
        columns, thickness = self._columns(width)
        named = zip(verdicts(self._review, self.words), _MARKS, strict=True)
        marks = {each.answer + 1: mark for each, mark in named if each.answer is not None}
        cells = []
        for at in columns:
            is_milestone = at % 5 == 0 and at not in marks and len(str(at)) <= thickness
            has_number = thickness > len(str(columns[-1])) or is_milestone
            number = text(str(at), QUIET) if has_number else BLANK
            cell = row(number, marks.get(at, BLANK), gap=0) or text("·", QUIET)
            cell = cell.stylize(CHOSEN if at == self._at else "")
            cells.append(clickable(fit(cell, thickness), f"#{at}"))
        label = text(self.words("terminal.kenneth.answer-number"), QUIET).right(_LABEL_WIDTH)
        return row(label, text("└", QUIET), *cells, gap=0)

    def _answer(self, width: int) -> Block:
        words = self.words
        if not self._at:
            rule = text(words("client.review.two-odd"), QUIET)
            return [text(words("client.review.start")), rule, *[BLANK] * (_ANSWER_LINES - 2)]
        said, number = self._review.answers[self._at - 1], text(f"{self._at}.", ACCENT)
        question = row(text(f"{said.asker}:", QUIET), text(words.show(said.question)))
        answer = row(text(f"{said.player}:", GOOD), text(words.show(said.answer), STRONG))
        odd = words("client.review.odd", answer=said.expected) if said.expected else " "
        told = (question, answer, text(odd, BAD))
        lines = [line for each in told for line in wrap(each, width - 5)]
        return beside([number], lines, gap=1)

    def _verdicts(self, width: int) -> Block:
        lines = []
        for verdict, mark in zip(verdicts(self._review, self.words), _MARKS, strict=True):
            sign = text(" ") if verdict.answer is None else mark
            lines += beside([sign], wrap(text(verdict.sentence), width - 2), gap=1)
        return lines


def _scale_for(chances: Iterable[float]) -> float:
    """The top of a plot. At a full table the chances are small, and would lie flat under 100%."""
    return max(ceil(max(chances, default=0) * _SCALE_STEPS), 1) / _SCALE_STEPS
