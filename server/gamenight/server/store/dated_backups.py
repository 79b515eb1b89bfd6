"""A folder with a backup for each of the latest days. Files with other names are left alone."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from filelock import FileLock

from gamenight.server.store.backup_files import Comparison, Kept, draft_of, numbered
from gamenight.server.store.sqlite_folder import create_private, give_to_owner

DAYS_KEPT = 7
"""Days that have a backup, so a server that is rarely on still has as many."""

_NAME = re.compile(r"gamenight-(\d{4}-\d\d-\d\d)(?:\.(\d+))?\.jsonl")


def dated_backups(folder: Path) -> dict[Path, str]:
    """The day of each, newest first."""
    names = (name for path in folder.iterdir() if (name := _NAME.fullmatch(path.name)))
    in_order = sorted(names, key=lambda name: (name[1], int(name[2] or 1)), reverse=True)
    return {folder / name[0]: name[1] for name in in_order}


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """Wait for any other backup into the folder, and clear away what a killed one left."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    create_private(lock := folder / ".backup.lock")
    with FileLock(lock, mode=0o600):
        for litter in folder.glob(".gamenight-draft.*"):
            litter.unlink()
        with draft_of(folder / "gamenight-draft") as draft:
            give_to_owner(draft)
            yield draft


async def save_and_rotate(new: Comparison, folder: Path, today: date) -> tuple[Path, list[Kept]]:
    """The new backup's name, and the earlier ones that stay, however old, for what it lacks."""
    stem = f"gamenight-{today}"
    saved = await new.save_as_first_of(numbered(folder / f"{stem}.jsonl", f"{stem}.#.jsonl"))
    backups, kept = dated_backups(folder), []
    recent = list(dict.fromkeys(backups.values()))[:DAYS_KEPT]
    del backups[saved]
    for path, day in backups.items():
        if reason := await new.reason_to_keep(path):
            kept.append(reason)
            new.count_on(reason)
        elif day not in recent or day == str(today):
            path.unlink()
    return saved, kept
