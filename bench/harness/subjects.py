"""Other things to put under test: another Python, and gamenight as it was at another commit."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

from bench.harness import BenchError, note
from bench.harness.processes import need

ROOT = Path(__file__).parents[2]
# Beside the code, since /tmp is often memory, where fsync costs nothing.
WORK = ROOT / "bench" / ".work"
SOURCES = ("schemas", "server", "clients")


def python_with_gamenight(python: Path) -> Path:
    """The Python of an environment that is made from `python`, and runs this clone's code."""
    recipe = bytes(python.resolve()) + (ROOT / "pyproject.toml").read_bytes()
    folder = WORK / f"venv-{hashlib.sha256(recipe).hexdigest()[:12]}"
    own_python, stamp = folder / "bin" / "python", folder / "installed"
    if not stamp.exists():
        note(f"Installing gamenight for {python}")
        _run(python, "-m", "venv", "--clear", folder)
        _run(own_python, "-m", "pip", "install", "--quiet", "--editable", ROOT)
        stamp.touch()
    return own_python


def import_path_at(commit: str, folder: Path) -> str:
    """Unpack a commit's code into `folder`, and return the PYTHONPATH that finds it first."""
    git, archive = need("git", "Comparing with a commit needs it."), folder / "code.tar"
    _run(git, "-C", ROOT, "archive", "--output", archive, "--end-of-options", commit, *SOURCES)
    _run("tar", "-xf", archive, "-C", folder)
    return os.pathsep.join(str(folder / source) for source in SOURCES)


def _run(*command: str | Path) -> None:
    if subprocess.run(command, stdout=sys.stderr).returncode:
        raise BenchError(f"`{' '.join(map(str, command))}` failed. Its message is above.")
