"""Who gets in at the door, given what the room remembers of them."""

import pytest

from gamenight.schemas.room import (
    AddBot,
    CallOff,
    Hide,
    Leave,
    Lock,
    Player,
    PlayerJoined,
    Rename,
    Start,
)
from gamenight.server.core import arrivals
from gamenight.server.core.arrivals import STRANGER, Absentee, Recollection
from gamenight.server.core.events import Joined, Returned
from gamenight.server.core.room import empty_room
from tests.support.table import ANN, BOB, BOX, CAT, EVE, GAMES, Table, refusal_of

TOTALS = {BOX: {"player": BOB, "won": 1, "shut": 0, "chips": 0}}


def bob(why, totals=None):
    return Absentee(Player(BOB, "Bob"), why, totals or {})


def without_bob(*, has_played=False):
    table = Table(BOX)
    for command in (Start(), CallOff()) if has_played else ():
        table.act(ANN, command)
    table.act(BOB, Leave())
    return table


def told(function, *arguments):
    error = refusal_of(function, *arguments)
    return error.code, error.details


def test_a_new_room_passes_a_used_code_by_unless_its_creator_has_been_there():
    room, been_here = Table(BOX).room, Recollection(by_token=bob("left"))
    assert not arrivals.needs_another_code(empty_room("BCDFG", GAMES), STRANGER)
    assert arrivals.needs_another_code(room, STRANGER)
    assert not arrivals.needs_another_code(room, been_here)
    assert told(arrivals.open_room, room, BOX, "Bob", "token", been_here) == (
        "no-seat",
        {"room": "BCDFG", "why": "left", "claim": "Bob"},
    )


def test_a_token_that_opens_no_seat_is_told_the_name_to_claim_as_it_is_now_shown():
    def details(absentee):
        error = arrivals.no_seat(table.room, absentee).as_error()
        assert error.code == "no-seat"
        return error.details

    table = Table(BOX)
    assert details(None) == {"room": "BCDFG"}
    table.act(BOB, Rename("Rob"))
    assert details(bob("replaced"))["claim"] == "Rob"
    table.act(BOB, Leave())
    assert details(bob("left"))["claim"] == "Bob"
    table.act(ANN, Hide(BOB))
    assert details(bob("left"))["claim"] == "Anon 1"


def test_only_a_token_that_left_by_itself_comes_back_and_a_label_stays():
    def join(why):
        return arrivals.join(table.room, "Rob", "token", Recollection(bob(why, TOTALS)))

    table = without_bob(has_played=True)
    assert join("left") == Returned(BOB, "Rob", "token", TOTALS)
    assert told(join, "removed") == ("no-seat", {"room": "BCDFG", "why": "removed", "claim": "Bob"})
    table.act(ANN, Hide(BOB))
    table.store(join("left"))
    assert (table.notices, table.room.tokens["token"]) == ((PlayerJoined("Anon 1"),), BOB)


@pytest.mark.parametrize(
    ("namesake", "has_played", "code"),
    [
        (bob("left"), False, None),
        (bob("left"), True, "name-was-here"),
        (bob("left", TOTALS), False, "name-was-here"),
        (bob("removed"), False, "name-removed"),
    ],
)
def test_a_departed_players_name_is_asked_about_if_it_has_totals(namesake, has_played, code):
    def join(**flags):
        return arrivals.join(room, " Bob", "token", Recollection(by_name=[namesake]), **flags)

    room = without_bob(has_played=has_played).room
    if code:
        assert told(lambda: join(ask_first=True)) == (code, {"name": "Bob", "claim": "Bob"})
    else:
        assert join(ask_first=True) == Joined(EVE, "Bob", "token")
    if code != "name-removed":
        assert join() == Joined(EVE, "Bob", "token")


def test_a_hidden_players_old_name_is_taken_only_while_they_have_their_seat():
    table = Table(BOX)
    table.act(ANN, Hide(CAT))
    assert told(table.join, "Cat") == ("name-taken", {"name": "Cat", "claim": "Cat"})
    table.act(CAT, Leave())
    assert told(table.join, "Anon 1") == ("name-taken", {"name": "Anon 1"})
    assert table.join("Cat") == EVE


@pytest.mark.parametrize("has_left", [False, True])
@pytest.mark.parametrize(
    ("listed", "typed"),
    [("José", "jose"), ("Soren", "Søren"), ("O’Brien", "o'brien"), ("Ann-Britt", "Ann Britt")],
)
def test_a_name_that_differs_by_accents_or_punctuation_alone_is_asked_about_first(
    listed, typed, has_left
):
    table = Table(BOX, players=2, names=("Ann", listed))
    if has_left:
        for player, command in ((ANN, Start()), (ANN, CallOff()), (BOB, Leave())):
            table.act(player, command)

    def join(name, ask_first):
        return arrivals.join(table.room, name, "token", ask_first=ask_first)

    assert told(join, typed, True) == ("name-was-here", {"name": typed, "claim": listed})
    assert join(typed, False) == Joined(CAT, typed, "token")
    assert join("Josef", True) == Joined(CAT, "Josef", "token")


def test_a_locked_room_offers_a_claim_to_a_name_without_its_accents_but_not_to_a_bots():
    table = Table(BOX, players=2, names=("Ann", "José"))
    table.act(ANN, AddBot("casual"))
    table.act(ANN, Lock(True))
    assert told(arrivals.join, table.room, "Jose", "token") == ("room-locked", {"claim": "José"})
    bot = table.room.seats[CAT].name
    assert told(arrivals.join, table.room, bot, "token") == ("room-locked", {})


@pytest.mark.parametrize(
    ("why", "totals", "claim"),
    [("left", {}, "José"), ("left", TOTALS, "Jose"), ("removed", {}, "Jose")],
)
def test_a_departed_namesake_is_claimed_before_other_accents_only_if_they_left_something(
    why, totals, claim
):
    room = Table(BOX, players=2, names=("Ann", "José")).room
    known = Recollection(by_name=[Absentee(Player(EVE, "Jose"), why, totals)])
    refusal = refusal_of(lambda: arrivals.join(room, "Jose", "token", known, ask_first=True))
    assert refusal.details["claim"] == claim


def test_names_of_punctuation_alone_are_not_taken_for_each_other():
    room = Table(BOX, players=1, names=("?",)).room
    assert arrivals.join(room, "!", "token", ask_first=True) == Joined(BOB, "!", "token")


@pytest.mark.parametrize("played", ["never", "lately", "long ago"])
def test_a_device_that_left_is_asked_about_a_like_name_only_if_it_never_played(played):
    table = without_bob(has_played=played == "lately")
    known = Recollection(by_token=bob("left", TOTALS if played == "long ago" else None))

    def join(ask_first):
        return arrivals.join(table.room, "Ánn", "token", known, ask_first=ask_first)

    assert join(False) == Returned(BOB, "Ánn", "token", known.by_token.totals)
    if played == "never":
        assert told(join, True) == ("name-was-here", {"name": "Ánn", "claim": "Ann"})
    else:
        assert join(True) == join(False)
