import stat
import sys

import pytest

from gamenight.clients import seats
from gamenight.clients.launch import Launch
from gamenight.clients.links import DEFAULT_URL
from gamenight.clients.seats import SeatStore, find_seat, new_seat
from gamenight.clients.state import preferences, remember, state_dir
from gamenight.schemas.errors import Refusal
from gamenight.schemas.protocol import Create, Join, Resume, Welcome

ROOM = "BCDFG"


def saved(name, url=DEFAULT_URL, game=None, public_url=None):
    with new_seat(url, name, room=None if game else ROOM, game=game) as seat:
        seat.confirm(Welcome(1, ROOM, public_url))
    return seat.saved.token


def found(**launch):
    seat = find_seat(Launch(**launch))
    if seat is None:
        return None
    with seat:
        return seat.saved.token


def test_a_client_killed_before_its_welcome_repeats_the_same_entrance():
    with new_seat(DEFAULT_URL, "Ann", game="kenneth") as seat:
        entrance = seat.entrance()
    with find_seat(Launch(game="kenneth", name="Ann")) as again:
        assert again.entrance() == entrance
        assert isinstance(entrance, Create)
        again.confirm(Welcome(1, ROOM))
        assert again.entrance() == Resume(1, entrance.token, ROOM)


def test_a_name_picks_among_this_machines_seats():
    ann, bob = saved("Ann"), saved("Bob")
    assert [found(room=ROOM, name=name) for name in (" ann", "Bob", "Cy")] == [ann, bob, None]


def test_a_seat_in_use_is_not_handed_to_another_terminal():
    token = saved("Ann")
    with find_seat(Launch(room=ROOM)):
        assert found(room=ROOM) is None
        assert found(room=ROOM, name="Ann") is None
    assert found(room=ROOM) == token


def test_without_a_name_each_terminal_gets_its_own_seat_back(monkeypatch):
    tokens = {}
    for terminal in ("left", "right"):
        monkeypatch.setattr(seats, "_this_terminal", lambda terminal=terminal: terminal)
        tokens[terminal] = saved(terminal.title())
    for terminal, token in tokens.items():
        monkeypatch.setattr(seats, "_this_terminal", lambda terminal=terminal: terminal)
        assert found(room=ROOM) == token


def test_the_command_that_made_a_room_leads_back_to_it_for_an_evening(monkeypatch):
    token = saved("Ann", game="kenneth")
    assert found(game="kenneth", name="Ann") == token
    assert found(game="kenneth", name="Ann", new=True) is None
    assert found(game="shut-the-box", name="Ann") is None
    monkeypatch.setattr(seats, "EVENING_SECONDS", -1)
    assert found(game="kenneth", name="Ann") is None
    assert found(room=ROOM) == token


def test_a_token_is_never_offered_to_another_server():
    token = saved("Ann", public_url="http://192.168.1.20:8080")
    assert found(room=ROOM, url="http://192.168.1.21:8080") is None
    assert found(room=ROOM, url="http://192.168.1.20:8080") == token


@pytest.mark.parametrize(
    ("code", "kept"), [("no-seat", False), ("no-such-room", True), ("client.unreachable", True)]
)
def test_only_the_servers_word_that_a_seat_is_gone_forgets_it(code, kept):
    saved("Ann")
    find_seat(Launch(room=ROOM)).release(Refusal(code))
    assert (found(room=ROOM) is not None) == kept


@pytest.mark.parametrize(
    ("code", "kept"),
    [("name-taken", False), ("client.unreachable", False), ("client.cannot-write", True)],
)
def test_a_new_seat_is_kept_only_if_the_server_may_have_given_it(code, kept):
    new_seat(DEFAULT_URL, "Ann", room=ROOM).release(Refusal(code))
    assert any((state_dir() / "seats").iterdir()) == kept


def test_a_seat_saved_by_the_first_release_still_opens():
    (state_dir() / "seats").mkdir(parents=True)
    (state_dir() / "seats/0123456789abcdef.json").write_text(
        '{"url":"http://127.0.0.1:8080","name":"Ann","token":"2f1c0d9be6a84d7f9a35c1e07b6d4a52",'
        '"room":"BCDFG","game":"kenneth","welcomed":true,"public_url":null,'
        '"terminal":"/dev/pts/3","used_at":1798000000.5}'
    )
    with find_seat(Launch(room=ROOM, name="Ann")) as seat:
        assert seat.entrance() == Resume(1, "2f1c0d9be6a84d7f9a35c1e07b6d4a52", ROOM)


def test_the_token_of_one_who_left_is_kept_for_joining_again_whatever_the_room_then_says():
    token = saved("Ann")
    find_seat(Launch(room=ROOM)).release(Refusal("no-seat", why="left"))
    find_seat(Launch(room=ROOM)).release(Refusal("room-locked"))
    with find_seat(Launch(room=ROOM)) as seat:
        assert seat.entrance(can_ask=True) == Join(1, token, "Ann", ROOM, ask_first=True)


def test_another_address_cannot_spoil_a_seat_until_it_has_let_it_in():
    token, there = saved("Ann"), Launch(room=ROOM, url="http://192.168.1.21:8080")
    for refusal in (Refusal("no-seat"), Refusal("no-seat", why="removed")):
        seat = SeatStore().find_elsewhere(there)
        seat.move_to(there.url)
        seat.release(refusal)
    with SeatStore().find_elsewhere(there) as seat:
        assert (seat.saved.url, seat.entrance()) == (DEFAULT_URL, Resume(1, token, ROOM))
        seat.move_to(there.url)
        seat.confirm(Welcome(1, ROOM))
    assert found(room=ROOM, url=there.url) == token


def test_damaged_files_are_passed_over():
    token = saved("Ann")
    (state_dir() / "seats/other.json").write_bytes(b'{"url": "\xff')
    (state_dir() / "preferences.json").write_text("[]")
    assert found(room=ROOM) == token
    remember(name="Ann")
    remember(language="sv")
    assert (preferences().name, preferences().language) == ("Ann", "sv")


def test_a_folder_that_cannot_be_written_is_named():
    state_dir().write_text("a file is in the way")
    with pytest.raises(Refusal, match="cannot-save") as refused:
        new_seat(DEFAULT_URL, "Ann", room=ROOM)
    assert refused.value.details["folder"] == str(state_dir() / "seats")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")
def test_only_the_user_can_read_what_is_saved():
    saved("Ann")
    remember(name="Ann")
    modes = [stat.S_IMODE(path.stat().st_mode) for path in state_dir().rglob("*.json")]
    assert modes == [0o600, 0o600]
