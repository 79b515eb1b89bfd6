"""A folder of backups, as `restore` and `repair` take it."""

from collections.abc import Iterator
from pathlib import Path

import click

from gamenight.server.store.backup_files import Contents, contents_of
from gamenight.server.store.backup_format import BadBackup, is_backup
from gamenight.server.store.dated_backups import dated_backups
from gamenight.server.store.progress import Progress


def sound_backups_in(folder: Path, progress: Progress) -> Iterator[tuple[Path, Contents]]:
    """The dated ones, newest first, and then any others. One that is bad stops none of the rest."""
    dated, has_any = dated_backups(folder), False
    others = (path for path in folder.glob("[!.]*") if path not in dated and path.is_file())
    for path in [*dated, *sorted(others)]:
        try:
            with path.open("rb") as file:
                if path not in dated and not is_backup(file):
                    continue
            contents = contents_of(path, f"Reading {path.name}", progress)
        except OSError as error:
            click.echo(f"Passed over {path}: {error.strerror}.", err=True)
        except BadBackup as error:
            click.echo(f"Passed over {path}, which {error.cause}.", err=True)
        else:
            has_any = True
            yield path, contents
    if not has_any:
        raise click.ClickException(f"There is no sound backup in {folder}.")
