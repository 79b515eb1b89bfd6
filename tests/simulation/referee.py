"""What must hold, whatever the faults."""

import json
from collections import Counter

from gamenight.schemas.protocol import Update, View
from gamenight.server.core import projection
from gamenight.server.core.attendance import Attendance
from gamenight.server.core.controls import controls
from gamenight.server.core.tokens import hash_token
from gamenight.server.games.kenneth.state import Round


class Violation(AssertionError):
    pass


class Referee:
    def __init__(self, world):
        self.world = world
        self.acknowledged = set()
        self.violations = []

    def inspect(self, guest, socket, data, message):
        """Look at a message as it leaves a node."""
        if isinstance(message, View | Update) and self.world.code:
            history = socket.node.rooms[self.world.code].history
            disk = self.world.disk
            ever_stored = [*disk.logs[self.world.code], *(record for _, record in disk.lost)]
            if not any(record.head == history.head for record in reversed(ever_stored)):
                self.violations.append(f"shown before stored: entry {message.seq}")
            self._check_secrets(guest, history.room, data)

    def judge(self, history):
        """Once all is calm, compare the log with what the guests were told."""
        disk = self.world.disk
        stored = Counter(_ids(record for log in disk.logs.values() for record in log))
        taken_by_failover = set(_ids(record for _, record in disk.lost))
        if lost := self.acknowledged - stored.keys() - taken_by_failover:
            self.violations.append(f"lost: {sorted(lost)}")
        if doubled := [command for command, times in stored.items() if times > 1]:
            self.violations.append(f"doubled: {doubled}")
        for guest in self.world.guests:
            if not self._has_converged(guest, history):
                self.violations.append(f"diverged: {guest.name}")
        if self.violations:
            raise Violation(self.violations[0])

    def _check_secrets(self, guest, room, data):
        round = getattr(room.state, "round", None)
        if not isinstance(round, Round):
            return
        viewer, deal = _seat_of(guest, room), round.deal
        message = json.loads(data)
        message.get("round", {}).get("setup", {}).pop("locations", None)
        told = set(_words(message))
        secrets = {"kenneth.over", "kenneth.result"}
        secrets |= {role.name.text for player, role in deal.roles.items() if player != viewer}
        if viewer != deal.kenneth:
            secrets.add("kenneth.guess")
        if viewer not in deal.players or viewer == deal.kenneth:
            secrets.add(deal.location.text)
        if viewer not in deal.players:
            secrets.add("kenneth.card")
        if leaked := told & secrets:
            self.violations.append(f"leaked to {guest.name}: {sorted(leaked)}")

    def _has_converged(self, guest, history):
        room, view = history.room, guest.session.view
        here = {_seat_of(other, room) for other in self.world.guests}
        away = frozenset(p.id for p in room.seats.values() if not p.bot and p.id not in here)
        you = _seat_of(guest, room)
        # Whether someone is long away depends on when each node last opened the room.
        offers = [
            tuple(controls(room, you, Attendance(away, long_away))) if you else ()
            for long_away in (frozenset(), away)
        ]
        return (
            view is not None
            and not guest.session.unsettled
            and (view.seq, view.you) == (history.head.seq, you)
            and view.room == projection.room_view(room, Attendance(away))
            and view.round == projection.round_view(room, you)
            and view.controls in offers
        )


def _seat_of(guest, room):
    token = getattr(guest.session.entrance, "token", None)
    return room.tokens.get(hash_token(token)) if token else None


def _ids(records):
    return filter(None, (json.loads(record.data)["id"] for record in records))


def _words(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _words(item)
