"""The door's end of a guest's process: starting it clean, talking to it and ending it."""

import asyncio
import os
import socket
import sys
import termios
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager, suppress
from typing import NamedTuple

import msgspec

from gamenight.clients.ssh.ticket import Ticket

LARGEST_SCREEN = (500, 200)
"""A screen's size is the guest's own claim, and drawing costs memory in proportion."""
GRACE_SECONDS = 1

_FROM_THE_DOOR = ("LD_LIBRARY_PATH", "SSL_CERT_DIR", "SSL_CERT_FILE", "TZ")
"""What Python may need to run and to reach the server. No other variable is passed on."""
_ERASE_WHOLE_LETTERS = 0x4000
"""IUTF8, which `termios` names only in later versions of Python."""


class Screen(NamedTuple):
    kind: str
    width: int
    height: int
    erase_key: int | None


class Child:
    """`line` is the door's end of its pseudo-terminal, or else of a pair of sockets."""

    def __init__(self, process: asyncio.subprocess.Process, line: int, *, has_screen: bool) -> None:
        self._process = process
        self._line = line
        self._has_screen = has_screen
        os.set_blocking(line, False)

    async def read(self) -> bytes:
        """Empty once the process has ended."""
        loop = asyncio.get_running_loop()
        await self._ready(loop.add_reader, loop.remove_reader)
        try:
            return os.read(self._line, 1 << 16)
        except BlockingIOError:
            return await self.read()
        except OSError:  # This is how Linux tells the end of a pseudo-terminal.
            return b""

    async def write(self, typed: bytes) -> None:
        loop = asyncio.get_running_loop()
        with suppress(OSError):  # The process has ended, which `read` tells.
            while typed:
                await self._ready(loop.add_writer, loop.remove_writer)
                with suppress(BlockingIOError):
                    typed = typed[os.write(self._line, typed) :]

    def end_input(self) -> None:
        if not self._has_screen:
            with suppress(OSError), socket.socket(fileno=os.dup(self._line)) as line:
                line.shutdown(socket.SHUT_WR)

    def resize(self, width: int, height: int) -> None:
        if self._has_screen:
            _set_size(self._line, width, height)

    async def stop(self, patience: float = 0) -> int:
        """Its exit status. It has `patience` to end unasked, then a moment to tidy the screen."""
        for seconds, end in (
            (patience, self._process.terminate),
            (GRACE_SECONDS, self._process.kill),
        ):
            with suppress(TimeoutError):
                return await asyncio.wait_for(self._process.wait(), seconds)
            with suppress(ProcessLookupError):
                end()
        return await self._process.wait()

    async def _ready(self, watch: Callable[..., None], unwatch: Callable[[int], object]) -> None:
        ready = asyncio.Event()
        watch(self._line, ready.set)
        try:
            await ready.wait()
        finally:
            unwatch(self._line)


@asynccontextmanager
async def running(ticket: Ticket, screen: Screen | None, language: str) -> AsyncIterator[Child]:
    with ExitStack() as ours:
        with ExitStack() as theirs:
            line, their_line = _terminal(screen) if screen else _sockets()
            ours.callback(os.close, line)
            theirs.callback(os.close, their_line)
            # The ticket is not an argument, since `ps` shows those to everyone on the host.
            their_pipe, pipe = os.pipe()
            ours.callback(os.close, pipe)
            theirs.callback(os.close, their_pipe)
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "gamenight.clients.ssh.guest", str(their_pipe)),
                stdin=their_line,
                stdout=their_line,
                pass_fds=[their_pipe],
                cwd=ticket.folder,
                env=environment(ticket, screen, language),
                start_new_session=True,
            )
        child = Child(process, line, has_screen=screen is not None)
        try:
            os.write(pipe, msgspec.json.encode(ticket) + b"\n")
            yield child
        finally:
            await child.stop()


def environment(ticket: Ticket, screen: Screen | None, language: str) -> dict[str, str]:
    """No value is the guest's own text: theirs only choose among the door's."""
    kind = screen.kind if screen else "dumb"
    return {name: os.environ[name] for name in _FROM_THE_DOOR if name in os.environ} | {
        "HOME": ticket.folder,
        "GAMENIGHT_STATE_DIR": ticket.folder,
        "LANGUAGE": language,
        "LANG": "C.UTF-8",
        "PYTHONUTF8": "1",
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
        "TERM": "dumb" if kind in ("", "dumb") else "xterm-256color" if "256" in kind else "xterm",
    }


def _terminal(screen: Screen) -> tuple[int, int]:
    ours, theirs = os.openpty()
    _set_size(ours, screen.width, screen.height)
    modes = termios.tcgetattr(theirs)
    modes[0] |= _ERASE_WHOLE_LETTERS
    if screen.erase_key in (8, 127):
        modes[-1][termios.VERASE] = screen.erase_key
    termios.tcsetattr(theirs, termios.TCSANOW, modes)
    return ours, theirs


def _sockets() -> tuple[int, int]:
    ours, theirs = socket.socketpair()
    return ours.detach(), theirs.detach()


def _set_size(line: int, width: int, height: int) -> None:
    widest, tallest = LARGEST_SCREEN
    termios.tcsetwinsize(line, (min(height or 24, tallest), min(width or 80, widest)))
