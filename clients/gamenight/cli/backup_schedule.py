"""`serve --backups`: a dated backup as the server starts, every hour, and as it stops.

Each is `gamenight backup FOLDER` in a process of its own. So it takes neither the event loop's time
nor the store's thread from the moves, and it can read a damaged SQLite file byte by byte, which
would drop the locks of the process that serves it.
"""

import logging
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

import click
from filelock import FileLock, Timeout

from gamenight.server.store.dated_backups import dated_backups

EVERY_SECONDS = 3600
LOOK_SECONDS = 300
LAST_BACKUP_SECONDS = 5
"""How long a stop waits for its backup. One that is ended half-way changes nothing."""
POLL_SECONDS = 0.2

log = logging.getLogger(__name__)


@contextmanager
def scheduled_backups(
    folder: Path, data_dir: Path | None, redis_url: str | None
) -> Iterator[Callable[[], None]]:
    """Gives the function that begins them, to be called once the store is open."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise click.ClickException(f"Cannot keep backups in {folder}: {error.strerror}.") from error
    schedule = BackupSchedule(folder, data_dir, redis_url)
    thread = Thread(target=schedule.run, name="backups")
    try:
        yield thread.start
    finally:
        schedule.stop()
        if thread.is_alive():
            thread.join()
    schedule.back_up(only_if_due=False, patience=LAST_BACKUP_SECONDS)


class BackupSchedule:
    """Nodes may share the folder: whichever finds a backup due makes it."""

    def __init__(self, folder: Path, data_dir: Path | None, redis_url: str | None) -> None:
        self._folder = folder.absolute()
        # Not as arguments, where every user of the machine could read a password.
        store = {"GAMENIGHT_DATA_DIR": str(data_dir or ""), "GAMENIGHT_REDIS_URL": redis_url or ""}
        self._environment = os.environ | store
        self._stopping = Event()

    def run(self) -> None:
        # Only a comparison with the earlier backups shows what was lost while the node was down.
        self.back_up(only_if_due=False)
        while not self._stopping.wait(LOOK_SECONDS):
            self.back_up(only_if_due=True)

    def stop(self) -> None:
        self._stopping.set()

    def back_up(self, *, only_if_due: bool, patience: float = 0) -> None:
        try:
            with suppress(Timeout), FileLock(self._folder / ".schedule.lock", timeout=0):
                if not only_if_due or self._is_due():
                    self._run_command(patience)
        except OSError as error:
            log.error("Cannot keep backups in %s: %s.", self._folder, error.strerror)

    def _is_due(self) -> bool:
        """A backup from the future was made by a wrong clock, and must not hold up the rest."""
        ages = (time.time() - path.stat().st_mtime for path in dated_backups(self._folder))
        return not any(abs(age) < EVERY_SECONDS for age in ages)

    def _run_command(self, patience: float) -> None:
        """Once the server is stopping, the command has until `patience` seconds after its start."""
        command = [sys.executable, "-P", "-m", "gamenight.cli", "backup", str(self._folder)]
        began = time.monotonic()
        with subprocess.Popen(
            command,
            env=self._environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,  # Ctrl-C is for the server.
            text=True,
            errors="replace",
        ) as process:
            while not (self._stopping.is_set() and time.monotonic() - began > patience):
                with suppress(subprocess.TimeoutExpired):
                    said = process.communicate(timeout=POLL_SECONDS)[0].strip()
                    if process.returncode:
                        log.error("The backup needs attention: %s", _without_codes(said))
                    else:
                        log.info("%s", said)
                    return
            process.kill()
            if patience:  # Any other is followed by the stop's own backup.
                log.warning("A backup was left unfinished, so that the server can stop.")


def _without_codes(said: str) -> str:
    """A code lets its reader into the room. The same command shows them when it is run by hand."""
    cause = said.removeprefix("Error: ") or "it was killed."
    return re.sub(r" \([A-Z]{5}\b[^)]*\)", "", cause)
