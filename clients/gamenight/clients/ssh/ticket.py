"""All that the door tells a guest's process."""

from msgspec import Struct

from gamenight.clients.ssh.request import Request


class GameServer(Struct, frozen=True):
    """The door dials `url`. Guests are only ever shown `public_url`."""

    url: str
    public_url: str
    ssh_command: str | None


class Ticket(Struct, frozen=True):
    request: Request
    server: GameServer
    address: str
    login: str
    folder: str
    is_remembered: bool
    """Whether `folder` is kept for the guest's key, or deleted when they go."""
    seat_note: str
    """Where the process names the saved seat that it took last, for the door to read."""
