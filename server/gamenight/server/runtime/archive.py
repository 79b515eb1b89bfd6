"""Reading a room's finished rounds. The round in play has no bookmark, so nothing can reach it."""

from itertools import pairwise

from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.replay import Replay, RoundList
from gamenight.server.core import replay
from gamenight.server.runtime.history import PAGE
from gamenight.server.runtime.live_room import LiveRoom
from gamenight.server.runtime.services import Services
from gamenight.server.runtime.timing import pace
from gamenight.server.store.log import Head, Record, StoreUnavailable


def list_rounds(room: LiveRoom) -> RoundList:
    return RoundList(room.code, tuple(replay.listing(r) for r, _ in room.history.finished))


async def replay_round(room: LiveRoom, number: int, services: Services) -> Replay:
    if not 1 <= number <= len(room.history.finished):
        raise Refusal(ErrorCode.NO_SUCH_ROUND, room=room.code, number=str(number))
    finished, last = room.history.finished[number - 1]
    records: list[Record] = []
    for first in range(finished.first_seq, last.seq + 1, PAGE):
        records += await services.store.read(room.code, first, min(PAGE, last.seq + 1 - first))
    # After a lost tail these numbers may hold another round, perhaps one that is still secret.
    if not _ends_in(records, last):
        room.doubt()
        raise StoreUnavailable(f"The log of room {room.code} changed while it was being read.")
    entries = [services.codec.decode(record.data) for record in records]
    return await pace(replay.replay(finished, entries))


def _ends_in(records: list[Record], last: Head) -> bool:
    """Whether the records are one unbroken run that ends at `last`."""
    unbroken = all(b.head == a.head.then(b.data) for a, b in pairwise(records))
    return bool(records) and unbroken and records[-1].head == last
