"""The cue cards asked so far: the latest beside the table, and all of them on a page."""

from collections.abc import Callable, Sequence

from textual.content import Content
from textual.geometry import Size

from gamenight.clients.games.kenneth_cues import Testimony, evidence
from gamenight.clients.terminal.drawing import (
    ACCENT,
    GOOD,
    QUIET,
    STRONG,
    Block,
    clickable,
    heading,
    row,
    text,
    wrap,
)
from gamenight.clients.terminal.games import Scene
from gamenight.clients.terminal.keys import Key, steps
from gamenight.clients.terminal.letters import Letter
from gamenight.clients.terminal.page import Stage
from gamenight.clients.terminal.pages.dialogs import Reader
from gamenight.clients.words import Words
from gamenight.schemas.base import PlayerId
from gamenight.schemas.kenneth import KennethSetup

_LONGEST_NAME = 14


def evidence_in(scene: Scene) -> list[Testimony]:
    assert isinstance(scene.setup, KennethSetup)
    return evidence(scene.setup, scene.table)


def draw_evidence(heard: Sequence[Testimony], words: Words, size: Size) -> Block:
    """The latest that fit whole, under a heading that counts any which do not."""
    if not heard or size.height < 2:
        return []
    block: Block = []
    shown = 0
    for testimony in reversed(heard):
        lines = _drawn(testimony, words, size.width)
        if block and len(block) + len(lines) >= size.height:
            break
        block, shown = lines[1 - size.height :] + block, shown + 1
    title = text(words("client.cues.evidence"))
    if earlier := len(heard) - shown:
        more = text(f"· {words('terminal.kenneth.earlier', count=earlier)} [↑", QUIET)
        title = row(title, more, text(Letter.ASK_OR_ANSWER, ACCENT) + text("]", QUIET))
    return [clickable(heading(title, size.width), Letter.ASK_OR_ANSWER), *block]


class EvidencePage(Reader):
    """Everyone's answers, or one player's. `current` gives the scene, since the round goes on."""

    def __init__(self, app: Stage, current: Callable[[], Scene]) -> None:
        super().__init__(app, "", self._answers, from_end=True)
        self._current = current
        self._player: PlayerId | None = None

    def draw(self, size: Size) -> Block:
        whose = self.words.name(self._player) if self._player else self.words("client.cues.all")
        self.title = f"{self.words('client.cues.evidence')} · {whose}"
        return super().draw(size)

    def keys(self) -> list[Key]:
        turns = steps(self._turn, {"right": 1, "tab": 1, "left": -1, "shift+tab": -1})
        return [Key(turns, self.words("word.player"), "←→"), *super().keys()]

    def _turn(self, by: int) -> None:
        players = [None, *(player.id for player in self._current().players)]
        self._player = players[(players.index(self._player) + by) % len(players)]
        self.to_end()

    def _answers(self, width: int) -> Block:
        heard = (e for e in evidence_in(self._current()) if self._player in (None, e.player))
        lines = [line for each in heard for line in _drawn(each, self.words, width)]
        return lines or [text(self.words("client.cues.none"), QUIET)]


def _drawn(testimony: Testimony, words: Words, width: int) -> Block:
    """On one line where that fits. The answer is the evidence, so it stands out."""

    def name(player: PlayerId, style: str) -> Content:
        return text(words.name(player), style).truncate(_LONGEST_NAME, ellipsis=True) + ":"

    question = row(name(testimony.asker, QUIET), text(words.show(testimony.question)))
    if testimony.answer:
        said = text(words.show(testimony.answer), STRONG)
    else:
        said = text("…" if testimony.is_open else words("client.cues.no-answer"), QUIET)
    answer = row(name(testimony.player, GOOD), said)
    if (both := row(question, answer, gap=2)).cell_length <= width:
        return [both]
    return [*wrap(question, width), *(line.pad_left(2) for line in wrap(answer, width - 2))]
