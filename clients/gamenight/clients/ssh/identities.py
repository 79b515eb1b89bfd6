"""Guests' folders: one for each key, and one that lasts a visit for a guest who has none."""

import hashlib
import os
import shutil
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from gamenight.clients.state import StateFolder

KEPT_SECONDS = 30 * 24 * 3600
"""A key that has been used this lately never gives way to a new one."""
MOST_FILES = 200
MOST_BYTES = 2 * 1024 * 1024


class Folder(NamedTuple):
    path: Path
    is_remembered: bool


class Identities:
    def __init__(self, data_dir: Path, most: int) -> None:
        self._kept = data_dir / "keys"
        self._passing = data_dir / "passing"
        self._most = most
        self._in_use: Counter[Path] = Counter()
        shutil.rmtree(self._passing, ignore_errors=True)  # A door that was killed leaves some.
        for folder in (self._kept, self._passing):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)

    @contextmanager
    def folder_for(self, key: bytes | None) -> Iterator[Folder]:
        """A key for which there is no room is treated as none."""
        path = self._kept / hashlib.sha256(key).hexdigest() if key else None
        if path is None or not (path.is_dir() or self._make_room()):
            with tempfile.TemporaryDirectory(dir=self._passing) as passing:
                yield Folder(Path(passing), is_remembered=False)
            return
        path.mkdir(mode=0o700, exist_ok=True)
        os.utime(path)
        self._in_use[path] += 1
        try:
            yield Folder(path, is_remembered=True)
        finally:
            self._in_use -= Counter([path])
            if path not in self._in_use:
                _tidy(path)

    def _make_room(self) -> bool:
        kept = list(self._kept.iterdir())
        if len(kept) < self._most:
            return True
        last_used = {path: path.stat().st_mtime for path in kept if path not in self._in_use}
        oldest = min(last_used, key=last_used.__getitem__, default=None)
        if oldest is None or time.time() - last_used[oldest] < KEPT_SECONDS:
            return False
        shutil.rmtree(oldest)
        return True


def _tidy(folder: Path) -> None:
    """Keep the latest files that fit. A key with no seat and no choices takes up no place."""
    chosen = StateFolder(folder).preferences()
    if not (any(folder.glob("seats/*.json")) or chosen.language or not chosen.alerts):
        shutil.rmtree(folder, ignore_errors=True)
        return
    files = {path: path.stat() for path in folder.rglob("*") if path.is_file()}
    places, space = MOST_FILES, MOST_BYTES
    # A deck can be far larger than all the seats, so it never pushes one out.
    for path in sorted(
        files, key=lambda path: (path.parent.name == "decks", -files[path].st_mtime)
    ):
        if path.suffix == ".json" and places and files[path].st_size <= space:
            places, space = places - 1, space - files[path].st_size
        else:
            path.unlink()
