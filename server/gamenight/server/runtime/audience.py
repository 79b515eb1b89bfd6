"""A room's viewers on this node, and what they are sent. It is shown only what has been stored."""

from typing import TypeAlias

from gamenight.schemas.base import Notice, PlayerId, Timestamp
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.protocol import Ack, Act, Notices, Update, View
from gamenight.schemas.room import RoomView
from gamenight.server.core import projection, seating
from gamenight.server.core.attendance import Attendance, attendance_at, next_change
from gamenight.server.core.change import Change, Extent
from gamenight.server.core.controls import controls
from gamenight.server.core.room import Room
from gamenight.server.runtime.presence import Presence
from gamenight.server.runtime.services import Services
from gamenight.server.runtime.timing import Alarm
from gamenight.server.runtime.viewer import Viewer, encode

Receipt: TypeAlias = tuple[Viewer, Act]
"""A command that is stored, and who is waiting to hear so."""


class Audience:
    def __init__(self, room: Room, services: Services, presence: Presence) -> None:
        self.attendance = Attendance()
        self.players: list[Viewer] = []
        self.spectators: dict[Viewer, None] = {}
        self._room = room
        self._seq = 0
        self._now = services.now
        self._presence = presence
        self._absent_since: dict[PlayerId, Timestamp] = {}
        self._alarm = Alarm(services.now, self.check_attendance)

    def admit(self, viewer: Viewer) -> None:
        if viewer.token_hash is None:
            self.spectators[viewer] = None
        else:
            viewer.player = self._room.tokens[viewer.token_hash]
            self.players.append(viewer)
            self.check_attendance(apart_from=viewer)
        public = projection.room_view(self._room, self.attendance)
        viewer.socket.send(self._view(public, viewer.player, (), None))

    def release(self, viewer: Viewer) -> None:
        self.spectators.pop(viewer, None)
        if viewer in self.players:
            self.players.remove(viewer)
            self.check_attendance()

    def dismiss_all(self, refusal: Refusal) -> None:
        for viewer in self._remove_all():
            _dismiss(viewer, refusal)

    def send_all_elsewhere(self) -> None:
        for viewer in self._remove_all():
            viewer.socket.ask_to_redial()

    def close(self) -> None:
        self._alarm.close()

    def publish(self, change: Change, seq: int, receipt: Receipt | None = None) -> None:
        """Send each viewer the least that shows the change. All acknowledgements leave here."""
        self._room, self._seq = change.room, seq
        sender, ack = (receipt[0], receipt[1].id) if receipt else (None, None)
        unseated: list[Viewer] = []
        match change.extent:
            case Extent.MOVE:
                self._send_updates(change.notices, sender, ack)
            case Extent.VIEW:
                unseated = self._follow_tokens()
                self._send_views(change.notices + self._take_attendance(), sender, ack)
            case Extent.NOTICES:
                self._send_notices(change.notices)
        if sender and ack and (change.extent is Extent.NOTICES or sender.player is None):
            sender.socket.send(encode(Ack(ack)))  # The sender got no message that could carry it.
        for viewer in unseated:
            _dismiss(viewer, Refusal(ErrorCode.NO_SEAT, room=change.room.code))

    def check_attendance(self, apart_from: Viewer | None = None) -> None:
        before = self.attendance
        notices = self._take_attendance()
        host_changed = self._room.host in before.long_away ^ self.attendance.long_away
        if notices or host_changed:
            self._send_views(notices, apart_from=apart_from)

    def _send_notices(self, notices: tuple[Notice, ...]) -> None:
        if notices:
            message = encode(Notices(self._seq, notices))
            for viewer in (*self.players, *self.spectators):
                viewer.socket.send(message)

    def _send_updates(
        self, notices: tuple[Notice, ...], sender: Viewer | None, ack: str | None
    ) -> None:
        room, seq = self._room, self._seq
        table = room.game.views.table(room.state)
        public = encode(Update(seq, table, notices))
        for viewer in self.players:
            hand, actions = projection.private(room, viewer.player)
            if hand or actions or viewer is sender:
                own_ack = ack if viewer is sender else None
                viewer.socket.send(encode(Update(seq, table, notices, hand, actions, own_ack)))
            else:
                viewer.socket.send(public)
        for viewer in self.spectators:
            viewer.socket.send(public)

    def _send_views(
        self,
        notices: tuple[Notice, ...],
        sender: Viewer | None = None,
        ack: str | None = None,
        apart_from: Viewer | None = None,
    ) -> None:
        if not (self.players or self.spectators):
            return
        room_view = projection.room_view(self._room, self.attendance)
        for viewer in self.players:
            if viewer is not apart_from:
                own_ack = ack if viewer is sender else None
                viewer.socket.send(self._view(room_view, viewer.player, notices, own_ack))
        if self.spectators:
            public = self._view(room_view, None, notices, None)
            for viewer in self.spectators:
                viewer.socket.send(public)

    def _view(
        self,
        room_view: RoomView,
        player: PlayerId | None,
        notices: tuple[Notice, ...],
        ack: str | None,
    ) -> bytes:
        room = self._room
        offered = () if player is None else tuple(controls(room, player, self.attendance))
        round_view = projection.round_view(room, player)
        view = View(self._seq, self._now(), room_view, player, offered, round_view, notices, ack)
        return encode(view)

    def _follow_tokens(self) -> list[Viewer]:
        """Move each viewer to their token's seat. Remove and return those who have none."""
        for viewer in self.players:
            viewer.player = self._room.tokens.get(viewer.token_hash or "")
        unseated = [viewer for viewer in self.players if viewer.player is None]
        self.players = [viewer for viewer in self.players if viewer.player is not None]
        return unseated

    def _remove_all(self) -> list[Viewer]:
        everyone = [*self.players, *self.spectators]
        self.players, self.spectators = [], {}
        for viewer in everyone:
            viewer.player = None
        self._take_attendance()
        return everyone

    def _take_attendance(self) -> tuple[Notice, ...]:
        room, now = self._room, self._now()
        self._presence.set_here(room.code, frozenset(v.player for v in self.players if v.player))
        present = self._presence.present(room.code)
        # An absence that began in the future was timed by a clock that has since been corrected.
        self._absent_since = {
            player: min(self._absent_since.get(player, now), now)
            for player in seating.people(room)
            if player not in present
        }
        self._alarm.set(next_change(now, self._absent_since))
        before, self.attendance = self.attendance, attendance_at(now, self._absent_since)
        return projection.presence_notices(room, before, self.attendance)


def _dismiss(viewer: Viewer, refusal: Refusal) -> None:
    viewer.socket.send(encode(refusal.as_error()))
    viewer.socket.hang_up()
