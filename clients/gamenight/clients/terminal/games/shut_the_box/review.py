"""A finished round against perfect play: each turn's luck and skill, its odds, its decisions."""

from functools import partial
from itertools import groupby

from textual.content import Content
from textual.geometry import Size

from gamenight.clients.games.box_review import (
    CHANCE,
    costliest,
    course,
    defence,
    is_cut_short,
    is_mistake,
    loss_of,
    points,
    shares,
)
from gamenight.clients.terminal.drawing import (
    BAD,
    BLANK,
    GOOD,
    QUIET,
    STRONG,
    URGENT,
    Block,
    beside,
    heading,
    tabulate,
    text,
    wrap,
)
from gamenight.clients.terminal.games.shut_the_box.plot import bar_chart
from gamenight.clients.terminal.games.shut_the_box.table import move_label, move_name
from gamenight.clients.terminal.grid import Grid
from gamenight.clients.terminal.keys import Key, key, steps
from gamenight.clients.terminal.page import Stage
from gamenight.clients.terminal.pages.finished import FinishedRound
from gamenight.schemas.replay import Replay
from gamenight.schemas.shut_the_box import (
    BoxSummary,
    Close,
    Decision,
    Levers,
    Review,
    Roll,
    TurnSummary,
)

_COST = "0.00"
_LOSSES = ("box.points-lost", "box.chance-lost")
_PLOT_HEIGHT = 7


class ReviewPage(FinishedRound):
    def __init__(self, app: Stage, replay: Replay, viewer: str | None) -> None:
        super().__init__(app, replay)
        assert isinstance(replay.summary, BoxSummary)
        self._turns = replay.summary.turns
        self._at = next((at for at, turn in enumerate(self._turns) if turn.player == viewer), 0)
        self._plot = 0
        self._line = 0

    def status(self) -> Content:
        return text(self.words("terminal.box.luck-and-skill"), QUIET)

    def draw(self, size: Size) -> Block:
        if not self._turns:
            return [BLANK, text(self.words("terminal.box.no-turns"))]
        words, turn = self.words, self._turns[self._at]
        title = f"{words('box.review')} · {turn.player} ({self._at + 1}/{len(self._turns)})"
        figures = self._figures(turn, size.width // 2)
        plot = self._draw_plot(turn, size.width - figures[0].cell_length - 4)
        block = [
            heading(text(title, STRONG), size.width),
            *beside([BLANK, *figures], plot, gap=4),
            *(line for verdict in self._verdicts(turn) for line in wrap(verdict, size.width)),
        ]
        header, *decisions = self._decisions(turn.review, size.width)
        notes = [words("client.box.forced")]
        if costliest(turn.review):
            notes.append(words("terminal.box.mistake-mark"))
        notes += [
            f"{words('terminal.box.roll-number')} {decision.move}: {defence(decision, words)}."
            for decision in turn.review.decisions
            if not (decision.chosen.best or is_mistake(decision))
        ]
        note = wrap(text(" ".join(notes), QUIET), size.width) if decisions else []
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
        words = self.words
        figures = {
            "box.score": str(turn.score),
            "box.expected-score": points(turn.review.expected_score, words),
            **{name: points(share, words, signed=True) for name, share in shares(turn).items()},
        }
        rows = [[text(words(name)), text(figure, STRONG)] for name, figure in figures.items()]
        return tabulate(rows, width)

    def _draw_plot(self, turn: TurnSummary, width: int) -> Block:
        words, review, odds = self.words, turn.review, course(turn)
        as_chance = partial(words.number, pattern=CHANCE)
        as_points = partial(points, words=words, pattern="0")
        plots = [
            ("box.shut-chance", as_chance, [each.shut_chance for each in odds]),
            ("box.expected-score", as_points, [each.expected_score for each in odds]),
        ]
        if review.to_beat is not None:
            plots.insert(
                0, ("box.beat-chance", as_chance, [each.beat_chance or 0 for each in odds])
            )
        name, label, values = plots[self._plot % len(plots)]
        title = words("terminal.box.by-roll", odds=words(name, score=review.to_beat))
        caption = wrap(text(title, QUIET), width)
        worst = costliest(review)
        chart = bar_chart(
            values,
            label,
            Size(width, _PLOT_HEIGHT - len(caption)),
            marked=worst.move if worst else None,
            last=words("box.end") if is_cut_short(turn) else None,
        )
        return [*caption, *chart]

    def _verdicts(self, turn: TurnSummary) -> list[Content]:
        words, worst = self.words, costliest(turn.review)
        mistakes = [text(self._lesson(worst, turn.review), BAD)] if worst else []
        if is_cut_short(turn):
            ending = words("box.cut-short", ending=turn.ending, score=turn.score)
            return [text(ending, URGENT), *mistakes]
        return mistakes or [text(words("box.no-mistakes"), GOOD)]

    def _lesson(self, worst: Decision, review: Review) -> str:
        words, loss = self.words, loss_of(worst)
        lesson = words(
            "terminal.box.costliest" if loss.points else "box.instead",
            roll=worst.move,
            played=move_label(worst.chosen.move, words),
            best=move_label(worst.best.move, words),
            cost=points(loss.points, words, _COST),
        )
        if loss.chance:
            chance = words.number(loss.chance, CHANCE)
            lesson += f" {words('terminal.box.chance-lost', chance=chance, score=review.to_beat)}"
        return lesson

    def _decisions(self, review: Review, width: int) -> Block:
        """A header and a line for each decision. The open levers go if the rest would be cut."""
        rows = [self._cells(decision) for decision in review.decisions]
        if not rows:
            return [BLANK]
        titles = [title for title in rows[0] if any(row[title] for row in rows)]
        needed = sum(max(len(self.words(t)), *(len(row[t]) for row in rows)) + 2 for t in titles)
        if needed - 2 > width:
            titles = [title for title in titles if title != "terminal.box.open"]
        lines = [[text(self.words(title), QUIET) for title in titles]]
        for decision, row in zip(review.decisions, rows, strict=True):
            lines.append(
                [text(row[title], BAD if is_mistake(decision) else "") for title in titles]
            )
        return tabulate(lines, width, labels=len(set(titles) - set(_LOSSES)))

    def _cells(self, decision: Decision) -> dict[str, str]:
        """A decision's line, by the keys of the columns' titles."""
        words, chosen, loss = self.words, decision.chosen, loss_of(decision)
        return {
            "terminal.box.roll-number": f"{decision.move}{'!' if is_mistake(decision) else ''}",
            "terminal.box.open": _runs(decision.open),
            "terminal.box.dice": " ".join(map(str, decision.dice)),
            "box.played": self._brief(chosen.move),
            "box.best": "✓" if chosen.best else self._brief(decision.best.move),
            "box.points-lost": points(loss.points, words, _COST) if loss.points else "",
            "box.chance-lost": words.number(loss.chance, CHANCE) if loss.chance else "",
        }

    def _brief(self, move: Roll | Close) -> str:
        return (
            self.words("box.dice", count=move.dice) if isinstance(move, Roll) else move_name(move)
        )


def _runs(levers: Levers) -> str:
    """Levers in little room: three or more in a row are written as a range."""
    runs = [[*run] for _, run in groupby(levers, key=lambda lever: lever - levers.index(lever))]
    return " ".join(
        f"{run[0]}–{run[-1]}" if len(run) > 2 else " ".join(map(str, run)) for run in runs
    )
