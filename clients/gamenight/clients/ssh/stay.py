"""One guest's stay: what passes between their channel and their process, and what ends it."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import asyncssh
from asyncssh.misc import SoftEOFReceived

from gamenight.clients import state
from gamenight.clients.seats import SavedSeat, fits
from gamenight.clients.ssh.child import GRACE_SECONDS, Child
from gamenight.clients.ssh.refusals import DoorError
from gamenight.clients.ssh.request import Request
from gamenight.clients.tasks import until_first_ends
from gamenight.schemas.errors import Refusal


class Guest(NamedTuple):
    address: str
    """What limits count by."""
    login: str
    key: bytes | None


class Stay:
    def __init__(self, guest: Guest, request: Request, idle_minutes: float) -> None:
        self.guest = guest
        self.request = request
        self.over = asyncio.Event()
        self.seat_note: Path | None = None
        self._idle_minutes = idle_minutes
        self._active_at = time.monotonic()
        self._dismissal: Refusal | None = None
        self._dismissed = asyncio.Event()

    def gives_way_to(self, newer: "Stay") -> bool:
        """A link can drop with no word to the door, and the seat would then be found in use."""
        is_same_guest = (self.guest.key, self.guest.login) == (newer.guest.key, newer.guest.login)
        wants_old_seat = newer.request.verb == "play" and not newer.request.new
        seat = self._seat() if self.guest.key and is_same_guest and wants_old_seat else None
        return seat is not None and fits(seat, newer.request.launch_at(seat.url))

    def dismiss(self, why: Refusal) -> None:
        self._dismissal = self._dismissal or why
        self._dismissed.set()

    async def run(
        self, child: Child, keys: asyncssh.SSHReader[bytes], screen: asyncssh.SSHWriter[bytes]
    ) -> int:
        """The process's exit status. A guest who is sent home gets a `Refusal` that says why."""
        showing = asyncio.create_task(self._show(child, screen))
        try:
            await until_first_ends(
                asyncio.wait([showing]),
                self._pass_on(keys, child),
                self._dismiss_when_idle(),
                self._dismissed.wait(),
                screen.channel.wait_closed(),
            )
            status = await child.stop(GRACE_SECONDS if showing.done() else 0)
            await asyncio.wait([showing], timeout=GRACE_SECONDS)
        finally:
            showing.cancel()
            await asyncio.wait([showing])
        if self._dismissal:
            raise self._dismissal
        return status

    def _seat(self) -> SavedSeat | None:
        if not (self.seat_note and self.seat_note.exists()):
            return None
        return state.load(Path(self.seat_note.read_text()), SavedSeat)

    async def _show(self, child: Child, screen: asyncssh.SSHWriter[bytes]) -> None:
        with suppress(OSError, asyncssh.Error):
            while output := await child.read():
                if self.request.verb == "watch":  # A spectator has nothing to type.
                    self._active_at = time.monotonic()
                screen.write(output)
                await screen.drain()

    async def _pass_on(self, keys: asyncssh.SSHReader[bytes], child: Child) -> None:
        while not keys.at_eof():
            try:
                typed = await keys.read(4096)
            except asyncssh.TerminalSizeChanged as size:
                child.resize(size.width, size.height)
            except (asyncssh.BreakReceived, asyncssh.SignalReceived, SoftEOFReceived):
                pass
            except (OSError, asyncssh.Error):
                return
            else:
                self._active_at = time.monotonic()
                await child.write(typed)
        child.end_input()
        await asyncio.Future()

    async def _dismiss_when_idle(self) -> None:
        while (left := self._active_at + self._idle_minutes * 60 - time.monotonic()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(left)
        self.dismiss(Refusal(DoorError.IDLE, minutes=f"{self._idle_minutes:g}"))
