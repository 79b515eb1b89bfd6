"""What a measure is given, and where it puts what it finds."""

from dataclasses import dataclass, field

from bench.harness.lab import Lab
from bench.harness.load import Load, Schedule, alternate, prepare
from bench.harness.report import TARGET_COLUMNS, Row, markdown
from bench.harness.server import Server
from bench.harness.tables.table import Table

LOAD_COLUMNS = (
    "Load",
    "Server",
    "CPU per move",
    "Of it Redis",
    "Moves/s",
    "p99",
    "Server busy",
    "Driver busy",
)


@dataclass
class Findings:
    rows: list[Row] = field(default_factory=list)
    loads: list[tuple[str, Load]] = field(default_factory=list)

    def __str__(self) -> str:
        targets = markdown(TARGET_COLUMNS, (row.cells() for row in self.rows))
        loads = markdown(LOAD_COLUMNS, (_cells(name, load) for name, load in self.loads))
        return f"{targets}\n\n{loads}" if self.loads else targets


def _cells(name: str, load: Load) -> tuple[str, ...]:
    redis = load.figure(lambda slot: slot.redis_cpu / slot.moves * 1e6, "µs")
    return (
        name,
        load.server.name,
        str(load.cpu),
        redis.brief if load.server.redis else "",
        load.figure(lambda slot: slot.moves / slot.seconds, "").brief,
        load.figure(lambda slot: slot.p99_ms, "ms").brief,
        f"{load.figure(lambda slot: slot.server_cpu / slot.seconds, '').value:.0%}",
        f"{load.figure(lambda slot: slot.driver_cpu / slot.seconds, '').value:.0%}",
    )


@dataclass(frozen=True)
class Run:
    """One measure's run."""

    name: str
    lab: Lab
    schedule: Schedule
    findings: Findings
    against: str
    """The commit to compare with."""

    def report(self, *rows: Row) -> None:
        self.findings.rows += rows

    def record(self, *loads: Load) -> None:
        self.findings.loads += [(self.name, load) for load in loads]

    async def compare(self, *servers: Server[Table], rate: int | None = None) -> list[Load]:
        """Put the usual load on each server in turn."""
        loads = [await prepare(server, self.schedule) for server in servers]
        await self.alternate(*loads, rate=rate)
        return loads

    async def alternate(self, *loads: Load, rate: int | None = None) -> None:
        await alternate(loads, self.schedule, rate)
        self.record(*loads)
