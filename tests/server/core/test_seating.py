"""Who gets a seat, under which name, and what becomes of it."""

import dataclasses

import pytest

from gamenight.schemas import room as wire
from gamenight.schemas.errors import Error, ErrorCode
from gamenight.schemas.games import GAME_IDS
from gamenight.schemas.room import (
    AddBot,
    CallOff,
    ChooseGame,
    GiveSeat,
    HandOver,
    Hide,
    Leave,
    Lock,
    Player,
    Remove,
    Reorder,
    SeatView,
    SetTitle,
    ShareDevice,
    SitOut,
    Start,
)
from gamenight.server.core.events import SeatGiven
from tests.support.table import (
    ANN,
    BOB,
    BOX,
    CAT,
    DAN,
    EVE,
    FAY,
    GAMES,
    KENNETH,
    Table,
    refusal_of,
    token_of,
)


def names(table):
    return [seat.name for seat in table.room_view.seats]


def test_the_creator_hosts_from_seat_one_and_others_sit_clockwise():
    table = Table(KENNETH, players=1)
    table.join("Bob")
    view = table.room_view
    assert (view.code, view.game, view.host) == ("BCDFG", KENNETH, ANN)
    assert view.seats == (SeatView(ANN, "Ann"), SeatView(BOB, "Bob"))
    assert table.notices == (wire.PlayerJoined("Bob"),)


def test_a_room_needs_a_game_that_the_server_has():
    error = refusal_of(Table, "chess")
    assert error == Error(ErrorCode.NO_SUCH_GAME, details={"games": ", ".join(GAME_IDS)})


@pytest.mark.parametrize("second", ["Sam", "sam", "SAM", "Ｓａｍ", "Sa\u200dm"])
def test_a_name_that_is_taken_is_refused_and_opens_no_seat(second):
    table = Table(BOX, players=1)
    sam = table.join("Sam")
    error = refusal_of(table.join, f" {second} ")
    assert error == Error(ErrorCode.NAME_TAKEN, details={"name": second, "claim": second})
    assert table.room.tokens == {token_of("Ann"): ANN, token_of("Sam"): sam}


def test_names_in_any_script_stay_whole_through_a_round():
    table = Table(KENNETH, players=1)
    guests = ["Žofie", "李", "نور", "Bob 🐺"]
    for name in guests:
        table.join(name)
    table.act(ANN, Start())
    table.act(ANN, CallOff())
    assert names(table) == list(table.replay(1).summary.points) == ["Ann", *guests]


def test_a_name_has_1_to_24_visible_characters():
    table = Table(BOX, players=1)
    table.join("x" * 24)
    table.join("y")
    assert refusal_of(table.join, "z" * 25).code == ErrorCode.TEXT_TOO_LONG
    assert refusal_of(table.join, " \u200b").code == ErrorCode.TEXT_EMPTY


@pytest.mark.parametrize("name", ["\x1b[2JSam", "Sam\u202egnp"])
def test_a_name_that_could_steer_a_screen_is_refused(name):
    assert refusal_of(Table(BOX).join, name).code == ErrorCode.TEXT_UNSAFE


def test_a_room_has_twenty_seats():
    table = Table(BOX, players=19)
    assert AddBot("casual") in table.controls(ANN)
    table.join("Last")
    assert refusal_of(table.join, "Late") == Error(ErrorCode.ROOM_FULL, details={"limit": 20})
    assert table.refusal(ANN, AddBot("casual")) == ErrorCode.ROOM_FULL
    assert AddBot("casual") not in table.controls(ANN)


def test_a_locked_room_seats_nobody_until_it_is_unlocked():
    table = Table(BOX)
    table.act(ANN, Lock(True))
    assert table.notices == (wire.LockChanged(True),)
    assert table.room_view.locked
    assert refusal_of(table.join, "Eve").code == ErrorCode.ROOM_LOCKED
    table.act(ANN, Lock(False))
    assert table.join("Eve") == EVE


