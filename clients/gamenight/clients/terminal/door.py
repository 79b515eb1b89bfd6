"""The way into a room: asking for what is missing, taking a seat, and coming back out."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from textual.worker import Worker

from gamenight.clients.device import StartServer
from gamenight.clients.known_rooms import KnownRoom, RoomNotes
from gamenight.clients.launch import Launch
from gamenight.clients.links import base_url, parse_room
from gamenight.clients.seats import ABOUT_THE_NAME, Seat
from gamenight.clients.session import Session
from gamenight.clients.terminal.app import Terminal
from gamenight.clients.terminal.drawing import QUIET, text
from gamenight.clients.terminal.pages.dialogs import Prompt
from gamenight.clients.terminal.pages.history import History
from gamenight.clients.terminal.pages.menu import Item, Question
from gamenight.clients.terminal.pages.start import Connecting, Start
from gamenight.clients.ways_in import (
    WaysIn,
    farewell,
    question_of_move,
    wants_a_server,
    ways_in,
    without_asking,
)
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.protocol import PROTOCOL_VERSION, Entrance, Watch, Welcome
from gamenight.schemas.room import MAX_NAME
from gamenight.schemas.text import clean_text

if TYPE_CHECKING:
    from gamenight.clients.terminal.visit import Visit


class Door:
    def __init__(self, app: Terminal, launch: Launch) -> None:
        self.app = app
        self._device = app.device
        known = app.device.folder.preferences()
        self.name = launch.name or known.name
        # Told to create a room, it does so here unless told where, as the plain client does.
        usual = None if launch.game and not launch.room else known.url
        self.url = app.device.server(launch.url or usual)
        self._launch = launch
        self._create_key = launch.create_key
        self._from_command_line = bool(launch.room or launch.game)
        self._stay: Worker[None] | None = None
        self.visit: Visit | None = None

    def play(self) -> None:
        launch = self._launch
        self.app.show_only(Start(self.app, self))
        self._return_or_enter(launch)

    def watch(self, room: str | None) -> None:
        self.app.show_only(Start(self.app, self))
        if room:
            self._go(self.url, Watch(PROTOCOL_VERSION, room), self._launch)
        else:
            self.ask_for_room(self.watch)

    def join(self, room: str) -> None:
        self._return_or_enter(Launch(url=self.url, room=room, name=self.name))

    def host(self, game: str) -> None:
        self._from_command_line = False
        self._enter(Launch(url=self.url, game=game))

    def look_back(self, room: KnownRoom) -> None:
        """A room's history, which takes no seat, and from there the way back in."""

        def join() -> None:
            self.url, self._from_command_line = self._device.server(room.url), False
            self._return_or_enter(Launch(url=self.url, room=room.code, name=self._launch.name))

        past = self._device.history(room.url, room.code)
        self.app.open(History(self.app, past, room.title, join))

    def step_out(self) -> None:
        """Back to the start page. A seat is kept."""
        if self._stay:
            self._stay.cancel()
        self._from_command_line = False
        self.app.show_only(Start(self.app, self))
        self.app.say(self.app.parting or "", QUIET)

    def ask_for_room(self, then: Callable[[str], None]) -> None:
        def take(typed: str) -> None:
            url, room = parse_room(typed)
            self.url = self._device.server(url or self.url)
            self._from_command_line = False
            then(room)

        self.app.open(Prompt(self.app, self.app.words("terminal.room-or-link"), take))

    def ask_for_server(self) -> None:
        def take(typed: str) -> None:
            self.url = self._device.server(base_url(typed))

        self.app.open(Prompt(self.app, self.app.words("terminal.server"), take, self.url))

    def ask_for_name(self, then: Launch | None = None) -> None:
        def take(typed: str) -> None:
            self.name = clean_text(typed, MAX_NAME)
            if then:
                self._enter(then)

        usual = self.name or self._device.suggested_name
        self.app.open(Prompt(self.app, self.app.words("terminal.name"), take, usual))

    def _ask_for_key(self, then: Launch) -> None:
        def take(typed: str) -> None:
            self._create_key = typed
            self._enter(then)

        prompt = Prompt(self.app, self.app.words("terminal.create-key"), take)
        prompt.secret = True
        self.app.open(prompt)

    def _return_or_enter(self, wish: Launch) -> None:
        if seat := self._device.seats.find(wish):
            self._sit(seat, wish)
        elif seat := self._device.seats.find_elsewhere(wish):
            self._ask_whether_moved(seat, wish)
        else:
            self._enter(wish)

    def _ask_whether_moved(self, seat: Seat, wish: Launch) -> None:
        def moved() -> None:
            seat.move_to(self.url)
            self._sit(seat, wish)

        def not_moved() -> None:
            seat.release()
            self._enter(wish)

        # The safe answer is the one under the cursor.
        words = self.app.words
        items = [Item(text(words("word.no")), not_moved), Item(text(words("word.yes")), moved)]
        self.app.open(
            Question(self.app, question_of_move(seat, self.url, words), items, seat.release)
        )

    def _ask_who(self, ways: WaysIn, wish: Launch) -> None:
        def as_someone_else(name: str) -> None:
            self._sit(ways.as_someone_else(clean_text(name, MAX_NAME)), wish)

        def someone_else() -> None:
            if ways.needs_another_name:
                self.app.open(Prompt(self.app, words("client.another-name"), as_someone_else))
            else:
                as_someone_else(ways.typed_name)

        words, self._from_command_line = self.app.words, False
        me = text(words("claim.that-is-me", name=ways.name))
        items = [Item(me, lambda: self._sit(ways.claim(), wish))]
        if ways.open_to_others:
            items.append(Item(text(words("claim.someone-else")), someone_else))
        self.app.open(Question(self.app, words.error(ways.refusal), items, lambda: None))

    def _offer_to_host(
        self, start: StartServer, seat: Seat, refusal: Refusal, wish: Launch
    ) -> None:
        async def host(shared: bool) -> None:
            await start(url, shared)
            self.app.say("")
            (self._return_or_enter if seat.found else self._enter)(wish)

        def chosen(shared: bool) -> None:
            self.app.say(words("client.hosting.starting"), QUIET)
            self.app.attempt(partial(host, shared))

        words, url = self.app.words, seat.saved.url
        items = [
            Item(text(words("client.hosting.choice", shared=shared)), partial(chosen, shared))
            for shared in (False, True)
        ]
        declined = partial(self._turn_back, refusal, wish)
        self.app.open(Question(self.app, words("client.hosting.offer"), items, declined))

    def _enter(self, wish: Launch) -> None:
        if not (wish.room or wish.game):
            return
        if not self.name:
            self.ask_for_name(then=wish)
            return
        try:
            seats = self._device.seats
            seat = seats.new(self.url, self.name, room=wish.room, game=wish.game, claim=wish.claim)
            self._sit(seat, wish)
        except Refusal as refusal:
            self._turn_back(refusal, wish)

    def _sit(self, seat: Seat, wish: Launch) -> None:
        self._go(seat.saved.url, seat.entrance(self._create_key, can_ask=True), wish, seat)

    def _go(self, url: str, entrance: Entrance, wish: Launch, seat: Seat | None = None) -> None:
        async def stay() -> None:
            try:
                with seat or nullcontext():
                    await self._visit_room(url, entrance, seat)
            except Refusal as refusal:
                self.app.parting = None
                self._device.rooms.drop_if_gone(url, seat.saved.room if seat else None, refusal)
                self.app.show_only(Start(self.app, self))
                if seat:
                    self._try_again(seat, refusal, wish)
                else:
                    self._turn_back(refusal, wish)

        self.visit = None
        self.app.show_only(Connecting(self.app, url, self._session, self.step_out))
        self._stay = self.app.attempt(stay)

    def _session(self) -> Session | None:
        return self.visit.session if self.visit else None

    async def _visit_room(self, url: str, entrance: Entrance, seat: Seat | None) -> None:
        # The network library is slow to import, so the first screen does not wait for it.
        await self.app.painted.wait()
        from gamenight.clients.terminal.pages.room import RoomPage
        from gamenight.clients.terminal.visit import Visit

        page: RoomPage | None = None
        notes = RoomNotes(url, self._device.rooms)

        def welcomed(welcome: Welcome) -> None:
            self._from_command_line = False
            self.url = url
            if seat:
                seat.confirm(welcome)
            else:
                self._device.folder.remember(url=url)

        def shown(visit: Visit) -> None:
            nonlocal page
            if page is None:
                page = RoomPage(visit, self.step_out, self._launch.deck)
                self._launch = replace(self._launch, deck=None)
                self.app.show_only(page)
            if seat:
                seat.follow(visit.view)
                notes.follow(visit.view)
                self.name = seat.saved.name
                self.app.parting = self._device.parting(seat, self.app.words)
            page.follow()

        self.visit = Visit(self.app, url, entrance, welcomed, shown)
        await self.visit.stay()

    def _try_again(self, seat: Seat, refusal: Refusal, wish: Launch) -> None:
        start = self._device.start_server
        if refusal.code == ErrorCode.NO_SEAT and self.visit and self.visit.leaving:
            self.app.say(farewell(refusal, self.app.words), QUIET)
        elif another := without_asking(seat, refusal, wish):
            self._sit(another, wish)
        elif ways := ways_in(seat, refusal):
            self._ask_who(ways, wish)
        elif start and not seat.is_newcomer and wants_a_server(seat.saved.url, refusal):
            self._offer_to_host(start, seat, refusal, wish)
        elif seat.was_stale(refusal):
            self._enter(wish)
        else:
            self._turn_back(refusal, wish)

    def _turn_back(self, refusal: Refusal, wish: Launch) -> None:
        if refusal.code in ABOUT_THE_NAME:
            self.ask_for_name(then=wish)
        elif refusal.code == ErrorCode.CREATE_KEY:
            self._ask_for_key(then=wish)
        elif self._from_command_line:
            self.app.exit(refusal)
        self.app.say(self.app.words.error(refusal))
