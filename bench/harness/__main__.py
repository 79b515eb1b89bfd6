"""The command line of `bench/run`."""

import asyncio
import gc
import json
import os
import platform
import resource
import signal
import sys
import time
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

import click
from aiohttp import ClientError

from bench.harness import BenchError, describe, note
from bench.harness.lab import open_lab
from bench.harness.load import FULL, QUICK, Schedule
from bench.harness.measures import (
    beside_peers,
    cold,
    export,
    growth,
    lifetime,
    listing,
    quiet,
    rebuild,
    recovery,
    standings,
)
from bench.harness.processes import pin_driver
from bench.harness.profiler import profile
from bench.harness.run import Findings, Run
from bench.harness.subjects import python_with_gamenight

MEASURES: dict[str, Callable[[Run], Awaitable[None]]] = {
    "cpu": beside_peers.cpu,
    "commit": growth.since_commit,
    "variants": beside_peers.variants,
    "latency": beside_peers.latency,
    "bytes": beside_peers.update_bytes,
    "memory": beside_peers.memory,
    "rooms": growth.rooms,
    "history": growth.history,
    "cold": cold.cold,
    "export": export.export,
    "standings": standings.standings,
    "listing": listing.listing,
    "rebuild": rebuild.rebuild,
    "spectators": beside_peers.spectators,
    "nodes": growth.nodes,
    "cluster": growth.cluster,
    "quiet": quiet.quiet,
    "reconnect": lifetime.reconnect,
    "recovery": recovery.recovery,
    "idle": lifetime.idle,
    "churn": lifetime.churn,
}
FIRST_RELEASE = "7fdec42"
MEASURE_SECONDS = 600
OPEN_FILES = 12_000
LISTING = "\b\nMeasures:\n" + "\n".join(f"  {k:11} {v.__doc__}" for k, v in MEASURES.items())


async def measure(
    names: Sequence[str], schedule: Schedule, findings: Findings, against: str
) -> list[str]:
    """Run each measure, and return the names of those that failed."""
    failed = []
    for name in names:
        began = time.perf_counter()
        try:
            async with asyncio.timeout(MEASURE_SECONDS), open_lab() as lab:
                await MEASURES[name](Run(name, lab, schedule, findings, against))
        except* (BenchError, ClientError, OSError) as error:
            note(f"{name} failed: {describe(error)}")
            failed.append(name)
        else:
            note(f"{name} took {time.perf_counter() - began:.0f} s")
        gc.collect()
    return failed


async def show_profile(schedule: Schedule) -> None:
    try:
        async with open_lab() as lab:
            click.echo(await profile(lab, schedule))
    except* (BenchError, OSError) as error:
        raise click.ClickException(describe(error)) from None


def as_json(findings: Findings) -> str:
    cpu = {load.server.name.lower(): round(load.cpu.value, 1) for _, load in findings.loads}
    return json.dumps({"cpu_us_per_move": cpu})


def start_again_with(python: Path) -> None:
    """The whole harness changes Python, since some measures run the server's code in it."""
    try:
        wanted = python_with_gamenight(python)
    except BenchError as error:
        raise click.ClickException(str(error)) from None
    if Path(sys.executable) != wanted:
        os.execv(wanted, [str(wanted), "-m", "bench.harness", *sys.argv[1:]])


def prepare_process() -> None:
    if sys.platform != "linux":
        raise click.ClickException("The benchmark reads CPU time from /proc, so it needs Linux.")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    if most < OPEN_FILES:
        note(f"Only {most} files may be open, and the largest load needs {OPEN_FILES}.")
    pin_driver()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    gc.disable()  # A pause in the driver would count as the server's latency.


@click.command(epilog=LISTING)
@click.option(
    "--only",
    multiple=True,
    type=click.Choice(list(MEASURES)),
    metavar="MEASURE",
    help="Run this measure alone. May be repeated.",
)
@click.option("--quick", is_flag=True, help="Use fewer, shorter slots. Alone, run only `cpu`.")
@click.option("--json", "wants_json", is_flag=True, help="Run `cpu`, and print it as JSON.")
@click.option("--profile", "wants_profile", is_flag=True, help="Profile gamenight, saturated.")
@click.option(
    "--python",
    type=click.Path(exists=True, dir_okay=False, executable=True, path_type=Path),
    metavar="PATH",
    help="The interpreter under test. It gets an environment of its own.",
)
@click.option(
    "--against",
    default=FIRST_RELEASE,
    metavar="COMMIT",
    help="What the measure `commit` compares with.  [default: the first release]",
)
def main(
    only: tuple[str, ...],
    quick: bool,
    wants_json: bool,
    wants_profile: bool,
    python: Path | None,
    against: str,
) -> None:
    """Measure gamenight beside boardgame.io and Colyseus, and print the figures as Markdown.

    A missed target is reported. Only a measure that could not be taken fails the run.
    """
    if bool(only) + wants_json + wants_profile > 1:
        raise click.UsageError("Give only one of --only, --json and --profile.")
    if python:
        start_again_with(python)
    prepare_process()
    note(f"Python {platform.python_version()}")
    schedule = QUICK if quick else FULL
    if wants_profile:
        asyncio.run(show_profile(schedule))
        return
    findings = Findings()
    names = only or (["cpu"] if quick or wants_json else list(MEASURES))
    failed = asyncio.run(measure(names, schedule, findings, against))
    if findings.rows:
        click.echo(as_json(findings) if wants_json else findings)
    if failed:
        raise click.ClickException(f"Could not measure: {', '.join(failed)}.")


if __name__ == "__main__":
    main(prog_name="bench/run")
