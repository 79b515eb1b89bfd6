"""Child processes that never outlive the run, and what Linux says they have used."""

import asyncio
import ctypes
import os
import shutil
import signal
import socket
import subprocess
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from bench.harness import BenchError

HOST = "127.0.0.1"
START_SECONDS = 60
PR_SET_PDEATHSIG = 1
MIB = 1 << 20


def need(program: str, advice: str) -> str:
    """The path of a program that the run cannot do without."""
    if path := shutil.which(program):
        return path
    raise BenchError(f"{program} is not installed. {advice}")


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return int(probe.getsockname()[1])


@cache
def _cores() -> list[int]:
    return sorted(os.sched_getaffinity(0))


def pin_driver() -> None:
    """Take the last core, and leave the rest to the servers.

    Left alone, Linux may move the driver to the core of the server that wakes it, halving both.
    """
    os.sched_setaffinity(0, _cores()[-1:])


def _prepare_child() -> None:
    os.sched_setaffinity(0, _cores()[:-1] or _cores())
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)


class Process:
    """A program that listens on a port. It keeps the port across `kill` and `start`."""

    def __init__(self, command: Sequence[str], port: int, log: Path) -> None:
        self.port = port
        self._command = command
        self._log = log
        self._child = self._spawn()

    @property
    def pid(self) -> int:
        return self._child.pid

    def _spawn(self) -> subprocess.Popen[bytes]:
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("GAMENIGHT_")}
        with self._log.open("ab") as log:
            return subprocess.Popen(
                self._command,
                env=inherited | {"NODE_ENV": "production"},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                preexec_fn=_prepare_child,
            )

    async def listening(self) -> None:
        """Return once the port accepts a connection."""
        for _ in range(START_SECONDS * 50):
            if self._child.poll() is not None:
                break
            with socket.socket() as probe:
                if probe.connect_ex((HOST, self.port)) == 0:
                    return
            await asyncio.sleep(0.02)
        output = self._log.read_text(errors="replace")[-2000:]
        raise BenchError(f"`{' '.join(self._command)}` did not start:\n{output}")

    def kill(self) -> None:
        self._child.kill()
        self._child.wait()

    async def start(self) -> None:
        self._child = self._spawn()
        await self.listening()

    def cpu_seconds(self) -> float:
        """Of all its threads, and of finished children such as Redis's AOF rewrites."""
        folder = Path(f"/proc/{self.pid}")
        threads = sum(int(path.read_text().split()[0]) for path in folder.glob("task/*/schedstat"))
        after_name = (folder / "stat").read_text().rpartition(")")[2].split()
        children = int(after_name[13]) + int(after_name[14])
        return threads / 1e9 + children / os.sysconf("SC_CLK_TCK")

    def resident_bytes(self, *, peak: bool = False) -> int:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return 1024 * int(status.partition("VmHWM:" if peak else "VmRSS:")[2].split()[0])
