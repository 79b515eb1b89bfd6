"""One stay in a room, seated or watching: the connection, and what has been heard over it."""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import NoReturn

from gamenight.clients import advice
from gamenight.clients.api import refusal_from
from gamenight.clients.awards import Awards
from gamenight.clients.claims import gives_up_seat
from gamenight.clients.connection import STANDARD_TIMINGS, Status
from gamenight.clients.room_history import RoomHistory
from gamenight.clients.room_words import offer_of_lock
from gamenight.clients.session import Session
from gamenight.clients.terminal.drawing import QUIET, URGENT
from gamenight.clients.terminal.keys import Key, Reaction, key
from gamenight.clients.terminal.page import Stage
from gamenight.clients.terminal.pages.dialogs import Confirm
from gamenight.clients.typed_settings import check_settings_taken
from gamenight.clients.words import Words
from gamenight.schemas.base import Command, Notice
from gamenight.schemas.errors import Error, ErrorCode
from gamenight.schemas.protocol import Entrance, Notices, ServerMessage, Update, View, Welcome
from gamenight.schemas.room import ChatSaid, Lock, PlayerHidden

MOST_HEARD = 500


class Visit:
    """`welcomed` is called whenever the server lets the viewer in, and `shown` on each new view."""

    def __init__(
        self,
        app: Stage,
        url: str,
        entrance: Entrance,
        welcomed: Callable[[Welcome], None],
        shown: Callable[["Visit"], None],
    ) -> None:
        self.app = app
        self.api = app.device.api(url)
        self.session = Session(entrance)
        self.connection = app.device.connection(url, self.session, self._hear, STANDARD_TIMINGS)
        self.heard: deque[Notice] = deque(maxlen=MOST_HEARD)
        self.latest: tuple[Notice, ...] = ()
        self.awards = Awards(lambda _: app.redraw())
        self.leaving = False
        self.changing = asyncio.Lock()
        self._welcomed = welcomed
        self._shown = shown
        self._held_up = False

    @property
    def view(self) -> View:
        assert self.session.view is not None, "No page of the room opens before its first view."
        return self.session.view

    @property
    def words(self) -> Words:
        return self.app.words.at_table(self.session.names, self.view.room.lobby.settings)

    @property
    def link(self) -> str:
        return self.session.invite_link(self.connection.url)

    @property
    def history(self) -> RoomHistory:
        return self.app.device.history(self.api.url, self.view.room.code)

    def offers(self, control: type[Command]) -> bool:
        return any(isinstance(offered, control) for offered in self.view.controls)

    async def stay(self) -> NoReturn:
        try:
            await self.connection.run()
        finally:
            self.app.alerts.stop()
            self.awards.stop()

    def while_round_stands(self) -> Callable[[], bool]:
        """A test that holds until a round next starts or ends."""

        def stage() -> tuple[int, bool] | None:
            round = self.view.round
            return (round.number, round.over) if round else None

        then = stage()
        return lambda: stage() == then

    def switch_alerts(self) -> None:
        alerts = self.app.alerts
        alerts.switch(not alerts.on)
        alerts.follow(self.view, self.words)
        self.app.say(self.words("client.alerts", on=alerts.on), QUIET)

    async def send(self, command: Command) -> None:
        """Wait until the command is stored. Raises a `Refusal` if it never will be."""
        if error := await self.connection.send(command):
            raise refusal_from(error)
        check_settings_taken(command, self.view)

    def giving(self, command: Command, question: str | None = None, **shown: object) -> Reaction:
        """What sends the command as an answer to the present view, asking first if it is grave.

        `question` replaces the one that the command usually has.
        """
        step, round_stands = self.view.seq, self.while_round_stands()
        offer = offer_of_lock(self.view, command, self.words)

        def give() -> None:
            # A key that is held down or pressed twice means it once.
            if all(act.command != command for act in self.session.unsettled.values()):
                self.leaving = gives_up_seat(command, self.view)
                fate = self.connection.send(command, step)
                fate.add_done_callback(lambda fate: self._report(command, fate.result(), offer))

        def ask(question: str) -> None:
            confirm = Confirm(self.app, question, give)
            confirm.has_purpose = round_stands
            self.app.open(confirm)

        question = question or self.words.confirmation(command, **shown)
        return partial(ask, question) if question else give

    def key(self, names: str, command: Command, *, weighty: bool = False) -> Key:
        return key(names, self.words.command(command), self.giving(command), weighty=weighty)

    def _report(self, command: Command, error: Error | None, lock_offer: str | None) -> None:
        if error:
            self.app.say(self.words.error(error))
        elif lock_offer and self.app.page.draft is None:
            self.app.open(Confirm(self.app, lock_offer, self.giving(Lock(locked=True))))
        elif lock_offer:
            self.app.say(lock_offer, URGENT)
        elif offer := advice.offer_after(command, self.view, self.words):
            self._put_to_host(offer)

    def _put_to_host(self, offer: advice.Offer) -> None:
        """A host who has gone on to another page finds the offer among the lobby's keys."""
        if self.app.page.beneath is None:
            confirm = Confirm(self.app, offer.reason, self.giving(offer.command), offer.label)
            confirm.has_purpose = lambda: offer in advice.offers(self.view, self.words)
            self.app.open(confirm)

    def _note(self, notices: tuple[Notice, ...]) -> None:
        """Chat is no news: it has its own place, in the view's talk."""
        if any(isinstance(notice, PlayerHidden) for notice in notices):
            self.heard.clear()
        news = tuple(notice for notice in notices if not isinstance(notice, ChatSaid))
        self.heard += news
        self.latest = news or self.latest

    def _hear(self, event: ServerMessage | Status) -> None:
        match event:
            case Welcome():
                self._welcomed(event)
            case View() | Update() | Notices():
                self._note(event.notices)
                self.app.alerts.follow(self.view, self.words)
                self.awards.follow(self.view.room.evening, self.history)
                if self._held_up:
                    self._held_up = False
                    self.app.say("")
                self._shown(self)
            case Error(retry_ms=int()) if event.code != ErrorCode.TOO_FAST:
                self._held_up = True
                self.app.say(self.app.words.error(event), URGENT)
            case "reconnecting":
                self.app.say("")
            case _:
                pass
        self.app.redraw()
