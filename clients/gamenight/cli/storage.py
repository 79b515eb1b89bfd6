"""The operator's commands: `backup`, `restore` and `delete-room`."""

import asyncio
import os
import shutil
import sys
import tempfile
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TypeVar, cast

import click

from gamenight.cli.store_options import store_options
from gamenight.schemas.codes import is_code, normalise_code
from gamenight.server.store import backup as backups
from gamenight.server.store.backup import Outcome, Report
from gamenight.server.store.backup_format import BadBackup, is_backup
from gamenight.server.store.log import Store, StoreUnavailable
from gamenight.server.store.opening import open_store

PIPE = Path("-")

T = TypeVar("T")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@store_options
def backup(file: Path, data_dir: Path | None, redis_url: str | None) -> None:
    """Save every room to FILE, even while the server runs.

    FILE may be - for standard output. Keep it private: it holds the secrets of rounds in play.
    """

    def write(output: BinaryIO) -> Report:
        return _with_store(lambda store: backups.back_up(store, output), data_dir, redis_url)

    try:
        if file == PIPE:
            report = write(sys.stdout.buffer)
        else:
            report, file = _write_safely(file, write)
    except OSError as error:
        raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from error
    place = "standard output" if file == PIPE else file
    saved = f"Backed up {_count(report[Outcome.COPIED])} to {place}"
    if damaged := report[Outcome.DAMAGED]:
        raise click.ClickException(
            f"{saved}, but damaged rooms only as far as the damage ({', '.join(damaged)}):"
            " remove them with `gamenight delete-room` and restore an earlier backup."
        )
    click.echo(f"{saved}.", err=file == PIPE)


def _write_safely(file: Path, write: Callable[[BinaryIO], Report]) -> tuple[Report, Path]:
    """Replace a file only with a whole backup, and only if it is an earlier backup."""
    target = file.resolve()
    if target.exists() and not _is_replaceable(target):
        raise click.ClickException(f"{file} exists and is not a backup: choose another name.")
    handle, draft = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.")
    try:
        with os.fdopen(handle, "wb") as output:
            report = write(output)
            os.fsync(handle)
        if report[Outcome.DAMAGED] and target.exists():
            # The earlier backup may hold the only whole copy of the damaged rooms.
            file = target = target.with_name(f"{target.name}.partial")
        Path(draft).replace(target)
    finally:
        Path(draft).unlink(missing_ok=True)
    return report, file


def _is_replaceable(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as existing:
        return not path.stat().st_size or is_backup(existing)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@store_options
def restore(file: Path, data_dir: Path | None, redis_url: str | None) -> None:
    """Bring back the rooms in a backup FILE, into either store.

    It overwrites nothing, and is safe to repeat. FILE may be - for standard input.
    """
    try:
        with _seekable(file) as source:
            backups.verify(source)
            report = _with_store(
                lambda store: backups.restore(store, source), data_dir, redis_url, create=True
            )
    except OSError as error:
        raise click.ClickException(f"Cannot read {file}: {error.strerror}.") from error
    except BadBackup as error:
        raise click.ClickException(f"{'The input' if file == PIPE else file} {error}.") from error
    copied, there = report[Outcome.COPIED], report[Outcome.ALREADY_THERE]
    click.echo(f"Restored {_count(copied)}; {len(there)} already there.")
    if left := sorted(report[Outcome.DIFFERENT] + report[Outcome.DAMAGED]):
        raise click.ClickException(
            f"Did not restore {', '.join(left)}, where the store has a different or damaged room:"
            " to replace one, run `gamenight delete-room` on it and restore again."
        )


@contextmanager
def _seekable(file: Path) -> Iterator[BinaryIO]:
    """A backup is read twice, so a pipe is first copied to a private file."""
    with cast(BinaryIO, click.open_file(file, "rb")) as source:
        if source.seekable():
            yield source
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(source, copy)
            yield copy


@click.command("delete-room")
@click.argument("room")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@store_options
def delete_room(room: str, yes: bool, data_dir: Path | None, redis_url: str | None) -> None:
    """Delete a ROOM and all its rounds for good."""
    code = normalise_code(room)

    async def exists(store: Store) -> bool:
        return await store.last(code) is not None

    async def delete(store: Store) -> bool:
        last = await store.last(code)
        return last is None or await store.delete(code, last.head)

    if not is_code(code) or not _with_store(exists, data_dir, redis_url):
        raise click.ClickException(f"No room {code!r} in this store: check the code and the store.")
    if not yes:
        click.confirm(f"Delete room {code} and all its rounds for good?", abort=True)
    if not _with_store(delete, data_dir, redis_url):
        raise click.ClickException(f"Someone has just played in {code}, so it was kept: try again.")
    click.echo(f"Deleted room {code}.")


def _with_store(
    work: Callable[[Store], Awaitable[T]],
    data_dir: Path | None,
    redis_url: str | None,
    *,
    create: bool = False,
) -> T:
    async def run() -> T:
        store = await open_store(data_dir=data_dir, redis_url=redis_url, create=create)
        try:
            return await work(store)
        finally:
            await store.close()

    try:
        return asyncio.run(run())
    except StoreUnavailable as error:
        raise click.ClickException(str(error)) from error


def _count(rooms: list[str]) -> str:
    return "1 room" if len(rooms) == 1 else f"{len(rooms)} rooms"
