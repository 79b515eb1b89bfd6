"""Run gamenight from this clone, with nothing installed but Python.

    python3 run.py serve    or any other gamenight command
    python3 run.py test     or with pytest's arguments after it

The first run installs what is needed into `.venv`, beside this file.
"""

import compileall
import hashlib
import os
import signal
import subprocess
import sys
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
    afresh = ["--clear"] if is_broken() else []
    if afresh:
        print(".venv no longer works, so it is made again.", file=sys.stderr)
    elif stamp.exists() and stamp.read_text() == wanted:
        return
    if afresh or not any(VENV.glob("installed*")):
        news = "Installing gamenight into .venv. This happens once."
    elif stamp.exists() or not extra:
        news = "Updating gamenight in .venv."
    else:
        news = f"Adding the packages for {PURPOSES[extra]} to .venv."
    print(news, file=sys.stderr, flush=True)
    if subprocess.call([sys.executable, "-m", "venv", *afresh, VENV], stdout=sys.stderr):
        sys.exit("Could not make .venv. On Debian and Ubuntu, install python3-venv first.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f".{extra}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("Could not install gamenight. The first run needs the internet.")
    stamp.write_text(wanted)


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
