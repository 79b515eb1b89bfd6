"""`gamenight rooms` on a large store, as an operator runs it: a process, from start to exit."""

import asyncio
import json
import sys
import time
from collections.abc import Sequence
from itertools import accumulate, islice, product

from msgspec.structs import replace

from bench.harness import BenchError
from bench.harness.logs import play_log
from bench.harness.report import Figure, Row
from bench.harness.run import Run
from bench.harness.server import Server, redis_url
from bench.harness.tables.gamenight import GamenightTable
from gamenight.schemas.codes import CODE_LENGTH, CODE_LETTERS
from gamenight.server.games import load_games
from gamenight.server.runtime.derived import SUMMARY, SummaryRow
from gamenight.server.runtime.services import Services
from gamenight.server.store.log import EMPTY, Append, Head, Store

ROOMS = 50_000
RESTORED_ROOMS = 2000
ROOMS_TO_A_BATCH = 50
REPEATS = 3


async def listing(run: Run) -> None:
    """Listing 50,000 rooms, and 2,000 that have no summaries yet."""
    codes = list(map("".join, islice(product(CODE_LETTERS, repeat=CODE_LENGTH), ROOMS)))
    for server in await run.lab.on_each_store():
        async with server.store() as store:
            await _store_logs(store, codes[:RESTORED_ROOMS])
            first = await _seconds_to_list(server, RESTORED_ROOMS)
            await _store_logs(store, codes[RESTORED_ROOMS:])
            await _copy_summary(store, codes[0], codes[RESTORED_ROOMS:])
        later = [await _seconds_to_list(server, ROOMS) for _ in range(REPEATS)]
        rooms = f"rooms on {server.name}"
        run.report(
            Row(f"Listing {ROOMS:,} {rooms}", Figure("", later, "s")),
            Row(
                f"Listing {RESTORED_ROOMS:,} {rooms}, with no summaries yet",
                Figure("", [first], "s"),
            ),
        )


async def _store_logs(store: Store, codes: Sequence[str]) -> None:
    entries = play_log(1).entries
    log = list(zip(accumulate(entries, Head.then, initial=EMPTY), entries, strict=False))
    for start in range(0, len(codes), ROOMS_TO_A_BATCH):
        some = codes[start : start + ROOMS_TO_A_BATCH]
        if not all(await store.append([Append(code, *entry) for code in some for entry in log])):
            raise BenchError("The store refused a room.")


async def _copy_summary(store: Store, original: str, codes: Sequence[str]) -> None:
    """The logs are all the same, and folding each would take minutes."""
    services = Services(store, load_games())
    (row,) = await services.derived.load(original, [SUMMARY], SummaryRow)
    if row is None:
        raise BenchError("Listing the rooms left no summary behind.")
    for number, code in enumerate(codes, 1):
        services.derived.save(
            code, {SUMMARY: SummaryRow(row.head, replace(row.summary, code=code))}
        )
        if number % ROOMS_TO_A_BATCH == 0 or number == len(codes):
            await services.derived.flush()
    await services.stop()


async def _seconds_to_list(server: Server[GamenightTable], rooms: int) -> float:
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
        or [room["rounds"] for room in json.loads(output)["rooms"]] != [1] * rooms
    ):
        raise BenchError(f"`gamenight rooms` did not list the rooms on {server.name}.")
    return seconds
