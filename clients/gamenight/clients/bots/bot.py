"""One bot's seat: it looks, waits, and sends one command at a time."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from random import Random

from gamenight.clients.api import refusal_from
from gamenight.clients.bots.games import Move
from gamenight.clients.bots.plan import Hooks, Plan
from gamenight.clients.connection import Connection, Status
from gamenight.clients.problems import Problem
from gamenight.clients.session import Session
from gamenight.clients.tasks import until_first_ends
from gamenight.clients.typed_settings import check_settings_taken
from gamenight.schemas.base import Command, Settings
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.protocol import Entrance, ServerMessage, Update, View
from gamenight.schemas.room import Configure, Leave

SECOND_LOOK_SECONDS = 1
"""After a refusal that changed nothing, how long until the bot tries again."""

_BAD_TIMING = (ErrorCode.STALE, ErrorCode.NOT_HOST, ErrorCode.ROUND_IN_PLAY)


class Bot:
    def __init__(
        self, url: str, entrance: Entrance, plan: Plan, hooks: Hooks, random: Random, *, known: bool
    ) -> None:
        self.random = random
        self.stored: set[Command] = set()
        self._plan = plan
        self._hooks = hooks
        self._session = Session(entrance)
        self._connection = Connection(url, self._session, self._hear, plan.timings, known=known)
        self._changed = asyncio.Event()
        self._offline_limit = asyncio.timeout(None)
        self._running = asyncio.create_task(self._stay_connected())

    @property
    def view(self) -> View:
        assert self._session.view is not None
        return self._session.view

    async def enter(self) -> None:
        await until_first_ends(self._changed.wait(), self._until_lost())

    async def configure(self, settings: Settings) -> None:
        await until_first_ends(self._send(Configure(settings)), self._until_lost())

    async def play(self, decide: Callable[["Bot"], Move | None], last_round: int) -> None:
        await until_first_ends(self._play(decide, last_round), self._until_lost())

    async def leave(self, timeout: float) -> None:
        """Give up the seat if the server can be reached, so that no round waits for this bot."""
        if self._session.view and not self._running.done():
            with suppress(Refusal, TimeoutError):
                async with asyncio.timeout(timeout):
                    await until_first_ends(self._leave(), self._until_lost())
        self._running.cancel()
        await asyncio.gather(self._running, return_exceptions=True)

    async def _play(self, decide: Callable[["Bot"], Move | None], last_round: int) -> None:
        while self.view.room.finished_rounds < last_round:
            self._changed.clear()
            move = decide(self)
            if move is None:
                await self._changed.wait()
            elif not await self._changes_within(self._pause_before(move)):
                await self._send(move.command)
                await self._changes_within(SECOND_LOOK_SECONDS)

    async def _leave(self) -> None:
        # A host who starts the next round at that very moment makes the command stale.
        while not await self._send(Leave()):
            await self._changes_within(SECOND_LOOK_SECONDS)
            self._changed.clear()

    def _pause_before(self, move: Move) -> float:
        # Uneven, or every bot would speak up at the same instant.
        patience = self._plan.patience * (1 + self.random.random()) if move.out_of_turn else 0
        return self._plan.delay + patience

    async def _changes_within(self, seconds: float) -> bool:
        if seconds and not self._changed.is_set():
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._changed.wait()
        return self._changed.is_set()

    async def _send(self, command: Command) -> bool:
        """Whether the command was stored. Settings that never will be are a `Refusal`."""
        view = self.view
        fate = self._connection.send(command)
        *_, act = self._session.unsettled.values()
        if error := await fate:
            if isinstance(command, Configure) and error.code not in _BAD_TIMING:
                raise refusal_from(error)
            return False
        check_settings_taken(command, self.view)
        self.stored.add(command)
        if view.you:
            self._hooks.acknowledged(view.room.code, view.you, act)
        return True

    async def _stay_connected(self) -> None:
        try:
            async with self._offline_limit:
                await self._connection.run()
        except TimeoutError as failure:
            url, seconds = self._connection.url, round(self._plan.give_up)
            raise Refusal(Problem.SERVER_GONE, url=url, seconds=seconds) from failure

    async def _until_lost(self) -> None:
        await asyncio.shield(self._running)

    def _hear(self, event: ServerMessage | Status) -> None:
        if isinstance(event, View | Update):
            self._changed.set()
        elif isinstance(event, str):
            give_up_at = asyncio.get_running_loop().time() + self._plan.give_up
            self._offline_limit.reschedule(give_up_at if event == "reconnecting" else None)
            self._hooks.status(event)
