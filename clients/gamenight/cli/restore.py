"""`gamenight restore`."""

import shutil
import tempfile
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TypeAlias, cast

import click

from gamenight.cli.backup_folder import sound_backups_in
from gamenight.cli.operating import count_rooms, some_of, with_store
from gamenight.cli.progress import progress_bar
from gamenight.cli.store_options import store_options
from gamenight.server.store import backup as backups
from gamenight.server.store.backup import Outcome, Report
from gamenight.server.store.backup_format import BadBackup
from gamenight.server.store.fullest_copies import Choice, FullestCopies
from gamenight.server.store.log import Store
from gamenight.server.store.progress import Progress

PIPE = Path("-")

Restoring: TypeAlias = Callable[[Store], Awaitable[tuple[Report, Choice]]]


@click.command()
@click.argument("file", type=click.Path(allow_dash=True, path_type=Path))
@store_options
def restore(file: Path, data_dir: Path | None, redis_url: str | None) -> None:
    """Bring back the rooms in a backup FILE, into either store.

    It overwrites nothing, and is safe to repeat. FILE may be - for standard input, or a folder of
    backups, which gives the fullest copy of each room that was not deleted on purpose.
    """
    read = _from_folder if file != PIPE and file.is_dir() else _from_file
    try:
        with progress_bar() as progress, read(file, progress) as work:
            report, choice = with_store(work, data_dir, redis_url, create=True)
    except OSError as error:
        name = error.filename or file
        raise click.ClickException(f"Cannot read {name}: {error.strerror}.") from error
    except BadBackup as error:
        raise click.ClickException(f"{'The input' if file == PIPE else file} {error}.") from error
    copied, there = report[Outcome.COPIED], report[Outcome.ALREADY_THERE]
    click.echo(f"Restored {count_rooms(len(copied))}; {len(there)} already there.")
    if choice.deleted:
        click.echo(
            f"Left out what was deleted on purpose: {some_of(choice.deleted)}."
            " To undo that, restore one file by its name."
        )
    troubles = [
        f"{path} has other moves in {some_of(rooms)}: to have those instead, run"
        " `gamenight delete-room --to-restore` and restore that file."
        for path, rooms in choice.rivals.items()
    ]
    if different := report[Outcome.DIFFERENT]:
        troubles.append(
            f"Did not restore {', '.join(different)}, where the store has a different room or other"
            " moves: to replace one, back up to a new file, run `gamenight delete-room"
            " --to-restore` on it and restore again."
        )
    if damaged := report[Outcome.DAMAGED]:
        cure = (
            "back up to a new file, run `gamenight delete-room` on each, and restore both backups"
            if redis_url
            else "stop the server and run `gamenight repair` with this backup"
        )
        troubles.append(f"Did not restore {', '.join(damaged)}, damaged in the store: {cure}.")
    if troubles:
        raise click.ClickException(" ".join(troubles))


@contextmanager
def _from_file(file: Path, progress: Progress) -> Iterator[Restoring]:
    with _seekable(file) as source:
        backups.verify(source, progress)

        async def work(store: Store) -> tuple[Report, Choice]:
            return await backups.restore(store, source, progress), Choice()

        yield work


@contextmanager
def _from_folder(folder: Path, progress: Progress) -> Iterator[Restoring]:
    copies = FullestCopies()
    for path, contents in sound_backups_in(folder, progress):
        copies.add(path, contents)

    async def work(store: Store) -> tuple[Report, Choice]:
        report, choice = Report(list), await copies.choose_for(store)
        for path, rooms in choice.rooms.items():
            with path.open("rb") as source:
                part = await backups.restore(store, source, progress, only=rooms)
            for outcome, codes in part.items():
                report[outcome] += codes
        return report, choice

    yield work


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
