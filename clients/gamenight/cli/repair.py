"""`gamenight repair`."""

from pathlib import Path

import click

from gamenight.cli.backup_folder import sound_backups_in
from gamenight.cli.operating import count_rooms, some_of
from gamenight.cli.progress import progress_bar
from gamenight.cli.store_options import store_options
from gamenight.server.store import sqlite_repair
from gamenight.server.store.backup import verify
from gamenight.server.store.backup_format import BadBackup
from gamenight.server.store.log import StoreUnavailable
from gamenight.server.store.opening import default_data_dir
from gamenight.server.store.progress import Progress


@click.command()
@click.argument("backups", nargs=-1, type=click.Path(path_type=Path))
@click.option("--force", is_flag=True, help="Go on even if the file claims a newer release.")
@store_options
def repair(
    backups: tuple[Path, ...], force: bool, data_dir: Path | None, redis_url: str | None
) -> None:
    """Rebuild a damaged SQLite store from all that survives in it and in any BACKUPS.

    Stop the server first. BACKUPS are files, or folders of them such as that of `serve --backups`.
    They fill the gaps, so that the moves made since are kept too. The old files are set aside, and
    it is safe to repeat.

    On Redis, run `gamenight backup` and `gamenight delete-room` on the damaged room, and then
    restore both your earlier backups and the new one.
    """
    if redis_url:
        raise click.ClickException(
            "Only a SQLite folder can be repaired. For Redis, see `gamenight repair --help`."
        )
    folder = data_dir or default_data_dir()
    try:
        with progress_bar() as progress:
            files = [file for backup in backups for file in _checked(backup, progress)]
            saved, aside = sqlite_repair.repair(folder, files, progress, any_version=force)
    except StoreUnavailable as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"The store is sound, with {count_rooms(saved.rooms)}. Start the server.")
    if saved.cut_short:
        click.echo(
            f"Lost from the damage on: {some_of(saved.cut_short)}. A backup that bridges the gap"
            " brings back the rest, if you repair with it before anyone plays there."
        )
    if saved.different:
        click.echo(
            f"A backup has other moves than the store in {some_of(saved.different)}."
            " The store's were kept."
        )
    click.echo(
        "If any moves were destroyed, a room may lack its newest ones, or be gone, without a trace:"
        " check with `gamenight rooms`."
    )
    click.echo(f"The old files are in {aside}. Delete that folder once all is well.")


def _checked(backup: Path, progress: Progress) -> list[Path]:
    try:
        if backup.is_dir():
            return [path for path, _ in sound_backups_in(backup, progress)]
        with backup.open("rb") as file:
            verify(file, progress)
        return [backup]
    except OSError as error:
        raise click.ClickException(f"Cannot read {backup}: {error.strerror}.") from error
    except BadBackup as error:
        raise click.ClickException(f"{backup} {error}.") from error
