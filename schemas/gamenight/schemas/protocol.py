"""The websocket's messages: one JSON object to a text frame."""

from typing import TYPE_CHECKING, Annotated, TypeAlias

from msgspec import Meta

from gamenight.schemas import room
from gamenight.schemas.base import Command, Notice, PlayerId, Shape, Tagged, Timestamp, union_of
from gamenight.schemas.errors import Error
from gamenight.schemas.games import GAME_SCHEMAS, AnyHand, AnySetup, AnyTable
from gamenight.schemas.room import ClaimView, Player, RoomView
from gamenight.schemas.talk import TalkLine

PROTOCOL_VERSION = 1

if TYPE_CHECKING:
    AnyCommand = Command
    AnyNotice = Notice
else:
    AnyCommand = union_of(Command, [room, *GAME_SCHEMAS.values()])
    AnyNotice = union_of(Notice, [room, *GAME_SCHEMAS.values()])

Token: TypeAlias = Annotated[
    str,
    Meta(
        min_length=22,
        max_length=128,
        description="A seat's secret, made by the client from 16 or more random bytes.",
    ),
]
CommandId: TypeAlias = Annotated[
    str, Meta(min_length=1, max_length=64, description="Made by the client, unique for its seat.")
]

# From the client. A socket enters one room, with one of the first five.


class Create(Tagged, frozen=True, tag="create"):
    """Open a room and host it. The same token always gives the same room."""

    protocol: int
    token: Token
    name: str
    game: str
    key: str | None = None


class Join(Tagged, frozen=True, tag="join"):
    """Take a seat. The same token always gives the same player, even after they have left.

    With `ask_first`, a name under which a departed player has totals is refused, so that the
    client can offer to claim them. So is a name that is a player's but for accents or punctuation.
    """

    protocol: int
    token: Token
    name: str
    room: str
    ask_first: bool = False


class Claim(Tagged, frozen=True, tag="claim"):
    """Ask that the seat of the player with this name be given to a new token."""

    protocol: int
    token: Token
    name: str
    room: str


class Resume(Tagged, frozen=True, tag="resume"):
    """Return to the seat that the token opens."""

    protocol: int
    token: Token
    room: str


class Watch(Tagged, frozen=True, tag="watch"):
    """Spectate."""

    protocol: int
    room: str


class Act(Tagged, frozen=True, gc=False, tag="act"):
    """Give a command. `step` is the `seq` that the player was looking at."""

    id: CommandId
    step: int
    command: AnyCommand


class Ping(Tagged, frozen=True, tag="ping"):
    """Ask for a pong."""


Entrance: TypeAlias = Create | Join | Claim | Resume | Watch
ClientMessage: TypeAlias = Entrance | Act | Ping

# From the server


class Welcome(Tagged, frozen=True, tag="welcome"):
    """The socket is in the room, and a view follows.

    `public_url` is the server's address for invite links, where it differs from the one dialled.
    """

    protocol: int
    room: str
    public_url: str | None = None


class Claiming(Tagged, frozen=True, tag="claiming"):
    """How a claim stands, for its claimant. A welcome or an error ends it.

    `approvers` has the names of the claim's approvers, since the claimant is shown no seats.
    """

    now: Timestamp
    claim: ClaimView
    approvers: tuple[str, ...] = ()
    locked: bool = False


class Looking(Shape, frozen=True):
    """The round waits for these players on shared devices to see their hands, or `until` then."""

    players: tuple[PlayerId, ...]
    until: Timestamp


class RoundView(Shape, frozen=True):
    """The round in play, or the one just finished. `actions` are the viewer's legal moves.

    Those of its `players` who have `left` take no more part in it, even if they come back.
    """

    number: int
    players: tuple[Player, ...]
    setup: AnySetup
    table: AnyTable
    over: bool = False
    hand: AnyHand | None = None
    actions: tuple[AnyCommand, ...] = ()
    left: tuple[PlayerId, ...] = ()
    looking: Looking | None = None


class View(Tagged, frozen=True, tag="view"):
    """All that the viewer may see. It replaces whatever came before, even with a lower `seq`.

    `controls` are the commands open to the viewer apart from moves. A spectator has no `you`.
    """

    seq: int
    now: Timestamp
    room: RoomView
    you: PlayerId | None = None
    controls: tuple[AnyCommand, ...] = ()
    round: RoundView | None = None
    notices: tuple[AnyNotice, ...] = ()
    ack: str | None = None
    talk: tuple[TalkLine, ...] = ()


class Update(Tagged, frozen=True, gc=False, tag="update"):
    """A move. It replaces the round's table, hand and actions, and adds to the view's `talk`."""

    seq: int
    table: AnyTable
    notices: tuple[AnyNotice, ...] = ()
    hand: AnyHand | None = None
    actions: tuple[AnyCommand, ...] = ()
    ack: str | None = None
    talk: tuple[TalkLine, ...] = ()


class Notices(Tagged, frozen=True, tag="notices"):
    """Something such as chat happened. It changes the view's `seq`, and adds to its `talk`."""

    seq: int
    notices: tuple[AnyNotice, ...]
    talk: tuple[TalkLine, ...] = ()


class Ack(Tagged, frozen=True, tag="ack"):
    """The command is stored. Sent when no view or update carries the `ack`."""

    id: str


class Pong(Tagged, frozen=True, tag="pong"):
    """The server is there, and this is its time."""

    now: Timestamp


ServerMessage: TypeAlias = Welcome | Claiming | View | Update | Notices | Ack | Pong | Error
