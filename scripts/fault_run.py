"""Kill real nodes and Redis during play, then compare what players were told with the log.

Run it from the repository, with the test extra and redis-server installed:

    python -m scripts.fault_run
"""

import asyncio
import json
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack, ExitStack
from pathlib import Path
from random import Random
from typing import TypeAlias

import click

from gamenight.schemas.games import GAME_SCHEMAS
from gamenight.server.store.opening import open_store
from tests.support.evening import PATIENCE_SECONDS, Audit, Table, audit, table_at
from tests.support.redis import RedisProcess
from tests.support.server import ServerProcess
from tests.support.waiting import eventually

# Every player comes from one address, and makes more rooms than a household would.
RAISED_LIMITS = ("--max-new-rooms", "100000", "--max-sockets", "100000")
MOVES_A_ROOM_BETWEEN_KILLS = 5
LOG_LINES = 10

Process: TypeAlias = RedisProcess | ServerProcess


class Stuck(Exception):
    """A table's move was not answered, or not seen by all, in time."""


def acknowledged(tables: list[Table]) -> int:
    return sum(len(player.acknowledged) for table in tables for player in table.players)


async def play(table: Table, tables: list[Table], random: Random, stop: asyncio.Event) -> None:
    """The moves made elsewhere tell a table that was left behind from a halt of them all."""
    while not stop.is_set():
        before = acknowledged(tables)
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await table.move(random)
        except TimeoutError:
            raise Stuck(
                f"Room {table.code} was stuck for {PATIENCE_SECONDS} s, in which all tables made"
                f" {acknowledged(tables) - before} moves: {table.players}"
            ) from None


def last_words(process: Process) -> str:
    lines = process.log.read_text(errors="replace").splitlines()[-LOG_LINES:]
    return "\n".join([f"--- {process.url}", *lines])


async def kill_repeatedly(
    processes: list[Process], kills: int, tables: list[Table], random: Random
) -> Counter[str]:
    """Each kill waits for more moves first, so that it falls on commands in flight."""
    tally: Counter[str] = Counter()
    for number in range(1, kills + 1):
        enough = acknowledged(tables) + MOVES_A_ROOM_BETWEEN_KILLS * len(tables)
        await eventually(lambda enough=enough: acknowledged(tables) >= enough, timeout=120)
        victim = random.choice(processes)
        kind = "redis" if isinstance(victim, RedisProcess) else "node"
        tally[f"{kind}_kills"] += 1
        tally["commands_in_flight_at_kills"] += sum(
            len(player.session.unsettled) for table in tables for player in table.players
        )
        victim.kill()
        click.echo(
            f"Kill {number} of {kills}, after {acknowledged(tables)} moves: {kind}", err=True
        )
        await asyncio.to_thread(victim.start)
    return tally


async def run(
    redis: RedisProcess, nodes: list[ServerProcess], rooms: int, kills: int, seed: int
) -> dict[str, int]:
    games, urls = list(GAME_SCHEMAS), [node.url for node in nodes]
    async with AsyncExitStack() as stack:
        tables = [
            await stack.enter_async_context(table_at(urls, games[number % len(games)]))
            for number in range(rooms)
        ]
        stop = asyncio.Event()
        async with asyncio.TaskGroup() as group:
            for number, table in enumerate(tables):
                group.create_task(play(table, tables, Random(f"{seed} {number}"), stop))
            tally = await kill_repeatedly([redis, *nodes], kills, tables, Random(seed))
            stop.set()
        store = await open_store(data_dir=None, redis_url=redis.url)
        stack.push_async_callback(store.close)
        audits = [await audit(table, store) for table in tables]
        return {
            **tally,
            "rounds": sum(table.host.view.room.finished_rounds for table in tables),
            "acknowledged": acknowledged(tables),
            **{fault: sum(getattr(one, fault) for one in audits) for fault in Audit._fields},
        }


@click.command(help=__doc__.splitlines()[0], context_settings={"show_default": True})
@click.option("--rooms", type=click.IntRange(1), default=100)
@click.option("--nodes", type=click.IntRange(1), default=3)
@click.option("--kills", type=click.IntRange(1), default=50)
@click.option("--seed", default=1, help="Chooses victims and moves, but not dice or timing.")
def main(rooms: int, nodes: int, kills: int, seed: int) -> None:
    began = time.monotonic()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        redis = stack.enter_context(RedisProcess(folder))
        flags = ("--redis-url", redis.url, *RAISED_LIMITS)
        servers = [stack.enter_context(ServerProcess(folder, *flags)) for _ in range(nodes)]
        try:
            figures = asyncio.run(run(redis, servers, rooms, kills, seed))
        except* Stuck as stuck:
            report = [*map(str, stuck.exceptions), *map(last_words, [redis, *servers])]
            click.echo("\n".join(report), err=True)
            raise SystemExit(1) from None
    click.echo(json.dumps({**figures, "seconds": round(time.monotonic() - began)}))
    if any(figures[fault] for fault in Audit._fields):
        raise click.ClickException("The log and the players' records differ.")


if __name__ == "__main__":
    main()
