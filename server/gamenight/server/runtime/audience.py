"""A room's viewers on this node, and what they are sent. It is shown only what has been stored."""

from typing import TypeAlias

from gamenight.schemas.base import Notice, PlayerId, Timestamp
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.protocol import Ack, Update, View
from gamenight.schemas.room import RoomView
from gamenight.server.core import projection, seating
from gamenight.server.core.attendance import Attendance, attendance_at, next_change
from gamenight.server.core.change import Change
from gamenight.server.core.controls import controls
from gamenight.server.core.room import Room
from gamenight.server.runtime.presence import Presence
from gamenight.server.runtime.services import Services
from gamenight.server.runtime.timing import Alarm
from gamenight.server.runtime.viewer import Viewer, encode

Receipt: TypeAlias = tuple[Viewer, str]
"""Whose command made an entry, and its id. Their update carries the acknowledgement."""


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

    def __bool__(self) -> bool:
        return bool(self.players or self.spectators)

    def admit(self, viewer: Viewer) -> None:
        if viewer.token_hash is None:
            self.spectators[viewer] = None
        else:
            viewer.player = self._room.tokens[viewer.token_hash]
            self.players.append(viewer)
            self.check_attendance(apart_from=viewer)
        public = projection.room_view(self._room, self.attendance)
        viewer.line.send(self._view(public, viewer.player, (), None))

    def release(self, viewer: Viewer) -> None:
        self.spectators.pop(viewer, None)
        if viewer in self.players:
            self.players.remove(viewer)
            self.check_attendance()

    def dismiss_all(self, refusal: Refusal) -> None:
        for viewer in [*self.players, *self.spectators]:
            self._dismiss(viewer, refusal)
        self._take_attendance()

    def close(self) -> None:
        self._alarm.close()

    def show(self, change: Change, seq: int, receipt: Receipt | None = None) -> None:
        self._room, self._seq = change.room, seq
        if change.is_move:
            self._send_updates(change.notices, receipt)
        else:
            self._reseat(receipt)
            self._send_views(change.notices + self._take_attendance(), receipt)

    def check_attendance(self, apart_from: Viewer | None = None) -> None:
        before = self.attendance
        notices = self._take_attendance()
        host_changed = self._room.host in before.long_away ^ self.attendance.long_away
        if notices or host_changed:
            self._send_views(notices, None, apart_from)

    def _send_updates(self, notices: tuple[Notice, ...], receipt: Receipt | None) -> None:
        room, seq = self._room, self._seq
        table = room.game.views.table(room.state)
        public = encode(Update(seq, table, notices))
        sender, command_id = receipt or (None, None)
        for viewer in self.players:
            hand, actions = projection.private(room, viewer.player)
            if hand or actions or viewer is sender:
                ack = command_id if viewer is sender else None
                viewer.line.send(encode(Update(seq, table, notices, hand, actions, ack)))
            else:
                viewer.line.send(public)
        for viewer in self.spectators:
            viewer.line.send(public)

    def _send_views(
        self, notices: tuple[Notice, ...], receipt: Receipt | None, apart_from: Viewer | None = None
    ) -> None:
        if not self:
            return
        room_view = projection.room_view(self._room, self.attendance)
        for viewer in self.players:
            if viewer is not apart_from:
                ack = receipt[1] if receipt and receipt[0] is viewer else None
                viewer.line.send(self._view(room_view, viewer.player, notices, ack))
        if self.spectators:
            public = self._view(room_view, None, notices, None)
            for viewer in self.spectators:
                viewer.line.send(public)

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

    def _reseat(self, receipt: Receipt | None) -> None:
        """Follow each token to its seat, and dismiss the viewers whose token opens none."""
        for viewer in list(self.players):
            viewer.player = self._room.tokens.get(viewer.token_hash or "")
            if viewer.player is None:
                if receipt and receipt[0] is viewer:
                    viewer.line.send(encode(Ack(receipt[1])))
                self._dismiss(viewer, Refusal(ErrorCode.NO_SEAT, room=self._room.code))

    def _dismiss(self, viewer: Viewer, refusal: Refusal) -> None:
        viewer.player = None
        viewer.line.send(encode(refusal.as_error()))
        viewer.line.hang_up()
        self.spectators.pop(viewer, None)
        self.players = [other for other in self.players if other is not viewer]

    def _take_attendance(self) -> tuple[Notice, ...]:
        room, now = self._room, self._now()
        self._presence.set_here(room.code, frozenset(v.player for v in self.players if v.player))
        present = self._presence.present(room.code)
        self._absent_since = {
            player: self._absent_since.get(player, now)
            for player in seating.people(room)
            if player not in present
        }
        self._alarm.set(next_change(now, self._absent_since))
        before, self.attendance = self.attendance, attendance_at(now, self._absent_since)
        return projection.presence_notices(room, before, self.attendance)
