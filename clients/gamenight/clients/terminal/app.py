"""The Textual app: a stack of pages, of which the top one is drawn and gets the keys.

Each key takes full effect before the next is read, so fast typing lands where it was meant to.
"""

import asyncio
import signal
import time
import traceback
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import pairwise
from typing import Any

from textual import events
from textual.app import App, ComposeResult
from textual.content import Content
from textual.geometry import Size
from textual.widgets import Static
from textual.worker import Worker, WorkerFailed

from gamenight.clients.alerts import Alerts
from gamenight.clients.device import Device
from gamenight.clients.launch import Launch
from gamenight.clients.terminal.calls import draw_calls
from gamenight.clients.terminal.drawing import (
    BAD,
    BLANK,
    CHOSEN,
    Block,
    fit,
    row,
    spread,
    text,
    with_height,
    wrap,
)
from gamenight.clients.terminal.field import Field, find_slot
from gamenight.clients.terminal.keys import Key, draw_keys, name_of, reaction_to
from gamenight.clients.terminal.page import Page
from gamenight.clients.words import Words
from gamenight.schemas.errors import Refusal

SMALLEST = Size(40, 12)
LOW_WINDOW = 20
TICK_SECONDS = 0.2
TYPING_PAUSE_SECONDS = 0.7


class Terminal(App[Refusal]):
    """It may exit with a refusal for the command line to report, or leave a `parting` word."""

    TITLE = "gamenight"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = None
    CSS = """
    Screen { overflow: hidden hidden; }
    Static { height: 100%; text-wrap: nowrap; text-overflow: clip; }
    """

    def __init__(self, device: Device, launch: Launch, begin: Callable[["Terminal"], None]) -> None:
        super().__init__(ansi_color=True)  # Or else NO_COLOR would turn every colour black.
        self.theme = "ansi-dark"
        self.device = device
        self.words = Words(device.language(launch.language))
        self.alerts = Alerts(self._signal, launch.alerts, device.folder)
        self.pages: list[Page] = []
        self.parting: str | None = None
        self.painted = asyncio.Event()
        """Set once the first screen is on show."""
        self._begin = begin
        self._canvas = Static(markup=False)
        self._field = Field()
        self._message = BLANK
        self._drawn_clocks: list[str] = []
        self._paint_due = False
        self._typing_until = 0.0
        self._deaf_until = 0.0

    @property
    def page(self) -> Page:
        return self.pages[-1]

    def compose(self) -> ComposeResult:
        yield self._canvas
        yield self._field

    def on_mount(self) -> None:
        self._begin(self)
        self._paint()
        self.set_interval(TICK_SECONDS, self._tick)
        if not self.is_headless:
            # Ended from outside, it still puts the terminal back. Windows has no such signal.
            with suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)

    def on_ready(self) -> None:
        self.call_after_refresh(self.painted.set)

    def exit(
        self,
        result: Refusal | None = None,
        return_code: int = 0,
        message: Any = None,
    ) -> None:
        self.alerts.stop()  # Later, there would be no terminal to give its title back to.
        super().exit(result, return_code, message)

    def open(self, page: Page) -> None:
        page.beneath = self.page if self.pages else None
        self.pages.append(page)
        self.redraw()

    def open_over(self, asker: Page, page: Page) -> None:
        """Open a page that took a while to fetch, unless the player has gone elsewhere since."""
        if self.page is asker:
            self.open(page)

    def close(self, page: Page) -> None:
        if page in self.pages:
            self.pages.remove(page)
            if page.beneath:
                page.beneath.uncovered()
        for beneath, above in pairwise(self.pages):
            above.beneath = beneath
        self.redraw()

    def show_only(self, page: Page) -> None:
        self.pages.clear()
        self.open(page)

    def say(self, sentence: str, style: str = BAD) -> None:
        """Show a sentence above the keys, until the next one is pressed."""
        self._message = text(sentence, style)
        self.redraw()

    def attempt(self, work: Callable[[], Awaitable[None]]) -> Worker[None]:
        """Do something slow, and say why if it is refused."""

        async def run() -> None:
            try:
                await work()
            except Refusal as refusal:
                self.say(self.page.words.error(refusal))
            self.redraw()

        return self.run_worker(run)

    def redraw(self) -> None:
        if not self._paint_due:
            self._paint_due = True
            self.call_later(self._paint)

    def press(self, name: str) -> bool:
        """Do what the key does on the top page, if anything."""
        reaction = reaction_to(name, self._keys())
        if reaction:
            self._message = BLANK
            try:
                reaction()
            except Refusal as refusal:
                self.say(self.page.words.error(refusal))
            self.redraw()
        return reaction is not None

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste):
            await super().on_event(event)
        elif event.is_forwarded or not self.pages:
            pass
        elif isinstance(event, events.Key) and event.key in ("ctrl+c", "ctrl+q"):
            self.exit()
        elif self._is_left_over(event):
            pass
        elif self.page.draft is not None:
            await self._edit(event)
        elif isinstance(event, events.Paste):
            self.page.paste(event.text)
        elif event.key.startswith("alt+"):
            # Esc and the key after it arrive as one, when they come quickly enough.
            self.press("escape")
            self._heed(events.Key(event.key.removeprefix("alt+"), event.character))
        else:
            self._heed(event)

    def on_click(self, click: events.Click) -> None:
        if name := click.style.meta.get("key"):
            self.press(name)

    def on_mouse_scroll_down(self) -> None:
        self.press("down")

    def on_mouse_scroll_up(self) -> None:
        self.press("up")

    def on_resize(self) -> None:
        self.redraw()

    def _print_error_renderables(self) -> None:
        """Textual's own report of a crash shows local variables, and so seat tokens and cards."""
        if self._exit_renderables and (crash := self._exception):
            traceback.print_exception(crash.error if isinstance(crash, WorkerFailed) else crash)
        self._exit_renderables.clear()

    def _signal(self, codes: str) -> None:
        if self._driver and not self.is_headless:
            self._driver.write(codes)

    def _keys(self) -> list[Key]:
        return [*(each for call in self.page.calls() for each in call.keys), *self.page.keys()]

    def _close_what_has_no_purpose(self) -> None:
        for page in [page for page in self.pages if not page.has_purpose()]:
            if page is self.page:
                self._deaf_until = time.monotonic() + TYPING_PAUSE_SECONDS
            self.close(page)

    def _is_left_over(self, event: events.Key | events.Paste) -> bool:
        """Typing meant for a page that the game has closed goes nowhere, until it pauses."""
        self._close_what_has_no_purpose()
        now = time.monotonic()
        is_typing = isinstance(event, events.Paste) or event.is_printable or event.key == "enter"
        if not is_typing or now >= self._deaf_until:
            return False
        self._deaf_until = now + TYPING_PAUSE_SECONDS
        return True

    def _heed(self, press: events.Key) -> None:
        """A letter that does nothing may begin a sentence meant for a field that never opened."""
        typing = press.is_printable and press.time < self._typing_until
        keys = self.page.keys()
        guarded = typing and any(each.weighty for each in keys)
        if (guarded or not self.press(name_of(press))) and press.is_printable:
            self._typing_until = press.time + TYPING_PAUSE_SECONDS

    async def _edit(self, event: events.Key | events.Paste) -> None:
        page = self.page
        self._lend_field()
        if isinstance(event, events.Paste):
            self._field.write(event.text)
        elif event.is_printable:
            self._field.write(event.character or "")
        elif self.press(event.key):
            return
        else:
            await super().on_event(event)
        page.draft = self._field.value
        self.redraw()

    def _tick(self) -> None:
        self.page.tick()
        if self._clocks() != self._drawn_clocks:
            self.redraw()

    def _clocks(self) -> list[str]:
        """The parts of the screen that change as time passes."""
        return [self.page.banner().right.plain, *(call.sentence for call in self.page.calls())]

    def _paint(self) -> None:
        self._close_what_has_no_purpose()
        self._paint_due = False
        self._drawn_clocks = self._clocks()
        screen = self._draw(self.size)
        self._canvas.update(Content("\n").join(screen), layout=False)
        self._field.cover(find_slot(screen))
        self._lend_field()

    def _lend_field(self) -> None:
        if self.page.draft is not None:
            self._field.hold(self.page.draft, secret=self.page.secret)
        self.screen.set_focus(None if self.page.draft is None else self._field, False)

    def _draw(self, size: Size) -> Block:
        page, width = self.page, size.width - 2
        if size.width < SMALLEST.width or size.height < SMALLEST.height:
            return wrap(text(self.words("terminal.too-small")), size.width)
        keys = draw_keys(page.keys(), page.words, width)
        status = wrap(self._message, width)[:4] if self._message else _news(page, size, width)
        calls = draw_calls(page.calls(), page.words, width)
        # Long news first takes the line that a short row of keys leaves empty.
        foot = calls + with_height(status + keys, max(len(status + keys), 3))
        room = Size(width, max(size.height - 1 - len(foot), 1))
        lines = [*with_height(page.draw(room), room.height), *foot]
        banner = spread(*page.banner(), width).pad(1, 1).stylize_before(CHOSEN)
        return [banner, *(fit(line, width).pad_left(1) for line in lines)]


def _news(page: Page, window: Size, width: int) -> Block:
    """A low window has one line for it, and any other two. The last is cut when it is drawn."""
    if window.height < LOW_WINDOW:
        return [page.status()]
    first, *rest = wrap(page.status(), width)
    return [first, row(*rest)] if rest else [first]
