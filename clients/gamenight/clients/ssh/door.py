"""The SSH server. It lets anyone in, and grants each connection one session and nothing else.

asyncssh refuses every kind of forwarding and tunnel unless a method of `SSHServer` allows it.
"""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from functools import partial
from ipaddress import IPv6Address, ip_address, ip_network
from pathlib import Path

import asyncssh

from gamenight.clients.ssh.reception import Reception, SshSession
from gamenight.clients.ssh.settings import DoorSettings
from gamenight.clients.ssh.stay import Guest

ARRIVAL_SECONDS = 120
"""From connecting to asking for the game. A newcomer has a question or two to answer first."""
KEEPALIVE_SECONDS = 10
SPARE_CONNECTIONS_PER_ADDRESS = 10
SPARE_CONNECTIONS = 200
"""Beyond the limits on guests, for those who are arriving or are being told that it is full."""
MOST_TURNED_AWAY = 10
"""Connections beyond those limits that may stay to hear why. Any more are just closed."""
TURNING_AWAY_SECONDS = 5


def host_key(data_dir: Path) -> asyncssh.SSHKey:
    """Made on the first run. Guests' clients warn if it ever changes."""
    path = data_dir / "host_key"
    if not path.exists():
        draft = path.with_suffix(".tmp")
        draft.touch(mode=0o600)
        draft.write_bytes(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        draft.replace(path)
    return asyncssh.read_private_key(path)


def counted_address(peer: str) -> str:
    """An IPv6 household has a whole /64."""
    address = ip_address(peer)
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return peer


@asynccontextmanager
async def open_door(
    listener: socket.socket, key: asyncssh.SSHKey, settings: DoorSettings
) -> AsyncIterator[None]:
    """When the block ends, guests are told so and their processes are ended."""
    logging.getLogger("asyncssh").setLevel(logging.WARNING)  # Or it would log guests' commands.
    reception = Reception(settings)
    connected: dict[asyncssh.SSHServerConnection, str] = {}
    server = await asyncssh.listen(
        sock=listener,
        server_factory=lambda: _Connection(reception, settings, connected),
        server_host_keys=[key],
        server_version="gamenight",
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        x11_forwarding=False,
        gss_host=None,
        compression_algs=["none"],
        window=1 << 16,
        login_timeout=ARRIVAL_SECONDS,
        keepalive_interval=KEEPALIVE_SECONDS,
        keepalive_count_max=3,
    )
    try:
        yield
    finally:
        server.close()
        await reception.close()
        for connection in list(connected):
            connection.close()
        await server.wait_closed()


class _Connection(asyncssh.SSHServer):
    def __init__(
        self,
        reception: Reception,
        settings: DoorSettings,
        connected: dict[asyncssh.SSHServerConnection, str],
    ) -> None:
        self._reception = reception
        self._settings = settings
        self._connected = connected
        self._last_key: bytes | None = None
        self._guest: Guest | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._address = counted_address(conn.get_extra_info("peername")[0])
        self._places_left = left = self._count_places_left()
        self._connected[conn] = self._address
        patience = TURNING_AWAY_SECONDS if left > -MOST_TURNED_AWAY else 0
        seconds = ARRIVAL_SECONDS if left > 0 else patience
        self._deadline = asyncio.get_running_loop().call_later(seconds, conn.close)

    def begin_auth(self, username: str) -> bool:
        """Any sooner, the guest's client is still sending, and would report only a broken pipe."""
        if self._places_left <= 0:
            reason = "Too many connections. Try again in a minute."
            self._connection.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, reason)
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        self._connected.pop(self._connection, None)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Also called for a key that is only offered, which anyone can do with anyone's key.

        It is called again just before a signature is checked. So when a key lets the guest in, it
        is the last one seen here, and the only other way in forgets it.
        """
        self._last_key = key.public_data
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """A guest with no key is let in without a question."""
        self._last_key = None
        return True

    def auth_completed(self) -> None:
        login = self._connection.get_extra_info("username")
        self._guest = Guest(self._address, login, self._last_key)

    def session_requested(self) -> Callable[..., Coroutine[None, None, None]] | bool:
        guest, self._guest = self._guest, None
        return partial(self._run_session, guest) if guest else False

    async def _run_session(
        self,
        guest: Guest,
        keys: asyncssh.SSHReader[bytes],
        output: asyncssh.SSHWriter[bytes],
        _errors: asyncssh.SSHWriter[bytes],
    ) -> None:
        self._deadline.cancel()
        await self._reception.receive(guest, SshSession(keys, output))
        # The guest's client hangs up once it has read the last of the output.
        if not self._connection.is_closed():
            loop = asyncio.get_running_loop()
            self._deadline = loop.call_later(ARRIVAL_SECONDS, self._connection.close)

    def _count_places_left(self) -> int:
        addresses, settings = list(self._connected.values()), self._settings
        most_from_one = settings.guests_per_address + SPARE_CONNECTIONS_PER_ADDRESS
        most = settings.guests + SPARE_CONNECTIONS
        return min(most - len(addresses), most_from_one - addresses.count(self._address))
