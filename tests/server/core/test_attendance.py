"""A dropped connection is not leaving."""

import pytest

from gamenight.schemas.room import PresenceChanged, Start
from gamenight.server.core.attendance import Attendance, next_change
from gamenight.server.core.projection import presence_notices
from tests.support.table import ANN, BOB, BOX, CAT, DAN, KENNETH, Table


def away(table):
    return [seat.id for seat in table.room_view.seats if seat.away]


def test_others_see_that_a_player_is_away_unless_it_is_only_a_reload():
    table = Table(BOX)
    table.drop(BOB)
    table.wait(1.999)
    assert away(table) == []
    table.wait(0.001)
    assert away(table) == [BOB]


def test_the_seat_waits_however_long_and_is_dealt_in():
    table = Table(KENNETH)
    table.drop(BOB)
    table.wait(30 * 24 * 3600)
    table.act(ANN, Start())
    assert away(table) == [BOB]
    assert table.view(BOB).hand is not None


def test_everyone_is_told_who_went_and_who_came_back():
    before, after = Attendance(frozenset({BOB, DAN})), Attendance(frozenset({CAT, DAN}))
    assert presence_notices(Table(BOX).room, before, after) == (
        PresenceChanged("Bob", away=False),
        PresenceChanged("Cat", away=True),
    )


@pytest.mark.parametrize(
    ("now", "change"),
    [
        (500, 2_100),
        (2_100, 2_500),
        (2_500, 10_100),
        (10_500, 60_100),
        (60_100, 60_500),
        (60_500, None),
    ],
)
def test_attendance_changes_two_and_ten_seconds_and_a_minute_after_each_drop(now, change):
    assert next_change(now, {ANN: 500, BOB: 100}) == change
