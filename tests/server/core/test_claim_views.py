"""What a view says of a claimed player's time."""

import pytest

from gamenight.schemas.kenneth import Accuse
from gamenight.schemas.room import Start
from gamenight.server.core.events import ClaimOpened
from tests.support.table import ANN, BOB, BOX, CAT, KENNETH, Table


def claimed(table, player):
    table.act(ANN, Start())
    table.store(ClaimOpened(1, player, table.room.seats[player].name, "a hash"))
    return table


def time_waits(table):
    return table.room_view.claims[0].holds_time


@pytest.mark.parametrize(
    ("player", "seconds", "waits"), [(ANN, 60, True), (ANN, 0, False), (BOB, 60, False)]
)
def test_time_waits_only_for_a_move_that_has_a_limit(player, seconds, waits):
    assert time_waits(claimed(Table(BOX, move_seconds=seconds), player)) is waits


def test_in_kenneth_time_waits_only_once_the_players_vote_is_due():
    table = claimed(Table(KENNETH), CAT)
    assert not time_waits(table)
    table.act(ANN, Accuse(BOB))
    assert time_waits(table)
