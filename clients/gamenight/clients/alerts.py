"""The bell and the window's title, for a player who is looking at something else."""

from collections.abc import Callable, Hashable

from gamenight.clients.claims import answers_to
from gamenight.clients.state import StateFolder
from gamenight.clients.turns import current_turn, own_turn
from gamenight.clients.words import Words
from gamenight.schemas.protocol import View
from gamenight.schemas.text import printable

BELL = "\a"

_SAVE_TITLE = "\x1b[22;0t"
_RESTORE_TITLE = "\x1b[23;0t"


class Alerts:
    """`signal` writes control codes to the terminal. Without `on`, the saved choice holds."""

    def __init__(
        self,
        signal: Callable[[str], None],
        on: bool | None = None,
        folder: StateFolder | None = None,
    ) -> None:
        self._folder = folder or StateFolder()
        self.on = self._folder.preferences().alerts if on is None else on
        self._signal = signal
        self._reasons: set[Hashable] | None = None
        self._title: str | None = None

    def follow(self, view: View, words: Words) -> None:
        """Ring for what is new. The first view is no news, since the player has just asked."""
        known, self._reasons = self._reasons, _reasons(view)
        if self.on:
            self._show(title_for(view, words))
            if known is not None and self._reasons - known:
                self._signal(BELL)

    def switch(self, on: bool) -> None:
        self.on = on
        self._folder.remember(alerts=on)
        if not on:
            self._restore_title()

    def stop(self) -> None:
        """The player is out of the room."""
        self._reasons = None
        self._restore_title()

    def _show(self, title: str) -> None:
        if title != self._title:
            self._signal((_SAVE_TITLE if self._title is None else "") + _setting(title))
            self._title = title

    def _restore_title(self) -> None:
        if self._title is not None:
            self._title = None
            # A terminal that cannot restore its title must not go on saying "Your turn".
            self._signal(_setting("") + _RESTORE_TITLE)


def title_for(view: View, words: Words) -> str:
    """What matters most comes first, since a tab shows only the start."""
    parts = (_headline(view, words), words("room.title", code=view.room.code), "gamenight")
    return " - ".join(filter(None, parts))


def _headline(view: View, words: Words) -> str:
    if turn := own_turn(view):
        return words("client.title.your-vote" if turn.task == "vote" else "room.your-turn")
    if any(answers_to(claim, view) for claim in view.room.claims):
        return words("client.title.claim")
    if (turn := current_turn(view)) and turn.ballot:
        return words("client.title.vote")
    if view.round:
        key = "client.title.over" if view.round.over else "room.round"
        return words(key, number=view.round.number)
    return ""


def _reasons(view: View) -> set[Hashable]:
    """All that is worth a ring when it first appears."""
    reasons: set[Hashable] = {
        ("claim", claim.number) for claim in view.room.claims if answers_to(claim, view)
    }
    if view.round:
        reasons.add(("round", view.round.number, view.round.over))
    if (turn := current_turn(view)) and turn.ballot:
        reasons.add(("vote", turn.ballot))
    if turn := own_turn(view):
        reasons.add(("turn", turn.task))
    return reasons


def _setting(title: str) -> str:
    # Ended with ST, since the other terminator is the bell.
    return f"\x1b]0;{printable(title)}\x1b\\"
