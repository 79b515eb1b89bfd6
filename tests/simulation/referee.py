"""What must hold, whatever the faults."""

import json
from collections import Counter
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from gamenight.schemas.errors import Error, ErrorCode
from gamenight.schemas.protocol import Claim, Update, View
from gamenight.server.core import projection
from gamenight.server.core.attendance import Attendance
from gamenight.server.core.controls import controls
from gamenight.server.core.entry import EntryCodec
from gamenight.server.core.events import SeatClaimed
from gamenight.server.core.fold import evolve
from gamenight.server.core.room import Room, empty_room
from gamenight.server.core.tokens import hash_token
from gamenight.server.games.kenneth.state import Round
from gamenight.server.store.log import EMPTY
from tests.support.virtual_time import virtual_now

LONGEST_TIMER_MS = 8 * 60_000
SLACK_MS = 6_000


class Violation(AssertionError):
    pass


class Truth(NamedTuple):
    """The plain fold of every entry up to some head, and all of their commands."""

    room: Room
    commands: frozenset


class Referee:
    def __init__(self, world, games):
        self.world = world
        self.acknowledged = set()
        self.violations = []
        self._games = games
        self._codec = EntryCodec(games.values())
        self._truths = {EMPTY: Truth(empty_room("", games), frozenset())}

    def note_stored(self, append):
        if append.after not in self._truths:
            self.violations.append("stored after a checksum that never was")
            return
        room, commands = self._truths[append.after]
        head, entry = append.after.then(append.data), self._codec.decode(append.data)
        for event in entry.events:
            if isinstance(event, SeatClaimed):
                self._check_grant(room, entry, event.player)
            room = evolve(room, event, head.seq, entry.at)
        self._truths[head] = Truth(room, commands | {(entry.by, entry.id)})

    def inspect(self, guest, socket, data, message):
        """Look at a message as it leaves a node."""
        if not (self.world.code and self.world.code in socket.node.rooms):
            return
        history = socket.node.rooms[self.world.code].history
        room, truth = history.room, self._truths.get(history.head)
        if isinstance(message, View | Update):
            if truth is None:
                self.violations.append(f"shown before stored: entry {message.seq}")
            elif replace(room, code="", games=self._games, game=truth.room.game) != truth.room:
                self.violations.append(f"not the fold of its log: entry {message.seq}")
            if isinstance(guest.session.entrance, Claim) and not _seat_of(guest, room):
                self.violations.append(f"a claimant is shown the room unapproved: {guest.name}")
            self._check_secrets(guest.name, _seat_of(guest, room), room, data)
        elif truth and isinstance(message, Error) and message.code != ErrorCode.NO_SEAT:
            # A node may still hold an entry that a failover has taken. That one is not stored.
            in_log = self._truths[self.world.disk.head(self.world.code)]
            is_stored = (_seat_of(guest, room), message.id) in truth.commands & in_log.commands
            if message.id and is_stored:
                self.violations.append(f"refused though stored: {message.id}")

    def inspect_bot(self, node, view):
        room = node.rooms[self.world.code].history.room
        self._check_secrets("a bot", view.you, room, msgspec.json.encode(view))

    def check_shown(self, seq):
        """An entry that landed late is on every screen by now."""
        if behind := [
            guest.name
            for guest in self.world.guests
            if (view := guest.session.view) and view.seq < seq
        ]:
            self.violations.append(f"a late append is unseen by {behind}")

    def judge(self, history):
        """Once all is calm, compare the log with what the guests were told."""
        disk = self.world.disk
        stored = Counter(_ids(record for log in disk.logs.values() for record in log))
        taken_by_failover = set(_ids(record for _, record in disk.lost))
        if lost := self.acknowledged - stored.keys() - taken_by_failover:
            self.violations.append(f"lost: {sorted(lost)}")
        if doubled := [command for command, times in stored.items() if times > 1]:
            self.violations.append(f"doubled: {doubled}")
        self._check_time(history)
        for guest in self.world.guests:
            if not self._has_converged(guest, history):
                self.violations.append(f"diverged: {guest.name}")
        if self.violations:
            raise Violation(self.violations[0])

    def _check_grant(self, room, entry, player):
        """In a round with secrets, only the seat's own device can spare a claim its wait."""
        (claim,) = (claim for claim in room.claims.values() if claim.player.id == player)
        is_counted_down = claim.stage == "countdown" and entry.at - claim.since >= 20_000
        has_waited = is_counted_down or entry.at - claim.opened_at >= 60_000
        has_secrets = isinstance(getattr(room.state, "round", None), Round)
        if has_secrets and entry.by != player and not has_waited:
            self.violations.append("a seat with a card is claimed with no countdown")

    def _check_time(self, history):
        room, now = history.room, virtual_now()
        due = room.game.rules.deadline(room.state) if room.in_play else None
        if due and due.at > now + LONGEST_TIMER_MS + SLACK_MS:
            self.violations.append("a wrong clock outlasts its correction")
        is_held = room.looking or any(claim.holds_time for claim in room.claims.values())
        if due and due.at < now - SLACK_MS and not is_held:
            self.violations.append("stuck: a bot or a deadline is overdue")

    def _check_secrets(self, name, viewer, room, data):
        round = getattr(room.state, "round", None)
        if not isinstance(round, Round):
            return
        deal = round.deal
        message = msgspec.json.decode(data)
        message.get("round", {}).get("setup", {}).pop("locations", None)
        told = _words(message)
        secrets = {"kenneth.over", "kenneth.result"}
        secrets |= {role.name.text for player, role in deal.roles.items() if player != viewer}
        if viewer != deal.kenneth:
            secrets.add("kenneth.guess")
        if viewer not in deal.players or viewer == deal.kenneth:
            secrets.add(deal.location.text)
        if viewer not in deal.players:
            secrets.add("kenneth.card")
        if leaked := told & secrets:
            self.violations.append(f"leaked to {name}: {sorted(leaked)}")

    def _has_converged(self, guest, history):
        room, view = history.room, guest.session.view
        if claiming := guest.session.claiming:
            claim = room.claims.get(claiming.claim.number)
            return claim is not None and claim.stage == claiming.claim.stage
        here = {_seat_of(other, room) for other in self.world.guests}
        away = frozenset(p.id for p in room.seats.values() if not p.bot and p.id not in here)
        you = _seat_of(guest, room)
        now = view.now if view else 0
        # Whether someone is long away depends on when each node last opened the room.
        offers = [
            tuple(controls(room, you, Attendance(away, long_away), now)) if you else ()
            for long_away in (frozenset(), away)
        ]
        return (
            view is not None
            and not guest.session.unsettled
            and (view.seq, view.you) == (history.head.seq, you)
            and view.room == projection.room_view(room, Attendance(away), now)
            and view.round == projection.round_view(room, you)
            and view.controls in offers
            and view.talk[len(view.talk) - len(room.talk) :] == room.talk
        )


def _seat_of(guest, room):
    token = getattr(guest.session.entrance, "token", None)
    return room.tokens.get(hash_token(token)) if token else None


def _ids(records):
    return filter(None, (json.loads(record.data)["id"] for record in records))


def _words(message):
    words, waiting = set(), [message]
    for value in waiting:
        kind = type(value)
        if kind is str:
            words.add(value)
        elif kind is dict:
            waiting += value.values()
        elif kind is list:
            waiting += value
    return words