@pytest.mark.parametrize(
    ("actor", "command", "removed"), [(BOB, Leave(), False), (ANN, Remove(BOB), True)]
)
def test_whoever_leaves_or_is_removed_loses_seat_and_token(actor, command, removed):
    table = Table(BOX, players=3)
    table.act(actor, command)
    assert table.notices == (wire.PlayerLeft("Bob", removed),)
    assert names(table) == ["Ann", "Cat"]
    assert table.room.tokens == {token_of("Ann"): ANN, token_of("Cat"): CAT}
    assert table.room_view.host == ANN


def test_a_leavers_name_is_free_again_but_their_number_is_not():
    table = Table(BOX, players=2)
    table.act(BOB, Leave())
    assert table.join("Bob") == CAT


def test_only_leavers_who_have_totals_are_remembered():
    table = Table(BOX, players=3)
    table.act(CAT, Leave())
    table.act(ANN, Start())
    table.act(BOB, Leave())
    assert table.room_view.departed == (Player(BOB, "Bob"),)


def test_the_host_can_remove_only_another_seated_player():
    table = Table(BOX)
    assert table.refusal(ANN, Remove(EVE)) == ErrorCode.NO_SUCH_PLAYER
    assert table.refusal(ANN, Remove(ANN)) == ErrorCode.NOT_OFFERED


def test_the_host_reorders_the_seats_and_the_next_round_follows_them():
    table = Table(BOX, players=3)
    table.act(ANN, Reorder((CAT, ANN, BOB)))
    assert table.notices == (wire.SeatsChanged((CAT, ANN, BOB)),)
    assert (names(table), table.room_view.host) == (["Cat", "Ann", "Bob"], ANN)
    table.act(ANN, Start())
    assert table.view(ANN).setup.order == (CAT, ANN, BOB)


@pytest.mark.parametrize("order", [(), (ANN, BOB), (ANN, BOB, BOB), (ANN, BOB, CAT, DAN)])
def test_a_new_order_lists_every_seat_once(order):
    assert Table(BOX, players=3).refusal(ANN, Reorder(order)) == ErrorCode.BAD_ORDER


def test_bots_get_names_that_nobody_has():
    table = Table(BOX, players=1)
    table.join("bolt")
    for _ in range(6):
        table.act(ANN, AddBot("expert"))
    assert names(table)[2:] == ["Cog", "Widget", "Sprocket", "Rivet", "Gizmo", "Cog 2"]
    assert table.room_view.seats[2] == SeatView(CAT, "Cog", bot="expert")
    assert table.notices == (wire.PlayerJoined("Cog 2"),)


def test_bots_sit_out_a_game_that_has_none(monkeypatch):
    monkeypatch.setitem(GAMES, KENNETH, dataclasses.replace(GAMES[KENNETH], bot=None))
    table = Table(BOX, players=2)
    table.act(ANN, AddBot("casual"))
    table.act(ANN, ChooseGame(KENNETH))
    assert table.refusal(ANN, AddBot("casual")) == ErrorCode.NOT_OFFERED
    assert table.room_view.needs == 1
    table.join("Dan")
    table.act(ANN, Start())
    assert [player.id for player in table.view(ANN).players] == [ANN, BOB, DAN]


@pytest.fixture
def bob_is_away():
    """A round has been played. Since then Bob's phone has died, and Eve has come."""
    table = Table(KENNETH, minutes=1)
    table.act(ANN, Start())
    table.drop(BOB)
    table.wait(60)
    table.join("Eve")
    return table


def test_a_newcomer_gets_an_away_players_seat_and_totals_in_everyones_sight(bob_is_away):
    table = bob_is_away
    totals = table.lobby.totals
    table.act(ANN, GiveSeat(BOB, EVE))
    assert table.notices == (wire.SeatChangedHands("Bob", "Eve"),)
    assert names(table) == ["Ann", "Eve", "Cat", "Dan"]
    assert table.lobby.totals == totals
    assert table.room_view.seats[1].id == totals[1].player == BOB
    assert table.room_view.host == ANN


