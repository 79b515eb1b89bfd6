"""One evening on three nodes of the real runtime, with a fake clock, store and network."""

import asyncio
import logging
from random import Random

from gamenight.server.games import load_games
from gamenight.server.runtime.loading import Rebuild
from gamenight.server.runtime.node import Node
from gamenight.server.runtime.services import Services
from tests.simulation.faults import FailingDisk, FailingStore, Weather
from tests.simulation.guests import Guest
from tests.simulation.referee import Referee, Violation
from tests.support.memory_store import MemoryStore
from tests.support.virtual_time import run_in_virtual_time, virtual_now
from tests.support.waiting import eventually

GAMES = load_games()
STORM_SECONDS = 20
CALM_SECONDS = 14


class World(logging.Handler):
    def __init__(self, seed):
        super().__init__(logging.ERROR)
        self.random = Random(seed)
        self.weather = Weather(self.random)
        self.disk = FailingDisk()
        self.referee = Referee(self)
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
        history = await self._at_rest()
        for life in self.lives:
            if life.done():
                life.result()
            life.cancel()
        for node in self.nodes:
            await node.stop()
        self.referee.judge(history)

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
        await crashed.stop()

    def _new_node(self):
        skew = self.random.randint(-200, 200)
        store = FailingStore(self.disk, self.weather)
        node = Node(Services(store, GAMES, lambda: virtual_now() + skew, self.random))
        node.start()
        return node

    def _invite(self, guest):
        self.guests.append(guest)
        self.lives.append(asyncio.create_task(guest.live()))
        return guest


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
