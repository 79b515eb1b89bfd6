"""`connect`: from an address and a name to a seat that a script can play."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from gamenight.clients.connection import STANDARD_TIMINGS, Status, Timings
from gamenight.clients.links import DEFAULT_URL, base_url, parse_room
from gamenight.clients.live_seat import GIVE_UP_SECONDS, LiveSeat, worded_refusals
from gamenight.clients.session import new_token
from gamenight.schemas.codes import is_code, normalise_code
from gamenight.schemas.protocol import PROTOCOL_VERSION, Create, Entrance, Join, Resume, Watch

LEAVING_SECONDS = 2


@asynccontextmanager
async def connect(
    url: str = DEFAULT_URL,
    *,
    name: str | None = None,
    game: str | None = None,
    room: str | None = None,
    token: str | None = None,
    create_key: str | None = None,
    give_up: float | None = GIVE_UP_SECONDS,
    on_status: Callable[[Status], None] | None = None,
    timings: Timings = STANDARD_TIMINGS,
) -> AsyncIterator[LiveSeat]:
    """Create a room for `game`, or enter `room`, or the one that `url` is an invite link to.

    With neither `name` nor `token`, it spectates. The seat is given up when the block ends, unless
    you passed a `token`, which brings you back to it. After `give_up` seconds without a server,
    whatever waits on the seat raises a `Refusal`.
    """
    with worded_refusals():
        server, code = _locate(url, room)
    entrance = _entrance(name, game, code, token, create_key)
    seat = LiveSeat(server, entrance, give_up=give_up, on_status=on_status, timings=timings)
    try:
        await seat.open()
        yield seat
    finally:
        await seat.close(leave_within=LEAVING_SECONDS if token is None else 0)


def _locate(url: str, room: str | None) -> tuple[str, str | None]:
    """The server, and the room's code if one is named."""
    is_link = is_code(normalise_code(url.rpartition("://")[2].partition("/")[2]))
    server, code = parse_room(url) if is_link or is_code(url) else (base_url(url), None)
    if room is not None:
        linked, named = parse_room(room)
        if code not in (None, named):
            raise ValueError(f"The url is a link to room {code}, but `room` is {named}.")
        server, code = linked or server, named
    return server or DEFAULT_URL, code


def _entrance(
    name: str | None, game: str | None, room: str | None, token: str | None, key: str | None
) -> Entrance:
    secret = new_token() if token is None else token
    if room is None:
        if game is None:
            raise ValueError("Give `game` to create a room, or `room` or an invite link for one.")
        if name is None:
            raise ValueError("Give `name` too: whoever creates a room takes a seat in it.")
        return Create(PROTOCOL_VERSION, secret, name, game, key)
    if game is not None:
        raise ValueError(f"`game` creates a new room, so it cannot go with room {room}.")
    if name is not None:
        return Join(PROTOCOL_VERSION, secret, name, room)
    if token is not None:
        return Resume(PROTOCOL_VERSION, token, room)
    return Watch(PROTOCOL_VERSION, room)