def test_nothing_is_inferred_from_a_similar_name(bob_is_away):
    table = bob_is_away
    played = table.join("Bob B")
    table.act(ANN, Start())
    table.act(ANN, CallOff())
    newcomer = table.join("Bob 2")

    assert table.refusal(ANN, GiveSeat(BOB, played)) == ErrorCode.NOT_NEWCOMER
    table.act(ANN, GiveSeat(BOB, newcomer))
    assert table.room.seats[BOB].name == "Bob 2"


def test_a_given_seat_opens_to_the_newcomers_token_and_no_longer_to_the_old_one(bob_is_away):
    bob_is_away.act(ANN, GiveSeat(BOB, EVE))
    owners = {"Ann": ANN, "Eve": BOB, "Cat": CAT, "Dan": DAN}
    assert bob_is_away.room.tokens == {token_of(name): seat for name, seat in owners.items()}


def test_given_totals_go_under_the_newcomers_name_even_once_they_leave(bob_is_away):
    bob_is_away.act(ANN, GiveSeat(BOB, EVE))
    bob_is_away.act(BOB, Leave())
    assert bob_is_away.room_view.departed == (Player(BOB, "Eve"),)


def test_a_seat_with_no_totals_can_be_given_too():
    table = Table(BOX, players=3)
    table.drop(BOB)
    table.wait(2)
    table.act(ANN, GiveSeat(BOB, CAT))
    assert names(table) == ["Ann", "Cat"]
    table.act(BOB, Leave())
    assert table.room_view.departed == ()


def test_a_host_who_takes_an_away_seat_goes_on_hosting(bob_is_away):
    bob_is_away.act(ANN, HandOver(EVE))
    bob_is_away.act(EVE, GiveSeat(BOB, EVE))
    assert bob_is_away.room_view.host == BOB


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (GiveSeat(CAT, EVE), ErrorCode.NOT_AWAY),
        (GiveSeat(BOB, CAT), ErrorCode.NOT_NEWCOMER),
        (GiveSeat(BOB, BOB), ErrorCode.NOT_NEWCOMER),
        (GiveSeat(FAY, EVE), ErrorCode.NO_SUCH_PLAYER),
        (GiveSeat(BOB, FAY), ErrorCode.NO_SUCH_PLAYER),
    ],
)
def test_only_an_away_players_seat_is_given_and_only_to_a_newcomer(bob_is_away, command, code):
    assert bob_is_away.refusal(ANN, command) == code


def test_a_seat_is_offered_to_no_bot_and_to_no_newcomer_who_is_away(bob_is_away):
    table = bob_is_away
    table.act(ANN, ChooseGame(BOX))
    table.drop(table.join("Fay"))
    table.act(ANN, AddBot("casual"))
    table.wait(2)
    offers = [control for control in table.controls(ANN) if isinstance(control, GiveSeat)]
    assert offers == [GiveSeat(BOB, EVE), GiveSeat(FAY, EVE)]


def test_a_seat_that_the_first_release_gave_to_a_similar_name_keeps_its_own():
    table = Table(BOX)
    table.store(SeatGiven(BOB, DAN, keeps_name=True))
    assert table.room.seats[BOB].name == "Bob"


def test_neither_a_given_seat_nor_a_leaver_goes_on_sitting_out_or_sharing_a_device():
    table = Table(BOX)
    table.act(ANN, SetTitle("Ours"))
    for player in (BOB, CAT):
        table.act(player, SitOut(player, True))
        table.act(player, ShareDevice(True))
    table.store(SeatGiven(BOB, DAN))
    table.act(CAT, Leave())
    assert (table.room.sitting_out, table.room.sharing, table.room.titled_by) == ({}, set(), ANN)


def test_a_hidden_player_neither_gives_a_seat_nor_gets_one():
    table = Table(BOX)
    for player in (BOB, CAT):
        table.drop(player)
    table.wait(2)
    for player in (BOB, DAN):
        table.act(ANN, Hide(player))
    assert [c for c in table.controls(ANN) if isinstance(c, GiveSeat)] == [GiveSeat(CAT, ANN)]
    assert table.refusal(ANN, GiveSeat(BOB, ANN)) == ErrorCode.NOT_NEWCOMER
