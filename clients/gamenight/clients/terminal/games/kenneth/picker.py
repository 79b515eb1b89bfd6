"""The viewer's turn with cue cards: a number asks, and a number answers."""

from collections.abc import Collection
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from textual.geometry import Size

from gamenight.clients.games.kenneth_cues import askable, whom_to_ask
from gamenight.clients.terminal.drawing import (
    ACCENT,
    CHOSEN,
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
from gamenight.clients.terminal.games import Scene
from gamenight.clients.terminal.games.kenneth.evidence import evidence_in
from gamenight.clients.terminal.games.kenneth.table import setup_of
from gamenight.clients.terminal.keys import Key, Reaction, steps
from gamenight.schemas.base import PlayerId, Term
from gamenight.schemas.kenneth import AnswerCue, AskCue, KennethPlaying

if TYPE_CHECKING:
    from gamenight.clients.terminal.visit import Visit

READING_SECONDS = 0.7
"""Whoever answers asks next, with the same keys. So the keys rest while the new cards are read."""
_REPEAT_SECONDS = 0.2
"""A key that comes again within this time is being held down."""


class Picker:
    def __init__(self, crossed_out: Collection[PlayerId]) -> None:
        self._crossed_out = crossed_out
        self._chosen: PlayerId | None = None
        self._turn: object = None
        self._had_choices = False
        self._resting_until = 0.0

    def follow(self, scene: Scene) -> None:
        """The player picked is kept through a vote, and forgotten with the turn."""
        table, has_choices = scene.table, bool(self._choices(scene))
        if isinstance(table, KennethPlaying):
            turn = table.turn, table.answering, len(table.cues)
            if turn != self._turn:
                self._turn, self._chosen = turn, None
                if has_choices and self._had_choices:
                    self._resting_until = monotonic() + READING_SECONDS
        self._had_choices = has_choices

    def draw(self, scene: Scene, size: Size) -> Block:
        """In a small window the choices are cut to a line each, so that none is left out."""
        choices = [text(scene.words.show(label)) for label in self._choices(scene).values()]
        if not choices:
            return []
        block, width = self._introduction(scene, size.width), size.width - 3
        labels = [wrap(choice, width) for choice in choices]
        if len(block) + sum(map(len, labels)) > size.height:
            labels = [[fit(choice, width)] for choice in choices]
        for number, label in enumerate(labels, 1):
            lines = beside([text(str(number), ACCENT)], label)
            block += [clickable(line, str(number)) for line in lines]
        return block[-size.height :]

    def keys(self, scene: Scene, visit: "Visit") -> list[Key]:
        words, choices = scene.words, self._choices(scene)
        if not choices:
            return []
        picks = {str(n): partial(self._pick, visit.giving(c)) for n, c in enumerate(choices, 1)}
        label = "terminal.kenneth.ask" if self._whom(scene) else "command.kenneth.answer-cue"
        keys = [Key(picks, words(label), f"1–{len(picks)}" if len(picks) > 1 else "1")]
        if len(askable(scene.offered)) > 1:
            moves = {"right": 1, "tab": 1, "left": -1, "shift+tab": -1}
            keys.append(Key(steps(partial(self._move, scene), moves), words("word.player"), "←→"))
        return keys

    def _introduction(self, scene: Scene, width: int) -> Block:
        words = scene.words
        if player := self._whom(scene):
            name = clickable(text(f" {words.name(player)} ", CHOSEN), "right")
            title = text(words("terminal.kenneth.your-cue"), URGENT)
            title = title.truncate(max(width - name.cell_length - 5, 1), ellipsis=True)
            return [heading(row(title, name), width)]
        asked = evidence_in(scene)[-1]
        question = text(f"{words.name(asked.asker)}: {words.show(asked.question)}", STRONG)
        title = text(words("terminal.kenneth.your-answer"), URGENT)
        return [heading(title, width), *wrap(question, width)]

    def _choices(self, scene: Scene) -> dict[AskCue | AnswerCue, Term]:
        if answers := scene.offers(AnswerCue):
            return {each: evidence_in(scene)[-1].answers[each.answer] for each in answers}
        cards, player = setup_of(scene).cue_cards, self._whom(scene)
        return {e: cards[e.card].question for e in scene.offers(AskCue) if e.player == player}

    def _whom(self, scene: Scene) -> PlayerId | None:
        if not (players := askable(scene.offered)):
            return None
        assert isinstance(scene.table, KennethPlaying)
        if self._chosen in players:
            return self._chosen
        return whom_to_ask(scene.table, players, scene.away, self._crossed_out)

    def _move(self, scene: Scene, by: int) -> None:
        players = askable(scene.offered)
        if player := self._whom(scene):
            self._chosen = players[(players.index(player) + by) % len(players)]

    def _pick(self, give: Reaction) -> None:
        now = monotonic()
        if now < self._resting_until:
            self._resting_until = max(self._resting_until, now + _REPEAT_SECONDS)
        else:
            give()
