"""Which moment a typed line answers.

Someone who presses Enter just after the game has moved on was answering what they had read before.
Their move is sent for that earlier step, so that it cannot land on the next roll, vote or round.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from gamenight.clients.plain.verbs import Verb, Verbs, find_verb

REACTION_SECONDS = 1.0


@dataclass(frozen=True)
class Screen:
    """Chat takes a screen's `step` past its `first_step`, though the game has not moved."""

    step: int
    verbs: Verbs
    shown_at: float
    first_step: int


class Screens:
    def __init__(self, reaction: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._reaction = reaction
        self._clock = clock
        self._recent: list[Screen] = []

    @property
    def current(self) -> Screen:
        return self._recent[-1]

    def show(self, step: int, verbs: Verbs) -> None:
        unmoved = self._recent and self.current.step == step
        first_step = self.current.first_step if unmoved else step
        self._recent.append(Screen(step, verbs, self._clock(), first_step))
        self._age()

    def refresh(self, step: int, verbs: Verbs) -> None:
        """Something was said. The moment is still the same one."""
        self._recent[-1] = replace(self.current, step=step, verbs=verbs)

    def catch_up(self) -> None:
        """The player's own move is stored, so their next line answers what it led to."""
        del self._recent[:-1]

    def interpret(self, line: str) -> tuple[int, Verb, str] | None:
        """The step that a line answers, its verb, and the verb's part of it."""
        self._age()
        for screen in self._recent:
            found = find_verb(screen.verbs, line)
            if found and (found[0].is_move or screen is self.current):
                return screen.step, *found
        return None

    def is_unread(self, verb: Verb) -> bool:
        """Whether the verb came too lately for anyone to have read what it offers."""
        screen = next(each for each in self._recent if verb in each.verbs.values())
        return self._clock() < screen.shown_at + self._reaction

    def _age(self) -> None:
        read_by_now = self._clock() - self._reaction
        while len(self._recent) > 1 and self._recent[1].shown_at <= read_by_now:
            del self._recent[0]
