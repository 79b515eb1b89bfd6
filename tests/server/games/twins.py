"""One scripted evening of Kenneth on a real node, with the second round's secrets planted."""

from collections import defaultdict
from dataclasses import replace as replace_part
from itertools import count
from random import Random
from types import SimpleNamespace

import pytest
from aiohttp.test_utils import TestClient, TestServer
from msgspec import Struct
from msgspec.structs import replace

from gamenight.schemas.base import Term
from gamenight.schemas.errors import Refusal
from gamenight.schemas.kenneth import (
    Accuse,
    Answer,
    AnswerCue,
    Ask,
    AskCue,
    Pass,
    Pause,
    Role,
    SkipTurn,
    Suggest,
    Unpause,
    Vote,
)
from gamenight.schemas.protocol import PROTOCOL_VERSION, Act, Claim, Create, Join, Resume, Watch
from gamenight.schemas.room import (
    ApproveClaim,
    CallOff,
    Configure,
    HandOver,
    Leave,
    RefuseClaim,
    Say,
    Start,
)
from gamenight.server.core import rules
from gamenight.server.core.tokens import room_codes
from gamenight.server.games.kenneth.events import Dealt
from gamenight.server.runtime.node import Node
from gamenight.server.runtime.services import Services
from gamenight.server.runtime.socket_handler import SocketHandler
from gamenight.server.runtime.viewer import encode
from gamenight.server.web.app import create_app
from gamenight.server.web.config import Config
from tests.support.commands import every_command
from tests.support.memory_store import MemoryStore
from tests.support.table import ANN, BOB, CAT, DAN, EVE, FAY, KENNETH, NAMES, SPECTATOR, token_of

DEALT_IN = (ANN, BOB, CAT, DAN, EVE)
CLAIMANT = "claimant"
VIEWERS = {*DEALT_IN, FAY, SPECTATOR, CLAIMANT}
"""Ann hosts at first. Fay joins during the round, and later hosts it without playing."""

CODE = next(room_codes(token_of("Ann")))
COMMANDS = every_command((*DEALT_IN, FAY))
ROUTES = ("rounds", "rounds/1", "rounds/2", "standings", "evenings", "export", "deck", "deck.csv")
DICE = Random(0)


class Secrets(Struct):
    """`place` is the location's place in the round's list. `roles` has one for Kenneth too."""

    kenneth: int = DAN
    place: int = 0
    roles: tuple[str, ...] = ("Cook", "Guest", "Porter", "Singer", "Waiter")

    def planted_in(self, dealt, listed):
        roles = {p: Role(Term(self.roles[p - 1])) for p in dealt.players if p != self.kenneth}
        location = listed[dealt.shortlist[self.place] if dealt.shortlist else self.place]
        return replace(dealt, kenneth=self.kenneth, location=location, roles=roles)


async def overhear(game, settings, secrets):
    """All the bytes that each viewer gets until the second round ends, and the ending itself."""
    evening = _Evening(_rigged(game, secrets))
    async with TestClient(TestServer(create_app(evening.node, Config()))) as evening.http:
        await evening.play_a_round_and_start_another(settings)
        await evening.play_on(settings)
        heard = {viewer: list(messages) for viewer, messages in evening.heard.items()}
        await evening.act(FAY, CallOff())
        return heard, evening.heard[SPECTATOR][-1]


def _rigged(game, secrets):
    def decide(state, command, context):
        events = game.rules.decide(state, command, context)
        is_second_deal = state.round and isinstance(events[0], Dealt)
        return [secrets.planted_in(events[0], state.listed)] if is_second_deal else events

    return replace_part(game, rules=SimpleNamespace(decide=decide, deadline=game.rules.deadline))


