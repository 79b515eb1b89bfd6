"""`gamenight doctor`."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from pathlib import Path

import click

from gamenight.cli.findings import Finding, Verdict, show
from gamenight.cli.store_options import store_options, wait_replicas_option


@click.command()
@store_options
@wait_replicas_option
@click.option(
    "--url", metavar="URL", help="Also check the server, at the address that players use."
)
def doctor(
    data_dir: Path | None, redis_url: str | None, wait_replicas: int, url: str | None
) -> None:
    """Check a store and a running server, and say how to cure what is wrong.

    Give it the same store and --wait-replicas as `serve`. It changes no room. It exits with 1 on a
    fault, and with 0 if there are only warnings.
    """
    counts: Counter[Verdict] = Counter()

    async def examine() -> None:
        async for finding in _findings(data_dir, redis_url, wait_replicas, url):
            counts[finding.verdict] += 1
            show(finding)

    asyncio.run(examine())
    faults, warnings = counts[Verdict.FAULT], counts[Verdict.WARNING]
    click.echo(f"\nFaults: {faults}. Warnings: {warnings}.")
    if faults:
        raise SystemExit(1)


async def _findings(
    data_dir: Path | None, redis_url: str | None, wait_replicas: int, url: str | None
) -> AsyncIterator[Finding]:
    # `gamenight --help` imports every command, and these bring in the slow libraries.
    from gamenight.cli.server_checks import check_server
    from gamenight.cli.store_checks import check_redis, check_sqlite
    from gamenight.server.store.opening import default_data_dir

    if redis_url:
        checks = [check_redis(redis_url, wait_replicas)]
    elif data_dir or not url or default_data_dir().exists():
        checks = [check_sqlite(data_dir or default_data_dir())]
    else:
        checks = []
        yield Finding(Verdict.SKIPPED, "store", "None is here: give --data-dir or --redis-url.")
    if url:
        checks.append(check_server(url))
    for check in checks:
        async for finding in check:
            yield finding
