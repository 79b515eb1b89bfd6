"""One moment at the table, with what is needed to speak of it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from gamenight.clients.device import Device
from gamenight.clients.room_history import RoomHistory
from gamenight.clients.session import Session
from gamenight.clients.turns import round_in_play
from gamenight.clients.words import Words
from gamenight.schemas.base import Command, PlayerId, Timestamp
from gamenight.schemas.protocol import RoundView, View

if TYPE_CHECKING:  # Replaying a file should not wait for aiohttp.
    from gamenight.clients.api import Api


@dataclass(frozen=True)
class Scene:
    view: View
    words: Words
    session: Session
    api: "Api"
    device: Device

    @property
    def playing(self) -> RoundView | None:
        """The round, unless it is over."""
        return round_in_play(self.view)

    @property
    def history(self) -> RoomHistory:
        return self.device.history(self.api.url, self.view.room.code)

    @property
    def actions(self) -> tuple[Command, ...]:
        return self.playing.actions if self.playing else ()

    def seat_number(self, player: PlayerId) -> int | None:
        seats = enumerate(self.view.room.seats, 1)
        return next((number for number, seat in seats if seat.id == player), None)

    def time_until(self, deadline: Timestamp) -> str:
        return duration(self.words, self.session.seconds_until(deadline))


def duration(words: Words, seconds: int) -> str:
    """In words, since a screen reader takes 7:05 for a time of day."""
    minutes, seconds = divmod(seconds, 60)
    parts = [words("plain.minutes", count=minutes)] if minutes else []
    if seconds or not minutes:
        parts.append(words("plain.seconds", count=seconds))
    return " ".join(parts)
