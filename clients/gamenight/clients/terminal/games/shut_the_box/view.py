"""Shut the Box's keys: rolling, and picking levers by number or from the list of ways."""

from typing import TYPE_CHECKING

from textual.content import Content
from textual.geometry import Size

from gamenight.clients.games.shut_the_box import loose_chips, ranked_totals, turn_at
from gamenight.clients.terminal.drawing import BLANK, STRONG, Block, text
from gamenight.clients.terminal.games import GameView, Scene, Totals
from gamenight.clients.terminal.games.shut_the_box.pieces import LEVER_KEYS
from gamenight.clients.terminal.games.shut_the_box.review import ReviewPage
from gamenight.clients.terminal.games.shut_the_box.table import draw_table, move_key
from gamenight.clients.terminal.keys import Key, key, steps
from gamenight.clients.terminal.page import Page, Stage
from gamenight.clients.turns import Turn
from gamenight.clients.words import Words
from gamenight.schemas.base import Lobby, PlayerId
from gamenight.schemas.replay import Replay
from gamenight.schemas.shut_the_box import BoxLobby, BoxPlaying, Close, Roll

if TYPE_CHECKING:
    from gamenight.clients.terminal.visit import Visit


class BoxView(GameView):
    def __init__(self, app: Stage) -> None:
        super().__init__(app)
        self._ways: list[Close] = []
        self._picked: frozenset[int] = frozenset()

    def follow(self, scene: Scene, visit: "Visit") -> None:
        ways = scene.offers(Close)
        if isinstance(scene.table, BoxPlaying) and scene.table.hints:
            hinted = [hint.move for hint in scene.table.hints]
            ways.sort(key=hinted.index)
        if ways != self._ways:
            self._ways = ways
            self._picked = frozenset(ways[0].levers if len(ways) == 1 else ())

    def draw(self, scene: Scene, size: Size) -> Block:
        return draw_table(scene, size, self._picked)

    def keys(self, scene: Scene, visit: "Visit") -> list[Key]:
        rolls = sorted(scene.offers(Roll), key=lambda roll: -roll.dice)
        keys = [
            visit.key(move_key(roll) if at else f"space enter {move_key(roll)}", roll)
            for at, roll in enumerate(rolls)
        ]
        return keys + self._closing_keys(scene.words, visit)

    def totals(self, lobby: Lobby, words: Words) -> Totals:
        assert isinstance(lobby, BoxLobby)
        return Totals(
            [words("box.won"), words("box.shut"), words("box.chips")],
            {total.player: (total.won, total.shut, total.chips) for total in ranked_totals(lobby)},
            " · ".join(loose_chips(lobby, words)),
        )

    def summons(self, scene: Scene, turn: Turn) -> str:
        return scene.words("terminal.box.summons")

    def clock(self, scene: Scene) -> Content:
        if isinstance(scene.table, BoxPlaying):
            return text(scene.time_for(turn_at(scene.table)), STRONG)
        return BLANK

    def has_review(self, scene: Scene) -> bool:
        return True

    def review(self, replay: Replay, viewer: PlayerId | None) -> Page | None:
        name = next((player.name for player in replay.players if player.id == viewer), None)
        return ReviewPage(self.app, replay, name)

    def _closing_keys(self, words: Words, visit: "Visit") -> list[Key]:
        if not self._ways:
            return []
        usable = sorted({lever for way in self._ways for lever in way.levers})
        levers = {LEVER_KEYS[lever]: lever for lever in usable}
        arrows = {"down": 1, "right": 1, "tab": 1, "up": -1, "left": -1, "shift+tab": -1}
        keys = [
            Key(steps(self._toggle, levers), words("terminal.box.pick"), " ".join(levers)),
            Key(steps(self._cycle, arrows), words("terminal.box.next-way"), "↑↓"),
            Key(steps(self._pick, {move_key(way): way for way in self._ways})),
        ]
        if way := self._picked_way():
            keys.insert(0, visit.key(f"space enter {move_key(way)}", way))
        if self._picked:
            keys.append(key("escape backspace", words("terminal.box.clear"), self._clear))
        return keys

    def _picked_way(self) -> Close | None:
        return next((way for way in self._ways if set(way.levers) == self._picked), None)

    def _toggle(self, lever: int) -> None:
        """A lever that cannot go with those already picked starts the pick afresh."""
        picked = self._picked ^ {lever}
        possible = any(picked <= set(way.levers) for way in self._ways)
        if len(self._ways) > 1:
            self._picked = picked if possible else frozenset({lever})
        else:
            self._pick(self._ways[0])

    def _cycle(self, by: int) -> None:
        way = self._picked_way()
        place = self._ways.index(way) + by if way else min(by, 0)
        self._pick(self._ways[place % len(self._ways)])

    def _pick(self, way: Close) -> None:
        self._picked = frozenset(way.levers)

    def _clear(self) -> None:
        self._picked = frozenset()
