"""A game of Shut the Box with loaded dice, for tests that read given, when, then."""

from random import Random

import pytest

from gamenight.schemas.errors import Refusal
from gamenight.schemas.protocol import RoundView
from gamenight.schemas.room import Configure, Leave, Player, Start
from gamenight.schemas.shut_the_box import BoxSettings, Close, Roll
from gamenight.server.core.game import BotView, Context, TimeUp, finish
from gamenight.server.games.shut_the_box import GAME
from gamenight.server.games.shut_the_box.events import Started
from gamenight.server.games.shut_the_box.state import Turn

ANN, BOB, CAT, DAN = 1, 2, 3, 4
NAMES = {ANN: "Ann", BOB: "Bob", CAT: "Cat", DAN: "Dan"}


class Loaded(Random):
    def __init__(self, dice):
        super().__init__()
        self.dice = dice

    def choice(self, throws):
        assert self.dice in throws
        return self.dice


class Table:
    """Each command returns its events. `events` holds the latest round's."""

    def __init__(self, players=1, bots=None, **settings):
        self.state, self.now, self.bots = GAME.initial, 0, bots or {}
        self.events, self.notices = [], []
        self.seats = list(range(1, players + 1))
        if settings:
            self.configure(**settings)

    def send(self, actor, command, random=None):
        players = tuple(Player(seat, f"P{seat}", self.bots.get(seat)) for seat in self.seats)
        context = Context(actor, actor == ANN, players, self.now, random or Random(0))
        events = GAME.rules.decide(self.state, command, context)
        self.notices = []
        for event in events:
            self.events = [event] if isinstance(event, Started) else [*self.events, event]
            self.state = GAME.evolve(self.state, event, self.now)
            self.notices += GAME.views.notices(self.state, event)
        return events

    def refusal(self, actor, command):
        with pytest.raises(Refusal) as refused:
            self.send(actor, command)
        return refused.value

    def configure(self, **settings):
        return self.send(ANN, Configure(BoxSettings(**settings)))

    def start(self):
        self.send(ANN, Start())
        return self

    def roll(self, *dice):
        return self.send(self.view.player, Roll(len(dice)), Loaded(dice))

    def close(self, *levers):
        return self.send(self.view.player, Close(levers))

    def time_up(self):
        return self.send(None, TimeUp())

    def leave(self, player):
        self.seats.remove(player)
        return self.send(player, Leave())

    def close_all_but(self, *keep):
        """Close the other levers one at a time from the top, and return the last events."""
        moves = [(lever,) for lever in reversed(self.view.open) if lever not in keep]
        if moves[-1:] == [(1,)] and max(keep, default=0) >= 7:  # Two dice cannot make 1.
            moves[-2:] = [(1, *moves[-2])]
        events = []
        for levers in moves:
            total = sum(levers)
            self.roll(*((total // 2, total - total // 2) if total > 1 else (1,)))
            events = self.close(*levers)
        return events

    def score(self, *keep):
        """End the turn with these levers open, on a roll that none of them can play."""
        self.close_all_but(*keep)
        assert sum(keep) < 12
        return self.roll(6, 6)

    def shut(self):
        return self.close_all_but()

    def bot_move(self, random):
        return self.bot_plan(random).command

    def bot_plan(self, random):
        """The plan of the bot whose turn it is, from what its seat is shown."""
        seen = RoundView(1, (), GAME.views.setup(self.state), self.view, actions=self.actions)
        return GAME.bot(BotView(self.view.player, self.bots[self.view.player], seen, ()), random)

    def summary(self):
        return finish(GAME.summarise(self.state, self.events, NAMES))

    @property
    def in_play(self):
        return isinstance(self.state.phase, Turn)

    @property
    def view(self):
        return GAME.views.table(self.state)

    @property
    def actions(self):
        return GAME.views.actions(self.state, self.view.player, False)

    @property
    def lobby(self):
        return GAME.views.lobby(self.state)

    @property
    def balances(self):
        return {total.player: total.chips for total in self.lobby.totals}

    @property
    def deadline(self):
        return GAME.rules.deadline(self.state)
