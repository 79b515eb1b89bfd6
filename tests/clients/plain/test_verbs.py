"""Typed lines become commands with no help from a game's own view."""

import pytest
from msgspec.structs import replace

from gamenight.clients.plain.games import GameView
from gamenight.clients.plain.offers import offered_verbs
from gamenight.clients.plain.scene import Scene
from gamenight.clients.plain.screens import Screens
from gamenight.clients.plain.verbs import Mistyped, Verb, find_verb
from gamenight.clients.session import Session
from gamenight.clients.words import Words
from gamenight.schemas.base import Command, Hand, PlayerId, Table, Timestamp
from gamenight.schemas.protocol import Watch
from gamenight.schemas.room import GiveSeat
from tests.support.views import box_view

NAMES = ["Ann", "Anna Lee", "Anna", "李", "2", "Bob 🐺"]


class Throw(Command, frozen=True, tag="darts.throw"):
    sector: int
    double: bool


class Heckle(Command, frozen=True, tag="darts.heckle"):
    player: PlayerId
    text: str = ""


class Blame(Command, frozen=True, tag="darts.blame"):
    player: PlayerId


class Board(Table, frozen=True, tag="darts.board"):
    thrower: PlayerId
    still_needs: dict[PlayerId, int]


def darts():
    actions = (Throw(20, False), Throw(20, True), *map(Heckle, range(1, 7)))
    view = box_view(NAMES, controls=(GiveSeat(2, 6), GiveSeat(3, 6), Blame(2)))
    view = replace(view, round=replace(view.round, table=Board(4, {1: 301}), actions=actions))
    session = Session(Watch(1, "BCDFG"))
    session.receive(view)
    return Scene(view, Words(names=session.names), session, api=None, device=None)


def command(line):
    verb, rest = find_verb(offered_verbs(darts()), line)
    return verb.run(rest).command


def test_a_game_without_a_view_says_its_table_and_its_moves():
    usages = [verb.usage for verb in offered_verbs(darts()).values() if verb.featured]
    assert usages == ["throw 20 no; throw 20 yes", "heckle NAME TEXT"]
    assert GameView().situation(darts()) == ["thrower: 李", "still needs: Ann 301"]


def test_a_game_without_a_view_tells_of_a_hand_and_has_a_clock_for_its_deadline():
    class Timed(Table, frozen=True, tag="darts.timed"):
        deadline: Timestamp | None

    class Darts(Hand, frozen=True, tag="darts.hand"):
        left: int

    table, view = Timed(1_798_165_795_188), box_view()
    view = replace(view, round=replace(view.round, table=table, hand=Darts(3)))
    scene = Scene(view, Words(), darts().session, None, None)
    assert GameView().situation(scene) == [Words()("plain.card-dealt")]
    assert GameView().deadline(table) == table.deadline


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("THROW  20 y", Throw(20, True)),
        ("heckle ann Missed!", Heckle(1, "Missed!")),
        ("heckle anna lee, is that all?", Heckle(2, "is that all?")),
        ("heckle Anna: lee side", Heckle(3, "lee side")),
        ("heckle 4 Boo", Heckle(4, "Boo")),
        ("heckle 2 Boo", Heckle(5, "Boo")),
        ("heckle b Boo", Heckle(6, "Boo")),
        ("give-seat anna bob", GiveSeat(3, 6)),
        ("give-seat 2 6", GiveSeat(2, 6)),
    ],
)
def test_a_player_is_picked_by_name_by_its_start_or_by_seat_number(line, meant):
    assert command(line) == meant


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("heckle an Boo", "Which one? heckle Ann; heckle Anna Lee; heckle Anna."),
        ("blame anna", "“anna” is not one of the choices: blame Anna Lee."),
        ("throw 2", "“2” is not one of the choices: throw 20 no; throw 20 yes."),
    ],
)
def test_a_line_that_could_mean_two_things_or_none_does_nothing(line, answer):
    with pytest.raises(Mistyped) as mistake:
        command(line)
    assert str(mistake.value) == answer


class Watched:
    """Screens on a clock that the test sets."""

    def __init__(self):
        self.now = 0
        self.screens = Screens(reaction=1, clock=lambda: self.now)

    def show(self, at, step, *moves):
        self.now = at
        self.screens.show(step, {move: Verb(list, move, move, is_move=True) for move in moves})

    def step_of(self, line, at):
        self.now = at
        found = self.screens.interpret(line)
        return found and found[0]


def test_a_line_entered_just_after_the_game_moved_answers_the_earlier_step():
    watched = Watched()
    watched.show(0, 7, "yes")
    watched.show(60, 8, "accuse")
    watched.show(60.2, 9, "yes", "guess")
    assert watched.step_of("yes", at=60.5) == 7
    assert watched.step_of("guess", at=60.5) == 9
    assert watched.step_of("yes", at=61.3) == 9
    assert watched.step_of("accuse", at=61.3) is None


def test_a_quick_player_is_not_held_back_by_their_own_move():
    watched = Watched()
    watched.show(0, 7, "ask")
    watched.show(5, 8, "ask")
    watched.screens.catch_up()
    assert watched.step_of("ask", at=5) == 8
