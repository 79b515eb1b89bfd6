"""`gamenight backup`."""

import os
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import BinaryIO

import click

from gamenight.cli.operating import count_rooms, opened, run, some_of
from gamenight.cli.progress import progress_bar
from gamenight.cli.store_options import store_options
from gamenight.server.runtime.timing import wall_clock
from gamenight.server.store.backup import Outcome, back_up
from gamenight.server.store.backup_files import Comparison, Kept, draft_of, is_replaceable, numbered
from gamenight.server.store.backup_format import BadBackup
from gamenight.server.store.dated_backups import draft_in, save_and_rotate
from gamenight.server.store.durable import rename_durably
from gamenight.server.store.inventory import inventory_of
from gamenight.server.store.log import Store, StoreUnavailable
from gamenight.server.store.opening import default_data_dir
from gamenight.server.store.progress import Progress
from gamenight.server.store.sqlite_folder import DATABASE, RUN_REPAIR, size_of
from gamenight.server.store.sqlite_salvage import is_damaged, salvage_in_use


@click.command()
@click.argument("name", metavar="FILE", type=click.Path(allow_dash=True))
@click.option("--force", is_flag=True, help="Replace FILE even if moves are lost by that.")
@store_options
def backup(name: str, force: bool, data_dir: Path | None, redis_url: str | None) -> None:
    """Save every room to FILE, even while the server runs.

    An earlier FILE is kept if it holds moves that the store has lost. FILE may be a folder, which
    gets a backup for each of the latest seven days and is made if its name ends in a slash, or -
    for standard output. Keep it private: it holds the secrets of rounds in play.
    """
    file, target, is_pipe = Path(name), Path(name).resolve(), name == "-"
    is_folder = not is_pipe and (file.is_dir() or name.endswith(("/", os.sep)))
    if is_folder and file.exists() and not file.is_dir():
        raise click.ClickException(f"{file} is not a folder: choose another name.")
    if is_folder and force:
        raise click.UsageError("--force is for one file. In a folder, delete what you do not want.")

    async def work(progress: Progress) -> Job:
        async with _job(data_dir, redis_url, progress) as job:
            if is_pipe:
                await job.write(sys.stdout.buffer)
                job.place = "standard output"
            elif is_folder:
                await job.save_in(file)
            else:
                await job.save_as(file, target, force)
            if not job.is_damaged and not job.kept:
                with suppress(StoreUnavailable):  # A store that is full can still be backed up.
                    await inventory_of(job.store).note_backup(wall_clock())
            return job

    try:
        with progress_bar() as progress:
            job = run(work(progress))
    except OSError as error:
        raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from error
    except BadBackup as error:
        raise click.ClickException(f"The new backup {error}. Check the disk.") from error
    if job.is_damaged or job.kept:
        way_on = "delete that file" if is_folder else "back up with --force"
        raise click.ClickException(_trouble(job, file, way_on, is_sqlite=not redis_url))
    click.echo(f"Backed up {count_rooms(job.rooms)} to {job.place}.", err=is_pipe)


@dataclass
class Job:
    """One backup, and what there is to say about it."""

    store: Store
    progress: Progress
    is_salvaged: bool = False
    damaged_rooms: set[str] = field(default_factory=set)
    rooms: int = 0
    place: Path | str | None = None
    kept: list[Kept] = field(default_factory=list)

    @property
    def is_damaged(self) -> bool:
        return self.is_salvaged or bool(self.damaged_rooms)

    async def write(self, output: BinaryIO) -> None:
        report = await back_up(self.store, output, self.progress)
        self.rooms = len(set(report[Outcome.COPIED]) - self.damaged_rooms)
        self.damaged_rooms.update(report[Outcome.DAMAGED])

    async def save_in(self, folder: Path) -> None:
        with draft_in(folder) as draft:
            new = await self._draft(draft)
            self.place, self.kept = await save_and_rotate(new, folder, date.today())

    async def save_as(self, file: Path, target: Path, force: bool) -> None:
        """`target` is where the name `file` leads."""
        if not is_replaceable(target):
            raise click.ClickException(f"{file} exists and is not a backup: choose another name.")
        with draft_of(target) as draft:
            new = await self._draft(draft)
            if not force and (kept := await new.reason_to_keep(target)):
                self.kept = [kept._replace(path=file)]
            if force or not (self.kept or (self.is_damaged and size_of(target))):
                rename_durably(draft, target)
                self.place = file
            elif self.rooms or self.damaged_rooms:
                # What has been played since must be saved too, wherever that loses nothing.
                beside = target.with_name(f"{target.name}.partial")
                self.place = await new.save_as_first_of(numbered(beside, f"{beside.name}.#"))

    async def _draft(self, draft: Path) -> Comparison:
        with draft.open("wb") as output:
            await self.write(output)
        return Comparison(draft, inventory_of(self.store), self.progress)


@asynccontextmanager
async def _job(
    data_dir: Path | None, redis_url: str | None, progress: Progress
) -> AsyncIterator[Job]:
    """On the store, or if it is a damaged SQLite file, on a copy of all that is left of it."""
    folder = data_dir or default_data_dir()
    if redis_url or not is_damaged(folder):
        async with opened(data_dir, redis_url) as store:
            yield Job(store, progress)
        return
    with tempfile.TemporaryDirectory() as copy:
        salvaged = salvage_in_use(folder, Path(copy, DATABASE), progress)
        async with opened(Path(copy), None) as store:
            yield Job(store, progress, is_salvaged=True, damaged_rooms=set(salvaged.cut_short))


def _trouble(job: Job, file: Path, way_on: str, *, is_sqlite: bool) -> str:
    said = f"Backed up {count_rooms(job.rooms)} to {job.place}"
    if not job.place:
        said = "The store has no rooms, so nothing was backed up"
    if job.damaged_rooms:
        said += (
            f", but damaged rooms only as far as the damage ({some_of(sorted(job.damaged_rooms))})"
        )
    sentences = [f"{said}."]
    if job.is_salvaged:
        sentences.append("The database file is damaged or cut short.")
    for path, rooms, unreadable in job.kept:
        if unreadable:
            sentences.append(
                f"Kept {path}, which {unreadable.cause}. If it is of no use, {way_on}."
            )
            continue
        sentences.append(
            f"Kept {path}, which holds moves that this store lacks, in {count_rooms(len(rooms))}"
            f" ({some_of(rooms)})."
        )
        if not job.is_damaged:
            sentences.append(
                f"If this is the right store, bring them back with `gamenight restore {file}`,"
                f" or {way_on} to give them up."
            )
    if job.is_damaged and is_sqlite:
        sentences.append(f"Stop the server and {RUN_REPAIR}.")
    elif job.is_damaged:
        sentences.append(
            "Remove the damaged rooms with `gamenight delete-room`, and then restore both your"
            " earlier backups and this one."
        )
    return " ".join(sentences)
