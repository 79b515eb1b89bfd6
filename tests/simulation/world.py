"""One evening on three nodes of the real runtime, with a fake clock, store and network."""

import asyncio
import logging
from contextlib import suppress
from random import Random
from unittest.mock import patch

from gamenight.schemas.errors import Refusal
from gamenight.schemas.protocol import Act
from gamenight.schemas.room import Lock
from gamenight.server.games import load_games
from gamenight.server.runtime import history, node, requests
from gamenight.server.runtime.loading import Rebuild
from gamenight.server.runtime.node import Node
from gamenight.server.runtime.services import Services
from gamenight.server.store.log import StoreUnavailable
from tests.simulation.bots import with_bots
from tests.simulation.faults import FailingDisk, FailingStore, Weather
from tests.simulation.guests import Guest
from tests.simulation.referee import Referee, Violation
from tests.support.memory_store import MemoryStore
from tests.support.virtual_time import run_in_virtual_time, virtual_now
from tests.support.waiting import eventually

GAMES = with_bots(load_games(), lambda view: None)
STORM_SECONDS = 20
CALM_SECONDS = 14
HOUR_MS = 3_600_000
LANDS_AFTER_SECONDS = 2.5
SHOWN_WITHIN_SECONDS = 3


class World(logging.Handler):
    def __init__(self, seed):
        super().__init__(logging.ERROR)
        self.random = Random(seed)
        self.weather = Weather(self.random)
        self.referee = Referee(self, GAMES)
        self.disk = FailingDisk(self.referee.note_stored)
        self.nodes = []
        self.guests = []
        self.lives = []
        self.code = None

    def emit(self, record):
        self.referee.violations.append(f"logged: {self.format(record)}")

    def new_token(self):
        return self.random.randbytes(16).hex()

    async def run(self):
        self.nodes = [self._new_node() for _ in range(3)]
        host = self._invite(Guest.host(self, self.random.choice(list(GAMES))))
        await eventually(lambda: host.session.welcome)
        self.code = host.session.welcome.room
        for name in ("Ann", "Bo", "Cy"):
            self._invite(Guest.player(self, name))
        self._invite(Guest.spectator(self))
        await self._storm()
        self.weather.stormy = False
        await asyncio.sleep(CALM_SECONDS)
        await self._land_an_append_late()
        truth = await self._at_rest()
        for life in self.lives:
            if life.done():
                life.result()
            life.cancel()
        try:
            self.referee.judge(truth)
        finally:
            for running in self.nodes:
                await running.stop()

    async def _storm(self):
        for second in range(STORM_SECONDS):
            await asyncio.sleep(1)
            if self.weather.strikes(0.12):
                await self._crash(self.random.randrange(len(self.nodes)))
            if self.weather.strikes(0.08):
                count, noticed = self.random.randint(1, 4), self.random.random() < 0.5
                self.disk.lose_tail(self.code, count, noticed=noticed)
            if self.weather.strikes(0.05):
                self._invite(Guest.player(self, f"Late {second}"))
            if self.weather.strikes(0.15):
                name = self.random.choice(["Host", "Ann", "Bo", "Cy"])
                self._invite(Guest.claimant(self, f"Phone {second}", name))
            if self.weather.strikes(0.08):
                self.disk.spoil_cache(self.code, self.random)
            self.weather.clock_error = self.random.choice(
                [HOUR_MS, -HOUR_MS]
            ) * self.weather.strikes(0.05)
        self.weather.clock_error = 0

    async def _land_an_append_late(self):
        """Its sender never asks again, and the patrol is as good as absent, as on a busy node."""
        hosts = [guest for guest in self.guests if guest.is_host]
        if not hosts:
            return
        socket, view = hosts[0].socket, hosts[0].session.view
        store = socket.node.services.store
        store.next_lands_after = LANDS_AFTER_SECONDS
        with patch.object(node, "PATROL_ROOMS", 0):
            with suppress(StoreUnavailable, Refusal):
                await socket.handler.act(Act("late", view.seq, Lock(not view.room.locked)))
            store.next_lands_after = None
            await asyncio.sleep(LANDS_AFTER_SECONDS + 0.001)
            landed = self.disk.head(self.code).seq
            await asyncio.sleep(SHOWN_WITHIN_SECONDS)
            self.referee.check_shown(landed)

    async def _at_rest(self):
        """The truth, at a moment when no deadline has just fired."""
        while True:
            head = self.disk.head(self.code)
            await asyncio.sleep(0.5)
            if head == self.disk.head(self.code):
                return await Rebuild(self.code, Services(MemoryStore(self.disk), GAMES)).finish()

    async def _crash(self, index):
        crashed, self.nodes[index] = self.nodes[index], self._new_node()
        for guest in self.guests:
            if guest.socket and guest.socket.node is crashed:
                guest.socket.is_open = False
        for room in crashed.rooms.values():
            room.close()
        await crashed.services.stop()  # What was derived but not yet written is lost.

    def _new_node(self):
        skew = self.random.randint(-200, 200)
        store = FailingStore(self.disk, self.weather)
        games = with_bots(GAMES, lambda view: self.referee.inspect_bot(started, view))

        def now():
            return virtual_now() + skew + self.weather.clock_error

        started = Node(Services(store, games, now, self.random, asyncio.get_running_loop().time))
        started.start()
        return started

    def _invite(self, guest):
        self.guests.append(guest)
        self.lives.append(asyncio.create_task(guest.live()))
        return guest


# An evening is short, so nodes forget commands and take snapshots far sooner than they really do.
@patch.multiple(history, RECENT_COMMANDS=3, ENTRIES_TO_A_SNAPSHOT=5, MILESTONE_BYTES=1000)
@patch.multiple(requests, RECENT_COMMANDS=3)
def simulate(seed):
    """Run one seed, and return its world. A failure says how to repeat it."""
    world = World(seed)
    logger = logging.getLogger("gamenight")
    logger.addHandler(world)
    try:
        run_in_virtual_time(asyncio.wait_for(world.run(), timeout=600))
    except Exception as error:
        repeat = f"python -m tests.simulation --first {seed} --seeds 1"
        raise Violation(f"seed {seed}: {error!r}\nRepeat it with: {repeat}") from error
    finally:
        logger.removeHandler(world)
    return world
