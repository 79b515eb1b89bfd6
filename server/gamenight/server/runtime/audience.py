"""A room's viewers on this node, and what they are sent. It is shown only what has been stored."""

from typing import TypeAlias

from gamenight.schemas.base import Notice, PlayerId
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.protocol import Ack, Act, Notices, Update, View
from gamenight.schemas.room import PlayerLeft, RoomView
from gamenight.schemas.talk import TalkLine
from gamenight.server.core import absence, claims, projection
from gamenight.server.core.attendance import Attendance, claimant_of
from gamenight.server.core.change import Change, Extent
from gamenight.server.core.controls import controls
from gamenight.server.core.room import Room
from gamenight.server.runtime.presence import Presence
from gamenight.server.runtime.roll_call import RollCall
from gamenight.server.runtime.services import Services
from gamenight.server.runtime.viewer import Viewer, encode

Receipt: TypeAlias = tuple[Viewer, Act]
"""A command that is stored, and who is waiting to hear so."""


class Audience:
    def __init__(self, room: Room, services: Services, presence: Presence) -> None:
        self.attendance = Attendance()
        self.players: list[Viewer] = []
        self.spectators: dict[Viewer, None] = {}
        self._claimants: list[Viewer] = []
        self._room = room
        self._seq = 0
        self._now = services.now
        self._roll_call = RollCall(presence, services.now, self.check_attendance)

    def admit(self, viewer: Viewer) -> None:
        """Welcome a spectator or a player, or keep a claimant waiting."""
        if viewer.token_hash is None:
            self.spectators[viewer] = None
        elif viewer.token_hash in self._room.tokens:
            viewer.player = self._room.tokens[viewer.token_hash]
            self.players.append(viewer)
            self.check_attendance(apart_from=viewer)
        else:
            self._claimants.append(viewer)
            self.check_attendance(apart_from=viewer)
            self._send_claiming(viewer)
            return
        viewer.socket.send(encode(viewer.welcome))
        public = projection.room_view(self._room, self.attendance, self._now())
        viewer.socket.send(self._view(public, viewer.player, (), None))

    def release(self, viewer: Viewer) -> None:
        self.spectators.pop(viewer, None)
        for group in (self.players, self._claimants):
            if viewer in group:
                group.remove(viewer)
                self.check_attendance()

    def dismiss_all(self, refusal: Refusal) -> None:
        for viewer in self._remove_all():
            _dismiss(viewer, refusal)

    def send_all_elsewhere(self) -> None:
        for viewer in self._remove_all():
            viewer.socket.ask_to_redial()

    def close(self) -> None:
        self._roll_call.close()

    def publish(self, change: Change, seq: int, receipt: Receipt | None = None) -> None:
        """Send each viewer the least that shows the change. All acknowledgements leave here."""
        before, room, extent = self._room, change.room, change.extent
        self._room, self._seq = room, seq
        sender, ack = (receipt[0], receipt[1].id) if receipt else (None, None)
        said = () if room.talk is before.talk else room.talk[-1:]
        if extent is Extent.MOVE and self._changes_more_than_the_round(before):
            extent = Extent.VIEW
        turned_away: list[tuple[Viewer, Refusal]] = []
        match extent:
            case Extent.MOVE:
                self._send_updates(change.notices, said, sender, ack)
            case Extent.VIEW:
                turned_away = self._follow_tokens(change.notices) + self._follow_claims()
                self._send_views(change.notices + self._take_attendance(), sender, ack)
            case Extent.NOTICES:
                self._send_notices(change.notices, said)
        if sender and ack and (extent is Extent.NOTICES or sender.player is None):
            sender.socket.send(encode(Ack(ack)))  # The sender got no message that could carry it.
        for viewer, refusal in turned_away:
            _dismiss(viewer, refusal)

    def check_attendance(self, apart_from: Viewer | None = None) -> None:
        before = self.attendance
        notices = self._take_attendance()
        host_changed = self._room.host in before.long_away ^ self.attendance.long_away
        if notices or host_changed:
            self._send_views(notices, apart_from=apart_from)

    def _send_notices(self, notices: tuple[Notice, ...], said: tuple[TalkLine, ...]) -> None:
        if notices:
            message = encode(Notices(self._seq, notices, said))
            for viewer in (*self.players, *self.spectators):
                viewer.socket.send(message)

    def _send_updates(
        self,
        notices: tuple[Notice, ...],
        said: tuple[TalkLine, ...],
        sender: Viewer | None,
        ack: str | None,
    ) -> None:
        room, seq = self._room, self._seq
        table = room.game.views.table(room.state)
        public = encode(Update(seq, table, notices, talk=said))
        for viewer in self.players:
            hand, actions = projection.private(room, viewer.player)
            if hand or actions or viewer is sender:
                own_ack = ack if viewer is sender else None
                update = Update(seq, table, notices, hand, actions, own_ack, said)
                viewer.socket.send(encode(update))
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
        for viewer in self._claimants:
            if viewer is not apart_from:
                self._send_claiming(viewer)
        if not (self.players or self.spectators):
            return
        room_view = projection.room_view(self._room, self.attendance, self._now())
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
        room, seq, now = self._room, self._seq, self._now()
        offered = () if player is None else tuple(controls(room, player, self.attendance, now))
        round_view = projection.round_view(room, player)
        return encode(
            View(seq, now, room_view, player, offered, round_view, notices, ack, room.talk)
        )

    def _send_claiming(self, viewer: Viewer) -> None:
        if claim := self._room.claim_by(viewer.token_hash):
            claiming = projection.claiming(self._room, claim, self.attendance, self._now())
            viewer.socket.send(encode(claiming))

    def _changes_more_than_the_round(self, before: Room) -> bool:
        """A move can change whose time waits for a claim, and whom the host can skip."""
        room, attendance = self._room, self.attendance
        if room.claims:
            return True
        if not (attendance.away or room.sitting_out):
            return False
        return absence.skippable(before, attendance) != absence.skippable(room, attendance)

    def _follow_tokens(self, notices: tuple[Notice, ...]) -> list[tuple[Viewer, Refusal]]:
        """Move each player to their token's seat. Remove those who have none, and say why."""
        room, unseated = self._room, []
        for viewer in self.players:
            was, viewer.player = viewer.player, room.tokens.get(viewer.token_hash or "")
            if viewer.player is None:
                unseated.append((viewer, _no_seat(room, was, notices)))
        self.players = [viewer for viewer in self.players if viewer.player is not None]
        return unseated

    def _follow_claims(self) -> list[tuple[Viewer, Refusal]]:
        """Seat the claimants whose claim was granted. Remove those whose claim ended otherwise."""
        room, waiting, refused = self._room, [], []
        for viewer in self._claimants:
            if player := room.tokens.get(viewer.token_hash or ""):
                viewer.player = player
                self.players.append(viewer)
                viewer.socket.send(encode(viewer.welcome))
            elif room.claim_by(viewer.token_hash):
                waiting.append(viewer)
            else:
                refused.append((viewer, claims.refusal(room, viewer.token_hash or "")))
        self._claimants = waiting
        return refused

    def _remove_all(self) -> list[Viewer]:
        everyone = [*self.players, *self.spectators, *self._claimants]
        self.players, self.spectators, self._claimants = [], {}, []
        for viewer in everyone:
            viewer.player = None
        self._take_attendance()
        return everyone

    def _take_attendance(self) -> tuple[Notice, ...]:
        room, before = self._room, self.attendance
        waiting = (room.claim_by(viewer.token_hash) for viewer in self._claimants)
        here = {claimant_of(claim.number) for claim in waiting if claim}
        here |= {viewer.player for viewer in self.players if viewer.player}
        self.attendance = self._roll_call.take(room, frozenset(here))
        return projection.presence_notices(room, before, self.attendance)


def _no_seat(room: Room, player: PlayerId | None, notices: tuple[Notice, ...]) -> Refusal:
    refusal = Refusal(ErrorCode.NO_SEAT, room=room.code)
    if player is not None and player in room.seats:
        refusal.details |= {"why": "replaced", "claim": room.seats[player].name}
    for left in (notice for notice in notices if isinstance(notice, PlayerLeft)):
        refusal.details |= {"why": "removed" if left.removed else "left", "claim": left.name}
    return refusal


def _dismiss(viewer: Viewer, refusal: Refusal) -> None:
    viewer.socket.send(encode(refusal.as_error()))
    viewer.socket.hang_up()
