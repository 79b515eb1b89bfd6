"""What a crew of bots is asked to do, and what it reports."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from gamenight.clients.connection import STANDARD_TIMINGS, Status, Timings
from gamenight.schemas.base import PlayerId
from gamenight.schemas.protocol import Act


@dataclass(frozen=True)
class Plan:
    """Times are in seconds. The bots are spread over `urls`, which must serve the same rooms.

    `game` and `settings` apply only while a bot is the host. A bot leaves a person `patience` to
    move before it does something out of turn, and gives up after `give_up` without a server.
    """

    urls: Sequence[str]
    game: str | None
    players: int
    rounds: int
    room: str | None = None
    settings: Mapping[str, str] = field(default_factory=dict)
    create_key: str | None = None
    delay: float = 0
    seed: int | None = None
    patience: float = 20
    give_up: float = 120
    timings: Timings = STANDARD_TIMINGS


def _ignore(*_: object) -> None:
    pass


@dataclass(frozen=True)
class Hooks:
    """`acknowledged` gets the room, the player and each command that the server says it stored."""

    seated: Callable[[str], None] = _ignore
    acknowledged: Callable[[str, PlayerId, Act], None] = _ignore
    status: Callable[[Status], None] = _ignore


@dataclass(frozen=True)
class Outcome:
    room: str
    rounds: int
