import json

import pytest

from gamenight.clients.device import Device
from gamenight.clients.launch import Launch
from gamenight.clients.seats import find_seat, new_seat
from gamenight.clients.state import state_dir
from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.room import SetTitle
from tests.support.evening import table_at
from tests.support.history import URL, sit_in

GONE = Refusal(ErrorCode.NO_SUCH_ROOM)


def save_released_seat(code):
    seat = {"url": URL, "name": "Ann", "token": "t" * 32, "room": code, "game": None}
    (state_dir() / "seats").mkdir(parents=True, exist_ok=True)
    path = state_dir() / "seats" / "old.json"
    path.write_text(json.dumps(seat | {"welcomed": True, "used_at": 5.0}))


def listed():
    return [room.title or room.code for room in Device().rooms.latest_first()]


def test_rooms_are_listed_once_each_with_the_latest_first():
    sit_in("BBBBB", 1)
    sit_in("CCCCC", 2)
    sit_in("BBBBB", 3, "Fridays")
    assert listed() == ["Fridays", "CCCCC"]


def test_a_seat_of_the_released_version_lists_its_room_and_still_opens():
    save_released_seat("BBBBB")
    assert [(room.url, room.code, room.sat_at) for room in Device().rooms.latest_first()] == [
        (URL, "BBBBB", 5000)
    ]
    with find_seat(Launch(room="BBBBB")) as seat:
        assert seat.entrance().token == "t" * 32


def test_a_room_that_never_let_the_seat_in_is_not_listed():
    with new_seat(URL, "Ann", room="BBBBB"):
        assert listed() == []


def test_a_room_that_is_gone_stays_off_the_list_until_it_is_sat_in_again():
    save_released_seat("BBBBB")
    assert Device().rooms.drop_if_gone(URL, "BBBBB", GONE)
    assert listed() == []
    sit_in("BBBBB")
    assert listed() == ["BBBBB"]


def test_only_the_rooms_own_server_can_say_that_it_is_gone():
    sit_in("BBBBB")
    assert not Device().rooms.drop_if_gone("http://127.0.0.1:10", "BBBBB", GONE)
    assert not Device().rooms.drop_if_gone(URL, "BBBBB", Refusal("client.unreachable"))
    assert listed() == ["BBBBB"]


def test_a_damaged_file_or_a_code_that_is_no_code_lists_nothing():
    sit_in("BBBBB")
    (state_dir() / "rooms" / "BBBBB.json").write_text("{")
    sit_in("../preferences")
    assert listed() == []
    assert not (state_dir() / "preferences.json").exists()


async def test_opening_a_rooms_history_learns_its_new_title(shared_server):
    async with table_at([shared_server.url], "kenneth", ["Ana"]) as table:
        sit_in(table.code, url=shared_server.url)
        await table.order(SetTitle("Fridays"))
        await Device().history(shared_server.url, table.code).standings()
    assert listed() == ["Fridays"]


async def test_an_address_with_no_gamenight_is_not_taken_for_an_older_server(shared_server):
    with pytest.raises(Refusal, match="not-gamenight"):
        await Device().history(f"{shared_server.url}/else/where", "BBBBB").standings()
