"""One guest's process, which the door starts. Its argument is the pipe that brings its ticket."""

import asyncio
import fcntl
import os
import resource
import signal
import sys
import termios
import threading
import traceback
from typing import BinaryIO

import msgspec

from gamenight.clients.device import Device
from gamenight.clients.launch import Launch
from gamenight.clients.ssh.guest_device import GuestDevice
from gamenight.clients.ssh.refusals import DoorError
from gamenight.clients.ssh.request import Request
from gamenight.clients.ssh.ticket import Ticket
from gamenight.clients.words import Words
from gamenight.schemas.errors import Refusal

INTERRUPTED = 130


def main(pipe: BinaryIO) -> int:
    ticket = msgspec.json.decode(pipe.readline(), type=Ticket)
    threading.Thread(target=_end_with_door, args=[pipe.fileno()], daemon=True).start()
    _take_terminal()
    device = GuestDevice(ticket)
    if device.folder.preferences().login != ticket.login:
        device.folder.remember(login=ticket.login, name=None)
    words = Words(device.language(None))
    try:
        words = Words(device.language(ticket.request.language))
        _serve(ticket.request, device)
    except Refusal as refusal:
        print(words.error(refusal), *getattr(refusal, "__notes__", ()))
        return 1
    except (KeyboardInterrupt, EOFError, BrokenPipeError):
        return INTERRUPTED
    except (Exception, SystemExit):
        traceback.print_exc()
        print(words.error(Refusal(DoorError.BROKEN)))
        return 1
    return 0


def _end_with_door(pipe: int) -> None:
    """The door never writes again, so this read returns when it has gone, even if it was killed."""
    os.read(pipe, 1)
    os._exit(1)


def _take_terminal() -> None:
    # Textual draws on descriptor 2. Tracebacks use sys.stderr, which stays the door's log.
    sys.stderr = os.fdopen(os.dup(2), "w", buffering=1)
    os.dup2(1, 2)
    # No key may stop the process, or have it leave a core dump on the host.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    for from_key in (signal.SIGQUIT, signal.SIGTSTP):
        signal.signal(from_key, signal.SIG_IGN)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if os.isatty(0):
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)  # This is what brings Ctrl+C and resizing.


def _serve(request: Request, device: Device) -> None:
    launch = request.launch_at(device.server(None))
    if request.plain or not os.isatty(0) or os.environ["TERM"] == "dumb":
        asyncio.run(_line_by_line(request, launch, device))
    else:
        _full_screen(request, launch, device)


def _full_screen(request: Request, launch: Launch, device: Device) -> None:
    from gamenight.clients import terminal

    if request.verb != "replay":
        (terminal.play if request.verb == "play" else terminal.watch)(launch, device)
        return
    room = device.history(device.server(None), request.room or "")
    if request.round:
        terminal.replay(launch, [asyncio.run(room.replay(request.round))], request.round, device)
    else:
        asyncio.run(room.rounds())  # A wrong code is told here, and not on a page.
        terminal.list_rounds(launch, room, device)


async def _line_by_line(request: Request, launch: Launch, device: Device) -> None:
    from gamenight.clients.plain import entering
    from gamenight.clients.plain.console import StandardConsole
    from gamenight.clients.plain.replay import tell_all

    console = StandardConsole()
    if request.verb != "replay":
        enter = entering.play if request.verb == "play" else entering.watch
        await enter(launch, console, device=device)
        return
    api, room = device.api(device.server(None)), request.room or ""
    rounds = [await api.replay(room, request.round)] if request.round else await api.replays(room)
    console.say(*tell_all(rounds, Words(device.language(request.language))))


if __name__ == "__main__":
    sys.exit(main(os.fdopen(int(sys.argv[1]), "rb")))
