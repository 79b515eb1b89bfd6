"""Run many seeds of the simulation: `python -m tests.simulation --seeds 10000`."""

import sys

import click

from tests.simulation.referee import Violation
from tests.simulation.world import simulate


@click.command()
@click.option("--first", default=0, help="The first seed.")
@click.option("--seeds", default=1000, help="How many to run.")
def main(first, seeds):
    acknowledged = taken_by_failover = failed = 0
    for seed in range(first, first + seeds):
        try:
            world = simulate(seed)
        except Violation as violation:
            if seeds == 1:
                raise
            click.echo(violation)
            failed += 1
            continue
        acknowledged += len(world.referee.acknowledged)
        taken_by_failover += len(world.disk.lost)
    click.echo(
        f"{seeds - failed} of {seeds} seeds passed: {acknowledged} acknowledged commands, "
        f"{taken_by_failover} entries taken by failovers."
    )
    sys.exit(bool(failed))


main()
