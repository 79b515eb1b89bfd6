"""Random evenings of both games, and what must hold after every entry of any of them."""

from contextlib import suppress
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import json
from msgspec.structs import replace

from gamenight.schemas import kenneth, room, shut_the_box
from gamenight.schemas.decks import Location
from gamenight.schemas.errors import Refusal
from gamenight.schemas.protocol import AnyCommand, RoundView
from gamenight.schemas.replay import Replay
from gamenight.server.core import snapshot
from gamenight.server.core.fold import evolve
from gamenight.server.core.room import ROOM_EVENTS
from tests.support.commands import every_command
from tests.support.table import BOX, GAMES, KENNETH, NAMES, SPECTATOR, Table

STEPS = 150
DECK = (Location("Pub", ("Cook", "Guest")), Location("Shed"), Location("Zoo", ("Keeper",)))
CHOICES = {
    BOX: {"stake": [0, 1, 5], "move_seconds": [0, 30], "scoring": ["sum", "digits"]},
    KENNETH: {
        "minutes": [1, 2],
        "questions": ["spoken", "typed"],
        "rules": ["standard", "classic"],
        "shortlist": [0, 2],
        "suggestions": [False, True],
        "cue_cards": [False, True],
        "kenneths": [1, 1, 2],
    },
}


class Evening(Table):
    """A table that checks itself after every entry."""

    def __init__(self, game, players, seed):
        self.frames = {}
        super().__init__(game, players, seed)
        self.act(self.room.host, self.filled_in(room.Configure(self.lobby.settings)))

    def play(self):
        doings = [self.move, self.go_on, self.use_control, self.come_or_go, self.idle, self.flail]
        for doing in self.random.choices(doings, weights=[12, 4, 3, 2, 2, 1], k=STEPS):
            doing()

    def move(self):
        # A guess is always on offer, and would cut most rounds short.
        moves = self.offers(self.actions)
        self.pick([m for m in moves if m[1] != kenneth.Guess(0) or self.random.random() < 0.2])

    def go_on(self):
        offers = self.offers(self.controls)
        self.pick(
            [o for o in offers if isinstance(o[1], room.Start | room.TakeOver | room.GiveSeat)]
        )

    def use_control(self):
        # Hiding changes past replays, which must otherwise be as they were shown.
        self.pick([o for o in self.offers(self.controls) if not isinstance(o[1], room.Hide)])

    def come_or_go(self):
        with suppress(Refusal):
            self.join(self.random.choice(NAMES[:9]), token=f"token {self.step}")
        if self.people and self.random.random() < 0.5:
            player = self.random.choice(self.people)
            if self.absent_since.pop(player, None) is None:
                self.drop(player)

    def idle(self):
        self.wait(self.random.choice([1, 30, 60]))

    def flail(self):
        """Someone tries everything. Nothing but a refusal may be raised, and no move unoffered."""
        if not self.people:
            return
        player = self.random.choice(self.people)
        offered = [without_blanks(move) for move in self.actions(player)]
        for command in every_command(list(self.room.seats)):
            with suppress(Refusal):
                self.decide(player, command)
                if self.room.in_play and not isinstance(command, room.RoomCommand):
                    assert without_blanks(command) in offered

    @property
    def people(self):
        return [seat.id for seat in self.room.seats.values() if not seat.bot]

    def offers(self, offered_to):
        here = [player for player in self.people if player not in self.absent_since]
        return [(player, command) for player in here for command in offered_to(player)]

    def pick(self, offers):
        """Take up one offer, having checked that every one would be accepted."""
        offers = [(player, self.filled_in(command)) for player, command in offers]
        assert all(self.decide(*offer) for offer in offers)
        if offers:
            self.act(*self.random.choice(offers))

    def filled_in(self, command):
        match command:
            case room.Configure(current):
                choices = CHOICES.get(self.room.game.id, {}).items()
                changes = {name: self.random.choice(values) for name, values in choices}
                return room.Configure(replace(current, **changes))
            case room.Reorder(order):
                return room.Reorder(tuple(self.random.sample(order, len(order))))
            case room.Rename():
                return room.Rename(f"Renamed {self.step}")
            case room.Say():
                return room.Say("Hello")
            case kenneth.UseDeck():
                return kenneth.UseDeck(DECK)
            case kenneth.Ask() | kenneth.Answer() if self.lobby.settings.questions == "typed":
                return replace(command, text="Well?")
            case kenneth.Guess():
                return kenneth.Guess(self.random.randrange(2))
            case _:
                return command

    def _append(self, by, events):
        live = self.room
        for event in events:
            live = evolve(live, event, self.step + 1, self.now)
        super()._append(by, events)
        assert self.room == live, "the stored entry folds to another state"
        self.check_room()
        if self.room.round and not ROOM_EVENTS.issuperset(map(type, events)):
            self.check_round()
        return events

    def check_room(self):
        assert sorted(self.room.tokens.values()) == sorted(self.people)
        assert self.room.host in (None, *self.people)
        lobby = self.lobby
        assert {total.player for total in lobby.totals} <= set(self.room.veterans)
        assert snapshot.decode(snapshot.encode(self.room), GAMES) == self.room
        if isinstance(lobby, shut_the_box.BoxLobby):
            assert sum(total.chips for total in lobby.totals) + lobby.pot == 0

    def check_round(self):
        view = self.view(SPECTATOR)
        assert json.decode(json.encode(view), type=RoundView) == view
        if due := self.next_timer():
            assert due.at > self.now
        elif self.room.in_play and self.room.host:
            assert any(map(self.actions, self.people)), "the round waits for nobody"
        if self.room.in_play or self.room.round_step == self.step:
            hands = {player: hand for player in self.people if (hand := self.view(player).hand)}
            frame = (self.now, view.table, self.notices, hands)
            self.frames.setdefault(view.number, []).append(frame)


def without_blanks(command):
    """A command as it is offered, before the player fills it in."""
    if isinstance(command, kenneth.Ask | kenneth.Answer):
        return replace(command, text="")
    return kenneth.Guess(0) if isinstance(command, kenneth.Guess) else command


def assert_replays_as_shown(evening, number):
    replay = json.decode(json.encode(evening.replay(number)), type=Replay)
    held = {}
    for frame, (at, table, notices, hands) in zip(
        replay.frames, evening.frames[number], strict=True
    ):
        held |= frame.hands
        assert (frame.at, frame.table, frame.notices) == (at, table, notices)
        assert {player: held[player] for player in hands} == hands


@settings(max_examples=40)
@given(st.sampled_from(list(GAMES)), st.integers(1, 7), st.integers(0, 2**32))
def test_any_evening_keeps_the_invariants_and_replays_as_it_was_shown(game, players, seed):
    evening = Evening(game, players, seed)
    evening.play()
    live = evening.room
    evening.restart()
    assert evening.room == live
    for number in range(1, live.finished_rounds + 1):
        assert_replays_as_shown(evening, number)


def test_every_kind_of_command_is_tried():
    assert {type(command) for command in every_command([1])} == set(get_args(AnyCommand))
