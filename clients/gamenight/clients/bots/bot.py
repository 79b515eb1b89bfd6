"""One bot's seat: it looks, waits, and sends one command at a time."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from random import Random

from gamenight.clients import LiveSeat
from gamenight.clients.bots.games import Move
from gamenight.clients.bots.plan import Hooks, Plan
from gamenight.clients.typed_settings import check_settings_taken
from gamenight.schemas.base import Command, Settings
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.protocol import Entrance, View
from gamenight.schemas.room import Configure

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
        self._seat = LiveSeat(
            url,
            entrance,
            give_up=plan.give_up,
            on_status=hooks.status,
            timings=plan.timings,
            known=known,
        )

    @property
    def view(self) -> View:
        return self._seat.view

    async def enter(self) -> None:
        await self._seat.open()

    async def configure(self, settings: Settings) -> None:
        await self._send(Configure(settings))

    async def play(self, decide: Callable[["Bot"], Move | None], last_round: int) -> None:
        async for _ in self._seat:
            while self.view.room.finished_rounds < last_round and (move := decide(self)):
                await self._make(move)
            if self.view.room.finished_rounds >= last_round:
                return

    async def leave(self, timeout: float) -> None:
        """Give up the seat if the server can be reached, so that no round waits for this bot."""
        await self._seat.close(leave_within=timeout)

    async def _make(self, move: Move) -> None:
        seen = self.view
        is_overtaken = await self._moves_on(seen, within=self._pause_before(move))
        if not (is_overtaken or await self._send(move.command)):
            await self._moves_on(seen, within=SECOND_LOOK_SECONDS)

    def _pause_before(self, move: Move) -> float:
        # Uneven, or every bot would speak up at the same instant.
        patience = self._plan.patience * (1 + self.random.random()) if move.out_of_turn else 0
        return self._plan.delay + patience

    async def _moves_on(self, seen: View, *, within: float) -> bool:
        """Chat does not count, or a talkative table would keep a bot from ever moving."""
        if within:
            with suppress(TimeoutError):
                async with asyncio.timeout(within):
                    async for view in self._seat:
                        if (view.room, view.round) != (seen.room, seen.round):
                            return True
        return False

    async def _send(self, command: Command) -> bool:
        """Whether the command was stored. Settings that never will be are a `Refusal`."""
        view = self.view
        try:
            act = await self._seat.act(command)
        except Refusal as refusal:
            if isinstance(command, Configure) and refusal.code not in _BAD_TIMING:
                raise
            return False
        check_settings_taken(command, self.view)
        self.stored.add(command)
        if view.you:
            self._hooks.acknowledged(view.room.code, view.you, act)
        return True
