"""Which side of a room is on show between rounds: the last result, the evening, or the lobby.

The evening's side is its table, and its podium once it is over.
"""

import time
from typing import Literal, TypeAlias

from gamenight.schemas.protocol import View

Side: TypeAlias = Literal["result", "evening", "lobby"]

RESULT_SECONDS = 8
"""How long a result keeps the screen, where the evening has more to show than fits beneath it."""


class Sides:
    def __init__(self, view: View) -> None:
        self._view = view
        self.shown: Side = "evening" if _is_closed(view) else _first_side(view)
        self._is_chosen = False
        """Whether the viewer has turned to this side, and so wants it to stay."""
        self._turn_due: float | None = None

    @property
    def next(self) -> Side:
        sides = _sides(self._view)
        return sides[(sides.index(self.shown) + 1) % len(sides)]

    def turn(self) -> None:
        self._show(self.next)
        self._is_chosen = True

    def follow(self, view: View) -> None:
        before, self._view = self._view, view
        has_ended_round = view.room.finished_rounds > before.room.finished_rounds
        has_closed = _is_closed(view) and not _is_closed(before)
        has_switched = _is_closed(view) and before.round and not view.round
        if has_switched or (has_closed and not (has_ended_round and view.round)):
            self._show("evening")
        elif has_ended_round or which_round(view) != which_round(before):
            self._show(_first_side(view))
        elif self.shown not in _sides(view):
            self._show("lobby")

    def move_on(self, *, is_table_cut: bool) -> bool:
        """Turn from a result to the evening once it has had its time. True if that is now.

        The time runs from the first call, so a result that comes under a dialog is not missed.
        """
        view = self._view
        is_result = self.shown == "result" and view.round and view.round.over
        has_more = view.room.evening and (view.room.evening.over or is_table_cut)
        if self._is_chosen or not (is_result and has_more):
            return False
        self._turn_due = self._turn_due or time.monotonic() + RESULT_SECONDS
        if is_due := time.monotonic() >= self._turn_due:
            self._show("evening")
        return is_due

    def _show(self, side: Side) -> None:
        self.shown, self._is_chosen, self._turn_due = side, False, None


def which_round(view: View) -> tuple[str, int | None]:
    return view.room.game, view.round.number if view.round else None


def _sides(view: View) -> list[Side]:
    there: dict[Side, object] = {"result": view.round, "evening": view.room.evening, "lobby": True}
    return [side for side, is_there in there.items() if is_there]


def _first_side(view: View) -> Side:
    return "result" if view.round else "lobby"


def _is_closed(view: View) -> bool:
    return bool(view.room.evening and view.room.evening.over)
