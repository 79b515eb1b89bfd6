"""The keys of a room. Both are in one Cluster slot, so that a script can use them together."""

import re

ROOM_PREFIX = b"gamenight:room:"


def key_of(room: str) -> bytes:
    """The stream that is the room's log."""
    return ROOM_PREFIX + room.encode()


def cache_key_of(room: str) -> bytes:
    """The hash of the room's derived data."""
    return b"gamenight:cache:{%b}" % key_of(room)


def room_of(key: bytes) -> str:
    return key.removeprefix(ROOM_PREFIX).decode(errors="replace")


def without_codes(said: str) -> str:
    """Redis quotes keys and channels in its errors, which end up in the log."""
    return re.sub(rf"(?<={ROOM_PREFIX.decode()})[A-Z]+", "CODE", said)
