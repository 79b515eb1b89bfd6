"""Run gamenight from this clone, with nothing installed but Python.

    python3 run.py serve    or any other gamenight command
    python3 run.py test     or with pytest's arguments after it

The first run installs what is needed into `.venv`, beside this file.
"""

import compileall
import hashlib
import os
import signal
import sqlite3
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
PURPOSES = {"[ssh]": "the SSH door", "[test]": "the tests"}


def is_broken() -> bool:
    """Whether `.venv` has lost its Python, or what was installed in it, as after an upgrade."""
    program = "import gamenight.schemas" if any(VENV.glob("installed*")) else "pass"
    try:
        return subprocess.call([PYTHON, "-I", "-c", program], stderr=subprocess.DEVNULL) != 0
    except OSError:
        return VENV.exists()


def install(extra: str) -> None:
    """Install the project, unless this very `pyproject.toml` has been installed here already."""
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / f"installed{extra}"

    def is_done() -> bool:
        return stamp.exists() and stamp.read_text() == wanted and not is_broken()

    if not is_done():
        with turn_to_install():
            if not is_done():
                run_pip(extra, is_update=stamp.exists())
                stamp.write_text(wanted)


@contextmanager
def turn_to_install() -> Iterator[None]:
    """SQLite has the one file lock in the standard library that works on every system."""
    if not os.access(VENV.parent, os.W_OK):
        sys.exit(f"Cannot install gamenight, since {VENV.parent} is not writable.")
    with closing(sqlite3.connect(VENV.with_name(".venv.lock"), timeout=0)) as lock:
        for attempt in count():
            try:
                lock.execute("BEGIN EXCLUSIVE")
                break
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
            if attempt == 0:
                print("Waiting for another run.py to finish installing.", file=sys.stderr)
            time.sleep(0.2)
        yield


def run_pip(extra: str, *, is_update: bool) -> None:
    afresh = ["--clear"] if is_broken() else []
    if afresh:
        print(".venv no longer works, so it is made again.", file=sys.stderr)
    if afresh or not any(VENV.glob("installed*")):
        news = "Installing gamenight into .venv. This happens once."
    elif is_update or not extra:
        news = "Updating gamenight in .venv."
    else:
        news = f"Adding the packages for {PURPOSES[extra]} to .venv."
    print(news, file=sys.stderr, flush=True)
    if subprocess.call([sys.executable, "-m", "venv", *afresh, VENV], stdout=sys.stderr):
        sys.exit("Could not make .venv. On Debian and Ubuntu, install python3-venv first.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f".{extra}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("Could not install gamenight. The first run needs the internet.")


def become(*arguments: str) -> None:
    """Hand over to the installed Python, so that signals and the exit status are its own."""
    command = [str(PYTHON), "-m", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the child, which needs time.
    sys.exit(subprocess.call(command))


def main(arguments: list[str]) -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("gamenight needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("[test]")
        os.chdir(ROOT)
        # The tests start many processes. Where Python keeps no bytecode, each would compile it all.
        for source in ("schemas", "server", "clients"):
            compileall.compile_dir(source, quiet=1)
        become("pytest", "--numprocesses=auto", "--dist=worksteal", *arguments[1:])
    else:
        install("[ssh]" if arguments[:1] == ["serve-ssh"] else "")
        become("gamenight.cli", *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
