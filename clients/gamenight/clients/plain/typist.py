"""Acting on typed lines, one at a time."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from gamenight.clients.advice import warnings
from gamenight.clients.claims import gives_up_seat
from gamenight.clients.connection import Connection
from gamenight.clients.plain.console import Console
from gamenight.clients.plain.screens import Screens
from gamenight.clients.plain.verbs import Mistyped, Order, outcome_of, split_word
from gamenight.clients.typed_settings import check_settings_taken
from gamenight.clients.words import Words
from gamenight.schemas.errors import Error, Refusal
from gamenight.schemas.protocol import View
from gamenight.schemas.room import Say, Start

KEYBOARD_WAIT_SECONDS = 2
"""How long a command may hold up the keyboard. A pipe waits until it is settled."""


class Asked(NamedTuple):
    """An order that waits to be confirmed."""

    order: Order
    step: int


class Typist:
    def __init__(
        self,
        console: Console,
        connection: Connection,
        screens: Screens,
        words: Callable[[], Words],
        prompt: Callable[[], None],
    ) -> None:
        self.leaving = False
        self._console = console
        self._connection = connection
        self._screens = screens
        self._words = words
        self._prompt = prompt
        self._asked: Asked | None = None

    async def handle(self, line: str) -> None:
        try:
            if not await self._answer_question(line):
                await self._obey(line)
        except Mistyped as mistake:
            self._reply(str(mistake))
        except Refusal as refusal:
            self._reply(self._words().error(refusal))

    def _reply(self, *lines: str) -> None:
        self._console.say(*lines)
        self._prompt()

    async def _answer_question(self, line: str) -> bool:
        """Whether the line was spent on a question. Any other line withdraws the question."""
        asked, self._asked = self._asked, None
        if asked is None:
            return False
        word, words = line.lower(), self._words()
        yes = word in ("yes", "y", words("word.yes").lower())
        # Once the game has moved, a "yes" may be meant for a vote. Then it does neither.
        if word == "ok" or (yes and asked.step >= self._screens.current.first_step):
            await self._send(*asked)
            return True
        self._console.say(words("plain.cancelled"))
        return yes or word in ("no", "n", "cancel", words("word.no").lower())

    async def _obey(self, line: str) -> None:
        if not line:
            self._prompt()
            return
        found = self._screens.interpret(line)
        if found is None:
            refusal = self._words()("plain.not-now", word=split_word(line)[0])
            reminders = (verb.reminder for verb in self._screens.current.verbs.values())
            raise Mistyped(" ".join([refusal, *filter(None, reminders)]))
        step, verb, rest = found
        if verb.needs_reading and self._screens.is_unread(verb):
            raise Mistyped(self._words()("plain.too-soon", typed=line))
        outcome = await outcome_of(verb, rest)
        if not isinstance(outcome, Order):
            self._console.say(*outcome)
        elif outcome.question:
            self._ask(outcome.question, outcome, step)
        else:
            await self._send(outcome, step)

    def _ask(self, question: str, order: Order, step: int) -> None:
        self._asked = Asked(order, step)
        self._console.say(self._words()("plain.confirm", question=question))

    async def _go_on(self, order: Order, view: View) -> None:
        """A person gets to stop a start that the steps before it have brought a warning about."""
        warned = " ".join(warnings(view, self._words()))
        if warned and isinstance(order.command, Start) and self._console.at_keyboard:
            self._ask(warned, order, view.seq)
        else:
            await self._send(order, view.seq)

    async def _send(self, order: Order, step: int) -> None:
        command, session = order.command, self._connection.session
        # Chat neither waits for a command nor holds one up.
        on_their_way = [a for a in session.unsettled.values() if not isinstance(a.command, Say)]
        if on_their_way and not isinstance(command, Say):
            raise Mistyped(self._words()("plain.one-at-a-time"))
        assert session.view is not None
        self.leaving = gives_up_seat(command, session.view)
        fate = self._connection.send(command, step)
        if isinstance(command, Say):
            fate.add_done_callback(lambda fate: self._hand_back(command, fate.result()))
        patience = KEYBOARD_WAIT_SECONDS if self._console.at_keyboard else None
        await asyncio.wait([fate], timeout=patience)
        if not fate.done():
            self._console.say(self._words()("plain.on-its-way"))
        elif fate.result() is None:
            self._screens.catch_up()
            check_settings_taken(command, session.view)
            if order.then:
                await self._go_on(Order(order.then[0], then=order.then[1:]), session.view)
            if order.report:
                self._reply(*order.report)
        else:
            self.leaving = False

    def _hand_back(self, said: Say, error: Error | None) -> None:
        if error and said.text:
            self._console.say(self._words()("plain.not-sent", text=said.text))
