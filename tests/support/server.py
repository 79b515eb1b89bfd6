"""A real `gamenight serve` on loopback."""

import itertools
import os
import socket
import subprocess
import sys
import urllib.request
from contextlib import suppress

from tests.support.waiting import wait_until

GAMENIGHT = [sys.executable, "-m", "gamenight.cli"]

_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

# Test processes draw from different blocks, so that two never pick one port at once.
_first_port = 20_000 + os.getpid() % 120 * 100
_ports = itertools.cycle(range(_first_port, _first_port + 100))


def free_port():
    """A port that stays free while its server is down.

    The system's own pick would not: it is from the range that outgoing connections use, so a
    client that redials can take it, or even connect to itself.
    """
    for port in itertools.islice(_ports, 100):
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return port
    raise AssertionError("no port is free")


class ServerProcess:
    """Keeps its port and its data across `kill` and `start`. Use it in a `with` block."""

    def __init__(self, folder, *flags):
        folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.data_dir = folder / "data"
        self.log = folder / f"server-{self.port}.log"
        store = [] if "--redis-url" in flags else ["--data-dir", str(self.data_dir)]
        self._flags = ["--host", "127.0.0.1", "--port", str(self.port), *store, *flags]
        self.process = None

    def start(self):
        with self.log.open("ab") as log:
            command = [*GAMENIGHT, "serve", *self._flags]
            self.process = subprocess.Popen(command, stdout=log, stderr=subprocess.STDOUT)
        wait_until(self.is_healthy, timeout=60)
        return self

    def is_healthy(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            with _direct.open(f"{self.url}/healthz", timeout=10):
                return True
        except OSError:
            return False

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
