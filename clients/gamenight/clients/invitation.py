"""How a friend gets into a room from a terminal."""

import shlex
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from gamenight.clients.words import Words
from gamenight.schemas.errors import Refusal
from gamenight.schemas.text import printable

if TYPE_CHECKING:
    from gamenight.clients.api import Api


class Invitation(NamedTuple):
    """`ssh` is the command to paste, and `source` where the client is installed from."""

    link: str
    ssh: str | None = None
    source: str | None = None

    def sections(self, words: Words) -> list[tuple[str, list[str]]]:
        """Each way in, as a label and the commands to run."""
        source = shlex.quote(self.source or "SOURCE")
        installed = [f"pipx install {source}", f"gamenight play {self.link}"]
        over_ssh = [(words("ssh.paste"), [self.ssh])] if self.ssh else []
        unknown = [] if self.source else [words("ssh.source")]
        return [*over_ssh, (words("ssh.install"), installed), *((note, []) for note in unknown)]


async def fetch_invitation(api: "Api", link: str, room: str) -> Invitation:
    """The link alone is still an invitation, if the server does not answer."""
    with suppress(Refusal):
        info = await api.info()
        ssh = info.ssh_command and printable(f"{info.ssh_command} {room}")
        return Invitation(link, ssh, info.install_from and printable(info.install_from))
    return Invitation(link)
