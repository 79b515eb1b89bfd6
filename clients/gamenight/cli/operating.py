"""What the operator's commands share: running on a store, and the words for rooms."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TypeVar

import click

from gamenight.schemas.base import Timestamp
from gamenight.server.store.log import Store, StoreUnavailable
from gamenight.server.store.opening import open_store

MOST_NAMED = 10

T = TypeVar("T")


def run(work: Coroutine[None, None, T]) -> T:
    """A store's failure ends the command with its one sentence."""
    try:
        return asyncio.run(work)
    except StoreUnavailable as error:
        raise click.ClickException(str(error)) from error


@asynccontextmanager
async def opened(
    data_dir: Path | None, redis_url: str | None, *, create: bool = False
) -> AsyncIterator[Store]:
    store = await open_store(data_dir=data_dir, redis_url=redis_url, create=create)
    try:
        yield store
    finally:
        await store.close()


def with_store(
    work: Callable[[Store], Awaitable[T]],
    data_dir: Path | None,
    redis_url: str | None,
    *,
    create: bool = False,
) -> T:
    async def on_store() -> T:
        async with opened(data_dir, redis_url, create=create) as store:
            return await work(store)

    return run(on_store())


def no_such_room(code: str) -> click.ClickException:
    return click.ClickException(f"No room {code!r} in this store: check the code and the store.")


def local_time(at: Timestamp) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(at / 1000))


def count_rooms(count: int) -> str:
    return "1 room" if count == 1 else f"{count:,} rooms"


def some_of(codes: Sequence[str]) -> str:
    more = len(codes) - MOST_NAMED
    return ", ".join(codes[:MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")
