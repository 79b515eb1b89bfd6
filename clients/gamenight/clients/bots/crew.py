"""A crew of bots at one table. They host a room of their own, and are guests in anyone else's."""

import asyncio
from itertools import count
from random import Random

from gamenight.clients.bots.bot import Bot
from gamenight.clients.bots.games import Move, strategy_for
from gamenight.clients.bots.plan import Hooks, Outcome, Plan
from gamenight.clients.session import new_token
from gamenight.clients.typed_settings import with_setting
from gamenight.clients.words import Words
from gamenight.schemas.base import Command, Settings
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.games import GAME_IDS
from gamenight.schemas.protocol import PROTOCOL_VERSION, Create, Entrance, Join, View
from gamenight.schemas.room import ChooseGame, Configure, Start, TakeOver

HASTY_EXIT_SECONDS = 2


async def play_rounds(plan: Plan, hooks: Hooks) -> Outcome:
    """Take seats, play the rounds, and leave. Raises a `Refusal` if that cannot be done."""
    crew = Crew(plan, hooks)
    time_to_leave: float = HASTY_EXIT_SECONDS
    try:
        outcome = await crew.play()
        time_to_leave = plan.give_up
        return outcome
    finally:
        await asyncio.gather(*(bot.leave(time_to_leave) for bot in crew.bots))


class Crew:
    def __init__(self, plan: Plan, hooks: Hooks) -> None:
        self.bots: list[Bot] = []
        self._plan = plan
        self._hooks = hooks
        self._random = Random(plan.seed)
        self._numbers = count(1)
        self._seated_at = 0

    async def play(self) -> Outcome:
        first = (await self._seat_a_bot(self._plan.room)).view
        if self._plan.settings and self._plan.room is None:
            await self.bots[0].configure(self._wanted_settings(first))
        for _ in range(self._plan.players - 1):
            await self._seat_a_bot(first.room.code)
        self._seated_at = self.bots[-1].view.seq
        if self._plan.room is None:
            self._check_numbers(self.bots[-1].view)
        self._hooks.seated(first.room.code)
        sitting_out = first.round is not None and not first.round.over
        last_round = first.room.finished_rounds + sitting_out + self._plan.rounds
        await self._play_until(last_round)
        return Outcome(first.room.code, self._plan.rounds)

    async def _seat_a_bot(self, room: str | None) -> Bot:
        url = self._plan.urls[len(self.bots) % len(self._plan.urls)]
        while True:
            random, known = Random(self._random.random()), bool(self.bots)
            bot = Bot(url, self._entrance(room), self._plan, self._hooks, random, known=known)
            self.bots.append(bot)
            try:
                await bot.enter()
            except Refusal as refusal:
                self.bots.remove(bot)
                if refusal.code != ErrorCode.NAME_TAKEN:
                    raise
            else:
                return bot

    def _entrance(self, room: str | None) -> Entrance:
        name = Words()("bots.name", number=next(self._numbers))
        if room:
            return Join(PROTOCOL_VERSION, new_token(), name, room)
        game = self._plan.game or GAME_IDS[0]
        return Create(PROTOCOL_VERSION, new_token(), name, game, self._plan.create_key)

    async def _play_until(self, last_round: int) -> None:
        """A host may remove bots. The rest play on, for as long as any is left."""
        games = [asyncio.create_task(bot.play(self._decide, last_round)) for bot in self.bots]
        removed = 0
        try:
            for game in asyncio.as_completed(games):
                try:
                    await game
                except Refusal as refusal:
                    removed += 1
                    if refusal.code != ErrorCode.NO_SEAT or removed == len(games):
                        raise
        finally:
            for task in games:
                task.cancel()
            await asyncio.gather(*games, return_exceptions=True)

    def _decide(self, bot: Bot) -> Move | None:
        view = bot.view
        if view.round and not view.round.over:
            return strategy_for(view.room.game)(view.round, bot.random)
        if view.room.host == view.you:
            command = self._as_host(bot)
            return Move(command) if command else None
        return Move(TakeOver()) if self._should_take_over(view) else None

    def _as_host(self, bot: Bot) -> Command | None:
        view, room = bot.view, bot.view.room
        if self._plan.game not in (None, room.game):
            return ChooseGame(self._plan.game or room.game)
        wanted = Configure(self._wanted_settings(view))
        # The server may tidy what it stores, so asking once has to be enough.
        if wanted.settings != room.lobby.settings and wanted not in bot.stored:
            return wanted
        if view.seq < self._seated_at:
            return None  # This bot has yet to hear of the last arrivals.
        self._check_numbers(view)
        return Start() if Start() in view.controls else None

    def _wanted_settings(self, view: View) -> Settings:
        settings = view.room.lobby.settings
        for name, value in self._plan.settings.items():
            settings = with_setting(view.room.game, settings, name, value)
        return settings

    def _check_numbers(self, view: View) -> None:
        """Do not wait for players who will never come."""
        if view.room.needs and not self._has_company(view):
            raise Refusal(ErrorCode.TOO_FEW_PLAYERS, least=len(view.room.seats) + view.room.needs)

    def _should_take_over(self, view: View) -> bool:
        """Only a room with no host and no people in it. A host who is merely away stays host."""
        ours = [seat.id for seat in view.room.seats if not seat.bot]
        return view.room.host is None and not self._has_company(view) and ours[:1] == [view.you]

    def _has_company(self, view: View) -> bool:
        ours = {bot.view.you for bot in self.bots}
        return any(seat.id not in ours and not seat.bot for seat in view.room.seats)
