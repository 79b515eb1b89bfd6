"""Standard input and output, a line at a time, whatever their encoding and whoever is there."""

import asyncio
import codecs
import errno
import io
import os
import sys
import threading
from contextlib import suppress
from functools import cached_property
from typing import Protocol, TextIO

from gamenight.clients.alerts import BELL
from gamenight.clients.files import reason
from gamenight.clients.problems import Problem
from gamenight.schemas.errors import Refusal

MAX_LINE = 4096

_ASCII_MARKS = str.maketrans({"’": "'", "“": '"', "”": '"', "„": '"', "…": "...", "−": "-"})


class Console(Protocol):
    @property
    def at_keyboard(self) -> bool: ...

    def say(self, *lines: str) -> None: ...

    def signal(self, codes: str) -> None:
        """Send control codes, if the output is a terminal that understands them."""

    async def read_line(self) -> str | None:
        """The next line, trimmed, or None at the end of input. Cancelling loses no line."""


class StandardConsole:
    def __init__(self) -> None:
        codecs.register_error("gamenight.spell-out", _spell_out)
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="gamenight.spell-out")
        self._next_line: asyncio.Future[str | None] | None = None

    @property
    def at_keyboard(self) -> bool:
        return sys.stdin is not None and sys.stdin.isatty()

    def say(self, *lines: str) -> None:
        write_out("".join(f"{line}\n" for line in lines))

    def signal(self, codes: str) -> None:
        if sys.stdout and sys.stdout.isatty() and (codes == BELL or _takes_escapes()):
            write_out(codes)

    async def read_line(self) -> str | None:
        # A thread cannot be called off, so a cancelled read leaves its line to the next one.
        self._next_line = self._next_line or self._start_reading()
        line = await asyncio.shield(self._next_line)
        self._next_line = None
        return line

    def _start_reading(self) -> asyncio.Future[str | None]:
        # Only a thread can wait for a Windows console, and only a daemon lets the process end.
        loop = asyncio.get_running_loop()
        next_line: asyncio.Future[str | None] = loop.create_future()

        def read() -> None:
            line = self._wait_for_line()
            with suppress(RuntimeError):  # The loop closed meanwhile.
                loop.call_soon_threadsafe(next_line.set_result, line)

        threading.Thread(target=read, daemon=True).start()
        return next_line

    def _wait_for_line(self) -> str | None:
        if sys.stdin is None:
            return None
        try:
            line = piece = self._input.readline(MAX_LINE)
            while piece and not piece.endswith("\n"):
                piece = self._input.readline(MAX_LINE)
        except OSError:
            return None
        return line.lstrip("\ufeff").strip() if line else None

    @cached_property
    def _input(self) -> TextIO:
        # Python aborts at exit if a thread is still reading sys.stdin itself.
        stdin = sys.stdin
        return open(stdin.fileno(), encoding=stdin.encoding, errors="replace", closefd=False)


def write_out(output: str | bytes) -> None:
    """Write at once. A reader that has gone is a `BrokenPipeError`, on Windows too."""
    if sys.stdout is None:
        raise Refusal(Problem.CANNOT_WRITE, file="stdout", reason=os.strerror(errno.EBADF))
    try:
        if isinstance(output, bytes):
            sys.stdout.buffer.write(output)
        else:
            sys.stdout.write(output)
        sys.stdout.flush()
    except OSError as failure:
        if failure.errno in (errno.EPIPE, errno.EINVAL):
            raise BrokenPipeError(errno.EPIPE, reason(failure)) from failure
        with suppress(OSError):  # Or Python would try the same write again at exit.
            sys.stdout.close()
        raise Refusal(Problem.CANNOT_WRITE, file="stdout", reason=reason(failure)) from failure


def _takes_escapes() -> bool:
    """The old Windows console would print them, and so would a dumb terminal."""
    if sys.platform == "win32" and "WT_SESSION" not in os.environ:
        return False
    return os.environ.get("TERM") != "dumb"


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    """Plain marks for typographic ones, and escapes for letters, so that names stay distinct."""
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(_ASCII_MARKS)
    return text.encode("ascii", "backslashreplace").decode(), error.end
