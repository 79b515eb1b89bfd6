"""A page draws itself afresh from what is known, and lists the keys that work on it."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from typing import NamedTuple, Protocol

from textual.content import Content
from textual.geometry import Size
from textual.timer import Timer
from textual.worker import Worker

from gamenight.clients.alerts import Alerts
from gamenight.clients.device import Device
from gamenight.clients.terminal.calls import Call
from gamenight.clients.terminal.drawing import BLANK, STRONG, Block, text
from gamenight.clients.terminal.keys import Key, key
from gamenight.clients.terminal.letters import Letter
from gamenight.clients.words import Words


class Banner(NamedTuple):
    """The two ends of the screen's top line."""

    left: Content
    right: Content = BLANK


class Stage(Protocol):
    """What a page may ask of the app that shows it."""

    words: Words
    device: Device
    alerts: Alerts

    @property
    def page(self) -> "Page": ...
    @property
    def size(self) -> Size: ...
    def open(self, page: "Page") -> None: ...
    def open_over(self, asker: "Page", page: "Page") -> None: ...
    def close(self, page: "Page") -> None: ...
    def say(self, sentence: str, style: str = ...) -> None: ...
    def attempt(self, work: Callable[[], Awaitable[None]]) -> Worker[None]: ...
    def redraw(self) -> None: ...
    def set_timer(self, delay: float, callback: Callable[[], None]) -> Timer: ...
    def copy_to_clipboard(self, text: str) -> None: ...
    def exit(self) -> None: ...


class Page(ABC):
    """Pages stack. One with no banner, status or calls of its own has those of the one beneath."""

    draft: str | None = None
    """What has been typed, on a page with a text field. Such a page gets no printable key."""
    secret = False

    def __init__(self, app: Stage) -> None:
        self.app = app
        self.beneath: Page | None = None
        self.has_purpose: Callable[[], bool] = lambda: True
        """Once this is false, as for a question in a round that has ended, the page is closed."""

    @abstractmethod
    def draw(self, size: Size) -> Block: ...

    @abstractmethod
    def keys(self) -> list[Key]: ...

    @property
    def words(self) -> Words:
        return self.beneath.words if self.beneath else self.app.words

    def banner(self) -> Banner:
        return self.beneath.banner() if self.beneath else Banner(text("gamenight", STRONG))

    def status(self) -> Content:
        return self.beneath.status() if self.beneath else BLANK

    def calls(self) -> list[Call]:
        return self.beneath.calls() if self.beneath else []

    def tick(self) -> None:  # noqa: B027 - Few pages move by themselves.
        """Called a few times a second while the page is on top."""

    def uncovered(self) -> None:  # noqa: B027 - Few pages keep anything that can go stale.
        """Called when the page above this one has closed."""

    def paste(self, pasted: str) -> None:  # noqa: B027 - Few pages have a use for it.
        """Take text that was pasted outside a text field."""

    def close(self) -> None:
        self.app.close(self)

    def way_out(self) -> Key:
        if self.beneath:
            return key("escape", self.words("word.back"), self.close)
        return self.quit_key()

    def quit_key(self) -> Key:
        return key(Letter.QUIT, self.words("terminal.quit"), self.app.exit)
