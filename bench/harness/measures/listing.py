"""`gamenight rooms` on a large store, as an operator runs it: a process, from start to exit."""

import asyncio
import json
import sys
import time
from itertools import islice, product

from bench.harness import BenchError
from bench.harness.logs import play_log
from bench.harness.report import Figure, Row
from bench.harness.run import Run
from bench.harness.server import Server, redis_url
from bench.harness.tables.gamenight import GamenightTable
from gamenight.schemas.codes import CODE_LENGTH, CODE_LETTERS
from gamenight.server.store.log import EMPTY, Append

ROOMS = 50_000
ROOMS_TO_A_BATCH = 50
REPEATS = 3


async def listing(run: Run) -> None:
    """Listing 50,000 rooms, with their summaries and without."""
    for server in await run.lab.on_each_store():
        await _fill(server)
        first = await _seconds_to_list(server)
        later = [await _seconds_to_list(server) for _ in range(REPEATS)]
        against = Figure("with no summaries yet", [first], "s")
        run.report(
            Row(f"Listing {ROOMS:,} rooms on {server.name}", Figure("", later, "s"), against)
        )


async def _fill(server: Server[GamenightTable]) -> None:
    entries, heads = play_log(1).entries, [EMPTY]
    for data in entries[:-1]:
        heads.append(heads[-1].then(data))
    codes = map("".join, islice(product(CODE_LETTERS, repeat=CODE_LENGTH), ROOMS))
    async with server.store() as store:
        while some := list(islice(codes, ROOMS_TO_A_BATCH)):
            log = list(zip(heads, entries, strict=True))
            if not all(await store.append([Append(code, *e) for code in some for e in log])):
                raise BenchError("The store refused a room.")


async def _seconds_to_list(server: Server[GamenightTable]) -> float:
    redis = server.redis
    store = f"--redis-url={redis_url(redis)}" if redis else f"--data-dir={server.data_dir}"
    command = [sys.executable, "-m", "gamenight.cli", "rooms", "--json", store]
    began = time.perf_counter()
    process = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    try:
        output, _ = await process.communicate()
    except asyncio.CancelledError:
        process.kill()
        raise
    seconds = time.perf_counter() - began
    if (
        process.returncode
        or [room["rounds"] for room in json.loads(output)["rooms"]] != [1] * ROOMS
    ):
        raise BenchError(f"`gamenight rooms` did not list the rooms on {server.name}.")
    return seconds
