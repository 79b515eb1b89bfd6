"""The operator's hiding of a player, from outside any node.

It appends as a node does, but fires no timer: it cannot know who is connected.
"""

from dataclasses import dataclass, field

from gamenight.schemas.base import PlayerId, Timestamp
from gamenight.schemas.text import text_key
from gamenight.server.core import hiding
from gamenight.server.core.entry import LOG_VERSION, Entry
from gamenight.server.runtime.history import History
from gamenight.server.runtime.loading import PAGE_BYTES, PAGE_ENTRIES, read_after
from gamenight.server.runtime.past import log_changed
from gamenight.server.runtime.services import Services
from gamenight.server.store.log import Append, StoreUnavailable
from gamenight.server.store.progress import Progress, unseen


@dataclass
class Person:
    id: PlayerId
    is_bot: bool
    arrived_at: Timestamp
    names: list[str] = field(default_factory=list)
    """All that they have been shown as, oldest first."""

    def was_called(self, name: str) -> bool:
        return text_key(name) in map(text_key, self.names)


class Roster:
    """Everyone who ever had a seat in a room. No read model has former names, so it reads the log.

    Its methods raise `UnreadableEntry` for a log that is damaged or from a newer release.
    """

    def __init__(self, code: str, services: Services) -> None:
        self.history = History(code, services)
        self.people: dict[PlayerId, Person] = {}
        self._services = services

    async def catch_up(self, progress: Progress = unseen) -> None:
        history, store = self.history, self._services.store
        last = await store.last(history.room.code)
        while page := await read_after(store, history, PAGE_ENTRIES, PAGE_BYTES):
            for record in page.records:
                seats = history.room.seats
                entry, change = history.preview(record)
                history.add(record, entry, change.room, change.notices)
                if history.room.seats is not seats:
                    self._note_names()
            history.unsaved.clear()
            progress("Reading the room", history.head.seq, last.head.seq if last else 0)
            if not page.is_full:
                return
        raise log_changed()

    async def hide(self, player: PlayerId) -> str:
        """Hide the player unless that has been done, and return their label."""
        history, services = self.history, self._services
        while player not in history.room.hidden:
            # With the latest entry's time, it neither moves a timer nor counts as activity.
            events = (hiding.labelled(history.room, player),)
            data = services.codec.encode(Entry(LOG_VERSION, history.at, None, None, events))
            head = history.head
            await services.store.append([Append(history.room.code, head, data)])
            await self.catch_up()
            if history.head == head:
                raise StoreUnavailable(f"The log of room {history.room.code} takes no entries.")
        return history.room.hidden[player]

    def _note_names(self) -> None:
        for seat in self.history.room.seats.values():
            newcomer = Person(seat.id, bool(seat.bot), self.history.at)
            person = self.people.setdefault(seat.id, newcomer)
            if seat.name not in person.names:
                person.names.append(seat.name)
