"""One visit to one room: the server's messages become sentences, and typed lines commands."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from gamenight.clients.alerts import Alerts
from gamenight.clients.awards import Awards
from gamenight.clients.claims import progress
from gamenight.clients.connection import STANDARD_TIMINGS, Status, Timings
from gamenight.clients.device import Device
from gamenight.clients.languages import languages
from gamenight.clients.plain.console import Console
from gamenight.clients.plain.history import tell_awards
from gamenight.clients.plain.narrator import Narrator
from gamenight.clients.plain.room import ssh_invitation
from gamenight.clients.plain.scene import Scene
from gamenight.clients.plain.screens import REACTION_SECONDS, Screens
from gamenight.clients.plain.typist import Typist
from gamenight.clients.plain.verbs import Verb, Verbs, help_for, pick_one
from gamenight.clients.session import Session
from gamenight.clients.tasks import until_first_ends
from gamenight.clients.turns import time_is_held
from gamenight.clients.words import Words
from gamenight.schemas.errors import Error, ErrorCode
from gamenight.schemas.evening import Evening
from gamenight.schemas.protocol import Ack, Claiming, Entrance, Notices, ServerMessage, Update, View

WARNING_SECONDS = (60, 10)
"""How long before a deadline it is called out."""

AWARDS_WAIT_SECONDS = 5
"""How long a script that has ended the evening stays to hear the awards."""


class Client:
    """`shown` is called with each new view."""

    def __init__(
        self,
        device: Device,
        url: str,
        entrance: Entrance,
        console: Console,
        language: str,
        timings: Timings = STANDARD_TIMINGS,
        *,
        alerts: bool | None = None,
        shown: Callable[[View], None] = lambda _: None,
    ) -> None:
        self.session = Session(entrance)
        self.arrived = asyncio.Event()
        self._console = console
        self._language = language
        self._alerts = Alerts(console.signal, alerts, device.folder)
        self._shown = shown
        self._device = device
        self._api = device.api(url)
        self._connection = device.connection(url, self.session, self._hear, timings)
        self._narrator = Narrator()
        self._awards = Awards(self._tell_awards)
        self._screens = Screens(REACTION_SECONDS if console.at_keyboard else 0)
        self._typist = Typist(console, self._connection, self._screens, self._words, self._prompt)
        self._changed = asyncio.Event()
        self._claiming = asyncio.Event()
        self._in_touch = False
        self._quitting = False
        self._last_awarded = 0
        self._last_prompt = ""
        self._last_delay = ""

    async def run(self, deck: Path | None = None, *, outlast_input: bool = False) -> None:
        """Until the user quits or the input ends. A seat given up or lost raises a `Refusal`."""
        reading = self._read(deck, outlast_input)
        asides = self._call_out_deadlines(), self._mention_ssh()
        try:
            await until_first_ends(self._connection.run(), reading, *asides)
        finally:
            self._alerts.stop()
            self._awards.stop()

    @property
    def left(self) -> bool:
        """Whether the seat was given up by the player's own wish."""
        return self._typist.leaving

    async def _read(self, deck: Path | None, outlast_input: bool) -> None:
        await until_first_ends(self.arrived.wait(), self._wait_for_cancel())
        if not self.arrived.is_set():
            return
        if deck and "deck" in self._screens.current.verbs:
            await self._typist.handle(f"deck use {deck}")
        elif deck:
            self._console.say(self._words()("client.deck-unused"))
        while not self._quitting and (line := await self._console.read_line()) is not None:
            await self._typist.handle(line)
            if self.left and not self.session.unsettled:
                await asyncio.Future()  # The server says why the seat is gone, which ends the run.
        if outlast_input and not self._quitting:
            await asyncio.Future()
        if not self._console.at_keyboard:
            await self._awards.wait(AWARDS_WAIT_SECONDS)

    async def _wait_for_cancel(self) -> None:
        """A claimant at the keyboard can give up. A pipe's lines are for when it has the seat."""
        if not self._console.at_keyboard:
            await asyncio.Future()
        await self._claiming.wait()
        while True:
            self._console.say(self._words()("plain.claim.cancel"))
            line = await self._console.read_line()
            if line is None or line.lower() in ("cancel", "quit", "exit", "q"):
                return

    def _hear(self, event: ServerMessage | Status) -> None:
        match event:
            case "reconnecting":
                self._in_touch = False
                self._console.say(self._words()("connection.reconnecting"))
            case "online" if self.arrived.is_set():
                self._console.say(self._words()("plain.reconnected"))
            case Claiming():
                self._console.say(progress(event, self.session, self._words()))
                self._claiming.set()
            case View() | Update():
                self._show(self._scene())
            case Notices():
                self._overhear(self._scene())
            case Ack() if not self.left:
                self._prompt()
            # A lost seat ends the run, and whoever started it says why.
            case Error() if event.code not in (ErrorCode.TOO_FAST, ErrorCode.NO_SEAT):
                self._explain(event)
            case _:
                pass

    def _show(self, scene: Scene) -> None:
        in_touch, self._in_touch = self._in_touch, True
        self._console.say(*(self._narrator.follow if in_touch else self._narrator.arrive)(scene))
        self._screens.show(scene.view.seq, self._verbs(scene))
        self._prompt(again=not in_touch or scene.view.ack is not None)
        self._last_delay = ""
        self._alerts.follow(scene.view, scene.words)
        self._awards.follow(scene.view.room.evening, scene.history)
        self._shown(scene.view)
        self._changed.set()
        self.arrived.set()

    def _overhear(self, scene: Scene) -> None:
        """Chat is only read out. Whatever is being typed or confirmed still stands."""
        self._console.say(*self._narrator.follow(scene))
        self._screens.refresh(scene.view.seq, self._verbs(scene))

    def _tell_awards(self, evening: Evening) -> None:
        """Once an evening, though a change of name fetches them again."""
        if evening.number != self._last_awarded:
            self._last_awarded = evening.number
            self._console.say(*tell_awards(evening.awards, self._words()))

    def _explain(self, error: Error) -> None:
        sentence = self._words().error(error)
        if error.retry_ms is None:
            self._console.say(sentence)
            self._prompt()
        elif sentence != self._last_delay:
            self._last_delay = sentence
            self._console.say(sentence)

    def _prompt(self, *, again: bool = True) -> None:
        usages = [verb.usage for verb in self._screens.current.verbs.values() if verb.featured]
        prompt = self._words()("plain.prompt", choices="; ".join(usages))
        if again or prompt != self._last_prompt:
            self._last_prompt = prompt
            self._console.say(prompt)

    async def _mention_ssh(self) -> None:
        """It takes a request of its own, which the first prompt does not wait for."""
        await self.arrived.wait()
        if not (scene := self._scene()).playing:
            self._console.say(*await ssh_invitation(scene))
        await asyncio.Future()

    async def _call_out_deadlines(self) -> None:
        await self.arrived.wait()
        while True:
            self._changed.clear()
            scene = self._scene()
            deadline = scene.playing and self._narrator.game(scene).deadline(scene.playing.table)
            is_running = deadline and not time_is_held(scene.view)
            left = (deadline - self.session.now()) / 1000 if deadline and is_running else 0
            waits = [left - warning for warning in WARNING_SECONDS if left - warning > 1]
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), min(waits, default=None))
            if deadline and not self._changed.is_set():
                self._console.say(scene.words("plain.time-left", time=scene.time_until(deadline)))

    def _verbs(self, scene: Scene) -> Verbs:
        words = scene.words
        spoken = "; ".join(f"language {language}" for language in languages())
        return self._narrator.verbs(scene) | {
            "language": Verb(self._switch_language, spoken, words("plain.about.language")),
            "alerts": Verb(
                self._switch_alerts, "alerts on; alerts off", words("plain.about.alerts")
            ),
            "quit": Verb(self._quit, "quit", words("plain.about.quit"), shortcuts=("exit", "q")),
            "help": Verb(self._help, "help", words("plain.about.help"), True, shortcuts=("?",)),
        }

    def _help(self, _: str) -> list[str]:
        words = self._words()
        return [*help_for(self._screens.current.verbs, words), words("plain.help.shorter")]

    def _switch_language(self, typed: str) -> list[str]:
        self._language = self._device.language(typed or "?")
        self._device.folder.remember(language=self._language)
        self._in_touch = False
        self._show(self._scene())
        return []

    def _switch_alerts(self, typed: str) -> list[str]:
        words, choices = self._words(), [("on", True), ("off", False)]
        on = pick_one(typed, choices, lambda on: "alerts on" if on else "alerts off", words)
        self._alerts.switch(on)
        self._alerts.follow(self._scene().view, words)
        return [words("client.alerts", on=on)]

    def _quit(self, _: str) -> list[str]:
        self._quitting = True
        return []

    def _words(self) -> Words:
        view = self.session.view
        settings = view.room.lobby.settings if view else None
        return Words(self._language, self.session.names, settings)

    def _scene(self) -> Scene:
        assert self.session.view is not None
        return Scene(self.session.view, self._words(), self.session, self._api, self._device)
