"""Loads on a server, run in short slots that alternate, so that noise falls on all alike."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from bench.harness import BenchError
from bench.harness.report import Figure, p99
from bench.harness.server import Server, for_each
from bench.harness.tables.table import Table

USUAL_ROOMS = 200
MOVES_IN_A_ROUND = 30


@dataclass(frozen=True)
class Schedule:
    slots: int
    seconds: float
    warm_up_seconds: float


FULL = Schedule(slots=7, seconds=1, warm_up_seconds=3)
QUICK = Schedule(slots=7, seconds=0.6, warm_up_seconds=2)


@dataclass(frozen=True)
class Slot:
    """What one spell of load took. `latencies` holds each move's seconds to its last viewer."""

    latencies: list[float]
    seconds: float
    server_cpu: float
    redis_cpu: float
    driver_cpu: float

    @property
    def moves(self) -> int:
        return len(self.latencies)

    @property
    def cpu_us_per_move(self) -> float:
        return self.server_cpu / self.moves * 1e6

    @property
    def p99_ms(self) -> float:
        return p99(self.latencies) * 1e3


@dataclass
class Load:
    """Moves on a server's tables, which take turns, with at most one move under way at each."""

    server: Server[Table]
    slots: list[Slot] = field(default_factory=list)

    def figure(self, read: Callable[[Slot], float], unit: str) -> Figure:
        return Figure(self.server.name, [read(slot) for slot in self.slots], unit)

    @property
    def cpu(self) -> Figure:
        return self.figure(lambda slot: slot.cpu_us_per_move, "µs")

    @property
    def node_cpu(self) -> Figure:
        return self.figure(lambda s: (s.server_cpu - s.redis_cpu) / s.moves * 1e6, "µs")

    async def run(self, seconds: float, rate: int | None = None) -> Slot:
        """Play `rate` moves a second. With no rate, keep `USUAL_ROOMS` moves under way."""
        spell = _Spell(self.server.tables)
        before = self._meters()
        await (spell.pace(seconds, rate) if rate else spell.saturate(seconds))
        await spell.drain()
        if not spell.latencies:
            raise BenchError(f"{self.server.name} played no move in {seconds} s.")
        spent = [now - then for now, then in zip(self._meters(), before, strict=True)]
        return Slot(spell.latencies, *spent)

    def _meters(self) -> tuple[float, ...]:
        return (
            time.perf_counter(),
            self.server.cpu_seconds(),
            self.server.redis_cpu_seconds(),
            time.process_time(),
        )


class _Spell:
    def __init__(self, tables: Sequence[Table]) -> None:
        self.latencies: list[float] = []
        self._idle = deque(sorted(tables, key=lambda table: table.random.random()))
        self._due: dict[Table, float] = {}
        self._owed: deque[float] = deque()
        self._saturating = False
        for table in tables:
            table.on_shown = self._shown

    async def saturate(self, seconds: float) -> None:
        self._saturating = True
        for _ in range(min(USUAL_ROOMS, len(self._idle))):
            self._move(time.perf_counter())
        await asyncio.sleep(seconds)
        self._saturating = False

    async def pace(self, seconds: float, rate: int) -> None:
        """A move that finds every table busy waits, and its wait counts: a stall cannot hide."""
        began = time.perf_counter()
        for number in range(int(seconds * rate)):
            await asyncio.sleep(began + number / rate - time.perf_counter())
            if self._idle:
                self._move(time.perf_counter())
            else:
                self._owed.append(time.perf_counter())

    async def drain(self) -> None:
        while self._due:
            await next(iter(self._due)).finish_move()

    def _move(self, due: float) -> None:
        table = self._idle.popleft()
        self._due[table] = due
        table.move()

    def _shown(self, table: Table) -> None:
        now = time.perf_counter()
        self.latencies.append(now - self._due.pop(table))
        self._idle.append(table)
        if self._saturating:
            self._move(now)
        elif self._owed:
            self._move(self._owed.popleft())


async def prepare(server: Server[Table], schedule: Schedule, rooms: int = USUAL_ROOMS) -> Load:
    """Open rooms, put them at different points of a round, and let the JIT warm up."""
    tables = await server.open_rooms(rooms)
    await for_each(tables, lambda table: table.play(table.random.randrange(MOVES_IN_A_ROUND)))
    load = Load(server)
    await load.run(schedule.warm_up_seconds)
    return load


async def alternate(loads: Sequence[Load], schedule: Schedule, rate: int | None = None) -> None:
    """Fill each load's slots, and then check that the moves were stored."""
    for _ in range(schedule.slots):
        for load in loads:
            load.slots.append(await load.run(schedule.seconds, rate))
    for load in loads:
        await load.server.check_stored()
