"""Playing on without someone."""

from gamenight.schemas.kenneth import Accuse, Vote
from gamenight.schemas.room import (
    CallOff,
    PlayerSatOut,
    ShareDevice,
    SitOut,
    Skip,
    Start,
    StartWithoutAway,
)
from tests.support.table import ANN, BOB, BOX, CAT, DAN, EVE, KENNETH, Table


def away(table, *players):
    for player in players:
        table.drop(player)
    table.wait(2)
    return table


def come_back(table, player):
    del table.absent_since[player]
    table.wait(0)


def offered(table, kind, player=ANN):
    return [control for control in table.controls(player) if isinstance(control, kind)]


def test_the_host_sits_out_someone_who_is_away_until_they_are_back():
    table = away(Table(BOX), BOB)
    assert offered(table, SitOut) == [SitOut(ANN, True), SitOut(BOB, True)]
    assert table.refusal(CAT, SitOut(BOB, True)) == "not-host"
    assert table.refusal(ANN, SitOut(CAT, True)) == "is-here"
    assert table.refusal(ANN, SitOut(EVE, True)) == "no-such-player"
    table.act(ANN, SitOut(BOB, True))
    assert offered(table, SitOut)[1:] == [SitOut(BOB, False)]
    assert [seat.sitting_out for seat in table.room_view.seats] == [False, True, False, False]
    come_back(table, BOB)
    assert table.notices == (PlayerSatOut("Bob", False),)


def test_someone_who_chose_to_sit_out_stays_out_whatever_the_host_wants():
    table = Table(BOX)
    table.act(BOB, SitOut(BOB, True))
    assert away(table, BOB).refusal(ANN, SitOut(BOB, False)) == "not-offered"
    come_back(table, BOB)
    assert offered(table, SitOut, BOB) == [SitOut(BOB, False)]


def test_starting_without_those_away_is_offered_between_rounds_while_enough_remain():
    assert not offered(Table(KENNETH), StartWithoutAway)
    assert not offered(away(Table(KENNETH), BOB, CAT), StartWithoutAway)
    table = away(Table(KENNETH), BOB)
    table.act(CAT, ShareDevice(True))
    assert offered(table, StartWithoutAway)
    table.act(ANN, StartWithoutAway())
    assert [player.id for player in table.view(ANN).players] == [ANN, CAT, DAN]
    assert table.notices[0] == PlayerSatOut("Bob", True)
    assert not offered(away(table, CAT), StartWithoutAway)
    come_back(table, BOB)
    assert not table.room.sitting_out


def test_only_an_absent_player_whom_the_round_waits_for_can_be_skipped():
    table = away(Table(KENNETH), CAT)
    table.act(ANN, Start())
    table.act(ANN, Accuse(DAN))
    assert not offered(table, Skip)
    refusals = [table.refusal(ANN, Skip(player)) for player in (BOB, CAT, EVE)]
    assert refusals == ["is-here", "stale", "no-such-player"]
    table.act(BOB, Vote(True))
    assert offered(table, Skip) == [Skip(CAT)]
    table.act(ANN, Skip(CAT))
    assert table.shown.ballot is None
    table.act(ANN, SitOut(ANN, True))
    table.act(ANN, Skip(ANN))
    assert table.shown.turn == BOB
    table.act(ANN, CallOff())
    assert table.refusal(ANN, Skip(CAT)) == "no-round"


def test_nobody_is_skipped_while_the_cards_go_round():
    table = Table(KENNETH)
    table.act(BOB, ShareDevice(True))
    table.act(ANN, Start())
    table.act(ANN, SitOut(ANN, True))
    assert not offered(table, Skip)
