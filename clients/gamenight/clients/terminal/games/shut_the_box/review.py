"""A finished round against perfect play: each turn's luck and skill, its odds, its decisions."""

from textual.content import Content
from textual.geometry import Size

from gamenight.clients.games.shut_the_box import costliest
from gamenight.clients.terminal.app import Terminal
from gamenight.clients.terminal.drawing import (
    BAD,
    BLANK,
    GOOD,
    QUIET,
    STRONG,
    Block,
    beside,
    fit,
    heading,
    tabulate,
    text,
    wrap,
)
from gamenight.clients.terminal.games.shut_the_box.plot import bar_chart
from gamenight.clients.terminal.games.shut_the_box.table import move_label
from gamenight.clients.terminal.grid import Grid
from gamenight.clients.terminal.keys import Key, key, steps
from gamenight.clients.terminal.page import Page
from gamenight.schemas.shut_the_box import BoxSummary, Decision, Review, TurnSummary

_SIGNED = "+0.0;-0.0"
_PLOT_HEIGHT = 6


class ReviewPage(Page):
    def __init__(self, app: Terminal, summary: BoxSummary, viewer: str | None) -> None:
        super().__init__(app)
        self._turns = summary.turns
        self._at = next((at for at, turn in enumerate(self._turns) if turn.player == viewer), 0)
        self._plot = 0
        self._line = 0

    def status(self) -> Content:
        return text(self.words("terminal.box.luck-and-skill"), QUIET)

    def draw(self, size: Size) -> Block:
        if not self._turns:
            return [BLANK, text(self.words("terminal.box.no-turns"))]
        turn = self._turns[self._at]
        title = f"{self.words('box.review')} · {turn.player} ({self._at + 1}/{len(self._turns)})"
        figures = self._figures(turn, size.width // 3)
        plot = self._draw_plot(turn.review, size.width - figures[0].cell_length - 4)
        block = [
            heading(text(title, STRONG), size.width),
            *beside([BLANK, *figures], plot, gap=4),
            *wrap(self._verdict(turn.review), size.width),
        ]
        header, *decisions = self._decisions(turn.review, size.width)
        notes = [self.words("client.box.forced")]
        if any(decision.mistake for decision in turn.review.decisions):
            notes.append(self.words("terminal.box.mistake-mark"))
        note = wrap(text(" ".join(notes), QUIET), size.width)
        room = Size(size.width, max(size.height - len(block) - len(note) - 1, 1))
        grid = Grid(decisions, room, columns=1)
        listing = [header, *grid.draw(self._line, cursor=grid.paged)] if decisions else []
        return [*block, *listing, *note]

    def keys(self) -> list[Key]:
        if not self._turns:
            return [self.way_out()]
        words = self.words
        turns = Key(steps(self._turn, {"right": 1, "left": -1}), words("word.player"), "←→")
        return [
            *([turns] if len(self._turns) > 1 else []),
            Key(steps(self._scroll, {"down": 1, "up": -1}), words("terminal.scroll"), "↑↓"),
            key("p", words("terminal.box.next-plot"), self._next_plot),
            self.way_out(),
        ]

    def _turn(self, by: int) -> None:
        self._at, self._line = (self._at + by) % len(self._turns), 0

    def _scroll(self, by: int) -> None:
        decisions = self._turns[self._at].review.decisions
        self._line = max(min(self._line + by, len(decisions) - 1), 0)

    def _next_plot(self) -> None:
        self._plot += 1

    def _figures(self, turn: TurnSummary, width: int) -> Block:
        words, review = self.words, turn.review
        figures = {
            "box.score": str(turn.score),
            "box.expected-score": words.number(review.expected_score),
            "box.luck": words.number(review.luck, _SIGNED),
            "box.skill": words.number(review.skill, _SIGNED),
        }
        rows = [[text(words(name)), text(figure, STRONG)] for name, figure in figures.items()]
        return tabulate(rows, width)

    def _draw_plot(self, review: Review, width: int) -> Block:
        words, odds = self.words, review.odds
        plots = [
            ("box.shut-chance", "0.0%", [each.shut_chance for each in odds]),
            ("box.expected-score", "0", [each.expected_score for each in odds]),
        ]
        if review.to_beat is not None:
            plots.insert(0, ("box.beat-chance", "0.0%", [each.beat_chance or 0 for each in odds]))
        name, pattern, values = plots[self._plot % len(plots)]
        title = words("terminal.box.by-roll", odds=words(name, score=review.to_beat))
        worst = costliest(review)
        chart = bar_chart(
            values,
            lambda value: words.number(value, pattern),
            Size(width, _PLOT_HEIGHT),
            marked=worst.move if worst else None,
        )
        return [fit(text(title, QUIET), width), *chart]

    def _verdict(self, review: Review) -> Content:
        words, worst = self.words, costliest(review)
        if worst is None:
            return text(words("box.no-mistakes"), GOOD)
        verdict = words(
            "terminal.box.costliest",
            roll=worst.move,
            played=move_label(worst.chosen.move, words),
            best=move_label(worst.best.move, words),
            cost=words.number(worst.cost, "0.00"),
        )
        if worst.chance_cost:
            chance = words.number(worst.chance_cost, "0.0%")
            verdict += f" {words('terminal.box.chance-lost', chance=chance, score=review.to_beat)}"
        return text(verdict, BAD)

    def _decisions(self, review: Review, width: int) -> Block:
        words = self.words
        titles = ["terminal.box.roll-number", "terminal.box.open", "terminal.box.dice"]
        titles += ["box.played", "box.best", "box.cost"]
        rows = [[text(words(title), QUIET) for title in titles]]
        for decision in review.decisions:
            cells = (
                f"{decision.move}{'!' if decision.mistake else ''}",
                " ".join(map(str, decision.open)),
                " ".join(map(str, decision.dice)),
                move_label(decision.chosen.move, words),
                "✓" if decision.chosen.best else move_label(decision.best.move, words),
                "" if decision.chosen.best else self._cost(decision),
            )
            rows.append([text(cell, BAD if decision.mistake else "") for cell in cells])
        return tabulate(rows, width, labels=len(titles) - 1)

    def _cost(self, decision: Decision) -> str:
        points = self.words.number(decision.cost, "0.00")
        if not decision.chance_cost:
            return points
        return f"{points} · {self.words.number(decision.chance_cost, '0.0%')}"
