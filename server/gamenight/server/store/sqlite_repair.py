"""Putting a salvaged database in the place of a damaged one, which is set aside and never deleted.

Until the new database is whole, nothing else is touched. From then on its name keeps servers from
starting, so a crash between the renames cannot leave one playing on half of the old files.
"""

import sqlite3
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from filelock import Timeout

from gamenight.server.store.durable import rename_durably
from gamenight.server.store.log import StoreUnavailable
from gamenight.server.store.progress import Progress, unseen
from gamenight.server.store.sqlite_folder import (
    CACHE_FILE,
    DATABASE,
    REPAIRED,
    SET_ASIDE,
    WAL,
    WAL_INDEX,
    WriteLock,
    new_aside,
    server_lock,
    set_aside,
)
from gamenight.server.store.sqlite_salvage import Salvage, Salvaged

DRAFT = "repairing.sqlite3"


def repair(
    folder: Path, backups: Sequence[Path], progress: Progress = unseen, *, any_version: bool = False
) -> tuple[Salvaged, Path]:
    """What was saved, and the folder that now holds the old files.

    The files that earlier repairs set aside are searched too, so a backup that turns up later
    still brings back the moves after the gap that it fills.
    """
    if not any((folder / name).exists() for name in (DATABASE, WAL, REPAIRED, CACHE_FILE)):
        raise StoreUnavailable(f"There is no gamenight data in {folder}: check --data-dir.")
    try:
        with ExitStack() as stack:
            stack.enter_context(server_lock(folder).acquire(blocking=False))
            stack.enter_context(stack.enter_context(closing(WriteLock(folder))).held())
            if (folder / REPAIRED).exists():
                _swap(folder)
            salvage = stack.enter_context(closing(Salvage(progress, any_version=any_version)))
            return _rebuild(folder, backups, salvage), _swap(folder)
    except Timeout:
        raise StoreUnavailable(f"A server is using {folder}: stop it, and then repair.") from None
    except (sqlite3.Error, OSError) as error:
        cause = getattr(error, "strerror", None) or error
        raise StoreUnavailable(
            f"Cannot repair {folder}: {cause}. Nothing is lost by trying again. It needs as much"
            " free space as the database takes, both there and in the temporary folder."
        ) from error


def _rebuild(folder: Path, backups: Sequence[Path], salvage: Salvage) -> Salvaged:
    draft, earlier = folder / DRAFT, set_aside(folder)
    draft.unlink(missing_ok=True)
    try:
        for backup in backups:
            salvage.add_backup(backup)
        salvage.add_folder(folder, is_current=True)
        for old in reversed(earlier.values()):
            salvage.add_folder(old, is_current=False)
        salvaged = salvage.write(draft)
        new_aside(folder)
        rename_durably(draft, folder / REPAIRED)
    finally:
        draft.unlink(missing_ok=True)
    return salvaged


def _swap(folder: Path) -> Path:
    """Each step can be repeated, so the next repair finishes a swap that was interrupted."""
    aside = folder / f"{SET_ASIDE}{max(set_aside(folder), default=1)}"
    aside.mkdir(mode=0o700, exist_ok=True)
    for name in DATABASE, WAL:
        if (folder / name).exists():
            rename_durably(folder / name, aside / name)
    for name in WAL_INDEX, CACHE_FILE:
        (folder / name).unlink(missing_ok=True)
    rename_durably(folder / REPAIRED, folder / DATABASE)
    return aside
