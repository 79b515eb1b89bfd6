"""Names, labels, and cards that go round on one phone."""

import pytest

from gamenight.schemas.errors import ErrorCode
from gamenight.schemas.kenneth import Accuse, Clock
from gamenight.schemas.room import (
    AllHaveLooked,
    CallOff,
    HaveLooked,
    Hide,
    Leave,
    PlayerRenamed,
    Rename,
    ShareDevice,
    Start,
)
from tests.support.table import ANN, BOB, BOX, CAT, DAN, EVE, KENNETH, Table, refusal_of

EIGHT_MINUTES = 8 * 60_000


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Sam", "Sаm"),
        ("Sаm", "sam"),
        ("Bo", "Во"),
        ("Ida", "Іda"),
        ("Ib", "ІВ"),
        ("Zoë", "Ζοë"),
        ("Аня", "аня"),
    ],
)
def test_a_name_that_looks_like_anothers_is_taken(first, second):
    table = Table(BOX, players=1)
    table.join(first)
    assert refusal_of(table.join, second).code == ErrorCode.NAME_TAKEN


def test_names_that_are_merely_alike_are_all_free():
    table = Table(BOX, players=1)
    names = [
        "Sam",
        "Sam B",
        "Sarn",
        "Ian",
        "Lan",
        "Zoe",
        "Zoë",
        "Аня",
        "Оля",
        "李",
        "季",
        "Bo!",
        "Boǃ",
    ]
    assert [table.join(name) for name in names] == list(range(2, 2 + len(names)))


def test_a_renamed_player_keeps_their_totals_and_finished_rounds_keep_the_old_name():
    table = Table(KENNETH, minutes=1)
    table.act(ANN, Start())
    assert table.refusal(BOB, Rename("Rob")) == ErrorCode.ROUND_IN_PLAY
    table.wait(60)
    totals = table.lobby.totals

    table.act(BOB, Rename(" Rob "))

    assert table.notices == (PlayerRenamed("Bob", "Rob"),)
    assert (table.room_view.seats[1].name, table.lobby.totals) == ("Rob", totals)
    assert table.view(ANN).players[1].name == table.replay(1).players[1].name == "Bob"
    table.act(BOB, Leave())
    assert table.room_view.departed[0].name == "Rob"


def test_a_new_name_must_be_free_but_may_differ_from_ones_own_only_in_case():
    table = Table(BOX)
    assert table.refusal(BOB, Rename("ANN")) == ErrorCode.NAME_TAKEN
    assert table.refusal(BOB, Rename("")) == ErrorCode.TEXT_EMPTY
    assert table.act(BOB, Rename("BOB"))


def test_a_new_name_is_not_that_of_someone_in_the_totals_who_has_left():
    table = Table(BOX, players=3)
    table.act(ANN, Start())
    table.act(ANN, CallOff())
    table.act(BOB, Leave())
    refused = refusal_of(table.decide, CAT, Rename("bob"))
    assert (refused.code, refused.details) == (ErrorCode.NAME_TAKEN, {"name": "bob"})
    assert table.act(table.join("Bob"), Rename("BOB"))


def test_a_label_is_the_name_of_nobody_who_is_seated_or_has_left_with_totals():
    table = Table(BOX, players=3, names=("Ann", "Bob", "Anon 1"))
    table.act(ANN, Start())
    table.act(ANN, CallOff())
    table.act(CAT, Leave())
    table.join("anon 2")
    assert table.act(ANN, Hide(BOB))[0].label == "Anon 3"


def test_a_label_is_unique_in_the_room_and_cannot_be_changed():
    table = Table(BOX, players=3)
    table.join("Anon 1")
    table.act(ANN, Start())
    table.act(ANN, CallOff())
    table.act(CAT, Leave())
    assert table.refusal(BOB, Hide(DAN)) == ErrorCode.NOT_HOST

    table.act(ANN, Hide(BOB))
    table.act(ANN, Hide(CAT))

    view = table.room_view
    assert [p.name for p in (*view.seats, *view.departed)] == ["Ann", "Anon 2", "Anon 1", "Anon 3"]
    assert table.refusal(BOB, Rename("Bob")) == ErrorCode.NOT_OFFERED
    assert table.refusal(ANN, Hide(BOB)) == table.refusal(ANN, Hide(ANN)) == ErrorCode.NOT_OFFERED
    assert table.refusal(ANN, Hide(EVE)) == ErrorCode.NO_SUCH_PLAYER


def shared_round(game=KENNETH):
    table = Table(game, players=5)
    for player in (BOB, CAT, DAN):
        table.act(player, ShareDevice(True))
    table.act(ANN, Start())
    return table


def test_the_clock_and_all_moves_wait_until_those_who_share_a_device_have_looked():
    table = shared_round()
    for player in (BOB, CAT, DAN):
        assert table.shown.clock == Clock(left_ms=EIGHT_MINUTES)
        assert (table.view(ANN).looking.players[0], table.actions(ANN)) == (player, [])
        assert table.refusal(ANN, Accuse(BOB)) == ErrorCode.STILL_LOOKING
        assert HaveLooked() in table.controls(player)
        assert table.view(player).hand
        table.wait(10)
        table.act(player, HaveLooked())

    assert table.shown.clock == Clock(ends_at=table.now + EIGHT_MINUTES)
    assert table.refusal(BOB, HaveLooked()) == ErrorCode.STALE
    assert (table.notices, table.room.moved_at) == ((AllHaveLooked(),), table.now)


def test_a_device_that_is_no_longer_shared_keeps_nobody_waiting():
    table = Table(KENNETH)
    for shared in (True, False):
        table.act(BOB, ShareDevice(shared))
    table.act(ANN, Start())
    assert table.view(ANN).looking is None


def test_the_cards_do_not_wait_for_someone_who_has_left():
    table = shared_round()
    leaver = next(player for player in (BOB, CAT) if table.view(player).hand.location)
    table.act(leaver, Leave())
    assert set(table.view(ANN).looking.players) == {BOB, CAT, DAN} - {leaver}
    assert (table.view(ANN).left, table.room.is_playing(leaver)) == ((leaver,), False)


@pytest.mark.parametrize(("lookers", "seconds"), [((), 45), ((BOB,), 30), ((BOB, CAT), 15)])
def test_the_wait_is_at_most_15_seconds_for_each_card_left(lookers, seconds):
    table = shared_round()
    for player in lookers:
        table.act(player, HaveLooked())

    table.wait(seconds - 1)
    assert table.view(ANN).looking
    table.wait(1)

    assert table.shown.clock == Clock(ends_at=table.now + EIGHT_MINUTES)


def test_a_game_without_secrets_and_a_device_that_is_away_keep_nobody_waiting():
    assert shared_round(BOX).view(ANN).looking is None
    table = Table(KENNETH)
    table.act(BOB, ShareDevice(True))
    table.drop(BOB)
    table.wait(2)
    table.act(ANN, Start())
    assert table.view(ANN).looking is None