class _Evening:
    def __init__(self, game):
        self.now = 1_000_000
        self.node = Node(Services(MemoryStore(), {KENNETH: game}, lambda: self.now, Random(0)))
        self.heard = defaultdict(list)
        self.handlers = {}
        self.ids = defaultdict(count)

    async def play_a_round_and_start_another(self, settings):
        await self.enter(ANN, Create(PROTOCOL_VERSION, token_of("Ann"), "Ann", KENNETH))
        for player in DEALT_IN[1:]:
            await self.join(player)
        await self.enter(SPECTATOR, Watch(PROTOCOL_VERSION, CODE))
        for command in (Configure(settings), Start(), CallOff(), Start()):
            await self.act(ANN, command)
        await self.join(FAY)
        await self.read_routes()

    async def play_on(self, settings):
        """Go through every phase without ending the round, and pry in each."""
        await self.claim_in_vain(DAN)
        await self.act(DAN, Say("It is not me"))
        await self.talk(settings)
        await self.act(ANN, Pause())
        await self.pry()
        await self.act(ANN, HandOver(FAY))
        await self.act(FAY, Unpause())
        await self.act(BOB, Accuse(DAN))
        await self.act(CAT, Vote(True))
        await self.pry()
        await self.act(EVE, Vote(False))
        await self.act(DAN, Accuse(CAT))
        await self.wait(settings.vote_seconds)
        await self.act(EVE, Leave())
        await self.pry()
        if settings.rules == "classic":
            await self.wait(settings.minutes * 60)
            await self.act(self.table.last_call.player, Pass())
            await self.pry()
            caller = self.table.last_call.player
            await self.act(caller, Accuse(CAT if caller == DAN else DAN))
            await self.pry()
        await self.read_routes()

    async def claim_in_vain(self, player):
        """A stranger gets as far as the countdown, and tries every command at each stage."""
        claim = Claim(PROTOCOL_VERSION, token_of("a stranger"), NAMES[player - 1], CODE)
        await self.enter(CLAIMANT, claim)
        for step in (self.wait(15), self.act(ANN, ApproveClaim(1)), self.wait(19)):
            await step
            for command in COMMANDS:
                with pytest.raises(Refusal) as refused:
                    await self.act(CLAIMANT, command)
                self.heard[CLAIMANT].append(encode(refused.value.as_error()))
        await self.act(BOB, RefuseClaim(1))

    async def talk(self, settings):
        """Everyone asks once, and is asked once."""
        typed = settings.questions == "typed"
        for _ in DEALT_IN:
            asker = self.table.turn
            asked = asker % len(DEALT_IN) + 1
            if settings.suggestions:
                await self.act(asker, Suggest())
            cue = AskCue(asked, self.table.offer[-1]) if settings.cue_cards else None
            await self.act(asker, cue or Ask(asked, "Cold?" if typed else ""))
            if asked == DAN:
                await self.pry()
            if typed or cue:
                await self.act(asked, AnswerCue(1) if cue else Answer("Yes"))
        await self.act(ANN, SkipTurn())

    async def pry(self):
        """Everyone still here opens a second tab and tries every command."""
        for viewer in [SPECTATOR, *self.history.room.seats]:
            token = viewer and token_of(NAMES[viewer - 1])
            again = (
                Resume(PROTOCOL_VERSION, token, CODE) if token else Watch(PROTOCOL_VERSION, CODE)
            )
            (await self.enter(viewer, again)).end()
            for command in COMMANDS:
                await self.attempt(viewer, command)

    async def attempt(self, viewer, command):
        """Hear the error. A command that would change the round is only noted as accepted."""
        if viewer and self.would_accept(viewer, command):
            self.heard[viewer].append(b"accepted")
            return
        try:
            await self.act(viewer, command)
        except Refusal as refusal:
            self.heard[viewer].append(encode(refusal.as_error()))

    def would_accept(self, player, command):
        room, step = self.history.room, self.history.head.seq
        attendance = self.node.rooms[CODE].audience.attendance
        try:
            return bool(rules.decide(room, player, command, step, attendance, self.now, DICE))
        except Refusal:
            return False

    async def read_routes(self):
        for route in ROUTES:
            response = await self.http.get(f"/api/rooms/{CODE}/{route}")
            assert response.status == (404 if route == "rounds/2" else 200)
            self.heard[SPECTATOR].append(await response.read())

    async def wait(self, seconds):
        self.now += seconds * 1000
        await self.node.rooms[CODE].refresh()

    async def join(self, player):
        name = NAMES[player - 1]
        await self.enter(player, Join(PROTOCOL_VERSION, token_of(name), name, CODE))

    async def enter(self, viewer, entrance):
        heard = self.heard[viewer]
        socket = SimpleNamespace(send=heard.append, hang_up=lambda: heard.append(b"hung up"))
        handler = SocketHandler(self.node, socket, public_url=None, max_spectators=2)
        await handler.enter(entrance)
        self.handlers.setdefault(viewer, handler)
        return handler

    async def act(self, viewer, command):
        act = Act(str(next(self.ids[viewer])), self.history.head.seq, command)
        await self.handlers[viewer].act(act)

    @property
    def history(self):
        return self.node.rooms[CODE].history

    @property
    def table(self):
        room = self.history.room
        return room.game.views.table(room.state)
