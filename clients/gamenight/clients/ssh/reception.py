"""Who gets a process: the limits on guests, and a guest's way from request to exit status."""

import asyncio
import logging
import secrets
from contextlib import suppress
from typing import cast

import asyncssh

from gamenight.clients.languages import language_of
from gamenight.clients.ssh.child import Screen, running
from gamenight.clients.ssh.game_server import ask_server
from gamenight.clients.ssh.identities import Identities
from gamenight.clients.ssh.refusals import DoorError
from gamenight.clients.ssh.request import read_request
from gamenight.clients.ssh.settings import DoorSettings
from gamenight.clients.ssh.stay import Guest, Stay
from gamenight.clients.ssh.ticket import Ticket
from gamenight.clients.words import Words
from gamenight.schemas.errors import Refusal

READING_SECONDS = 5
"""How long a warning stands before the full screen covers it."""

log = logging.getLogger(__name__)


class SshSession:
    """What SSH tells of one session, and the way to speak to its guest."""

    def __init__(self, keys: asyncssh.SSHReader[bytes], output: asyncssh.SSHWriter[bytes]) -> None:
        self.keys = keys
        self.output = output
        self.channel = channel = cast("asyncssh.SSHServerChannel[bytes]", output.channel)
        sent = channel.get_environment_bytes().items()
        self.language = language_of({k.decode("latin-1"): v.decode("latin-1") for k, v in sent})
        self.screen: Screen | None = None
        if (kind := channel.get_terminal_type()) is not None:
            erase_key = channel.get_terminal_mode(asyncssh.PTY_VERASE)
            self.screen = Screen(kind, *channel.get_terminal_size()[:2], erase_key)

    def tell(self, refusal: Refusal) -> None:
        lines = Words(self.language).error(refusal) + "\n"
        with suppress(OSError):  # The guest has gone.
            self.channel.write_stderr(lines.replace("\n", "\r\n" if self.screen else "\n").encode())


class Reception:
    def __init__(self, settings: DoorSettings) -> None:
        self._settings = settings
        self._identities = Identities(settings.data_dir, settings.identities)
        self._stays: set[Stay] = set()

    async def receive(self, guest: Guest, session: SshSession) -> None:
        status = 1
        try:
            status = await self._admit(guest, session)
        except Refusal as refusal:
            log.info("%s: %s", guest.address, refusal.code.rpartition(".")[2])
            session.tell(refusal)
        except OSError as failure:
            log.error("Cannot serve a guest: %s", failure)
            session.tell(Refusal(DoorError.BROKEN))
        session.channel.exit(status)

    async def close(self) -> None:
        await _send_home(list(self._stays), Refusal(DoorError.CLOSING))

    async def _admit(self, guest: Guest, session: SshSession) -> int:
        if session.channel.get_subsystem() is not None:
            raise Refusal(DoorError.ONLY_THE_GAME)
        request = read_request(session.channel.get_command() or "")
        stay = Stay(guest, request, self._settings.idle_minutes)
        replaced = [older for older in self._stays if older.gives_way_to(stay)]
        self._check_limits(guest, self._stays.difference(replaced))
        self._stays.add(stay)
        try:
            await _send_home(replaced, Refusal(DoorError.REPLACED))
            return await self._serve(stay, session)
        finally:
            self._stays.remove(stay)
            stay.over.set()

    def _check_limits(self, guest: Guest, others: set[Stay]) -> None:
        most, most_from_one = self._settings.guests, self._settings.guests_per_address
        if sum(stay.guest.address == guest.address for stay in others) >= most_from_one:
            raise Refusal(DoorError.ADDRESS_FULL, limit=most_from_one)
        if len(others) >= most:
            raise Refusal(DoorError.FULL, limit=most)

    async def _serve(self, stay: Stay, session: SshSession) -> int:
        guest = stay.guest
        address = guest.address.partition("/")[0]
        server = await ask_server(self._settings.url, address)
        with self._identities.folder_for(guest.key) as folder:
            if guest.key and not folder.is_remembered:
                log.warning("There is no room for another key. See --max-identities.")
                session.tell(Refusal(DoorError.NO_ROOM_FOR_KEY))
                await asyncio.sleep(READING_SECONDS if session.screen else 0)
            stay.seat_note = note = folder.path / f"{secrets.token_hex(8)}.seat"
            path = str(folder.path)
            ticket = Ticket(
                stay.request, server, address, guest.login, path, folder.is_remembered, str(note)
            )
            try:
                async with running(ticket, session.screen, session.language) as child:
                    return await stay.run(child, session.keys, session.output)
            finally:
                note.unlink(missing_ok=True)


async def _send_home(stays: list[Stay], why: Refusal) -> None:
    for stay in stays:
        stay.dismiss(why)
    await asyncio.gather(*(stay.over.wait() for stay in stays))
