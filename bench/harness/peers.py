"""Installs the pinned peers, when they are missing or the lock file has changed."""

import subprocess
import sys
from pathlib import Path

from bench.harness import BenchError
from bench.harness.processes import need

FOLDER = Path(__file__).parents[1] / "peers"
GET_NODE = "The peers need Node.js 20 or later, with npm."


def command(script: str, port: int, *options: str) -> list[str]:
    """The command that starts a peer, once it is installed."""
    _install()
    return [need("node", GET_NODE), "--expose-gc", str(FOLDER / script), str(port), *options]


def _install() -> None:
    lock = (FOLDER / "package-lock.json").read_bytes()
    installed = FOLDER / "node_modules" / ".installed-lock"
    if installed.exists() and installed.read_bytes() == lock:
        return
    install = [need("npm", GET_NODE), "ci", "--no-audit", "--no-fund", "--loglevel=error"]
    if subprocess.run(install, cwd=FOLDER, stdout=sys.stderr).returncode:
        raise BenchError("npm could not install the peers. Its message is above.")
    installed.write_bytes(lock)
