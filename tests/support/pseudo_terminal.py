"""A program run in a real pseudo-terminal of 80x24. POSIX only."""

import os
import re
import select
import subprocess
import time

_ESCAPES = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\].*?(\x07|\x1b\\))")
_NEW_FRAME = r"\x1b\[(?:1;1)?H"


class PseudoTerminal:
    """Use it in a `with` block, which ends the program."""

    def __init__(self, command, **environment):
        import pty
        import termios

        self._keyboard, self.device = pty.openpty()
        termios.tcsetwinsize(self.device, (24, 80))
        self._modes = lambda: termios.tcgetattr(self.device)
        self._modes_before = self._modes()
        self._output = b""
        inherited = {
            k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES", "NO_COLOR")
        }
        self.process = subprocess.Popen(
            command,
            stdin=self.device,
            stdout=self.device,
            stderr=self.device,
            env=inherited | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | environment,
            start_new_session=True,
        )

    @property
    def output(self):
        return self._output.decode(errors="replace")

    @property
    def modes_are_restored(self):
        return self._modes() == self._modes_before

    def type(self, keys):
        os.write(self._keyboard, keys.encode())

    def expect(self, pattern, timeout=60):
        """Wait until the latest frame, less its escape sequences, matches."""
        give_up = time.monotonic() + timeout
        while not (found := re.search(pattern, self._frame())):
            assert time.monotonic() < give_up, f"never saw {pattern!r} in:\n{self._frame()}"
            self._read(0.1)
        return found

    def wait(self):
        """The exit code, once everything written has been read."""
        while self._read(0.05) or self.process.poll() is None:
            pass
        self._read(0)
        return self.process.returncode

    def _frame(self):
        frames = (_ESCAPES.sub("", part) for part in reversed(re.split(_NEW_FRAME, self.output)))
        return next(filter(None, frames), "")

    def _read(self, timeout):
        if ready := select.select([self._keyboard], [], [], timeout)[0]:
            self._output += os.read(self._keyboard, 1 << 16)
        return bool(ready)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._keyboard)
        os.close(self.device)
