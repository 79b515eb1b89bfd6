import pytest

from gamenight.clients.session import Session, new_token
from gamenight.schemas.errors import Error
from gamenight.schemas.protocol import Ack, Create, Notices, Pong, Resume, Update, Watch, Welcome
from gamenight.schemas.room import PlayerJoined
from gamenight.schemas.shut_the_box import BoxPlaying, Roll
from tests.support.views import TABLE, box_view

CREATE = Create(1, new_token(), "Ann", "shut-the-box")


def entered(clock=lambda: 0.0):
    session = Session(CREATE, clock)
    session.receive(Welcome(1, "BCDFG"))
    session.receive(box_view())
    return session


def test_the_entrance_is_repeated_until_welcomed_and_then_becomes_a_resume():
    assert Session(CREATE).outstanding() == [CREATE]
    session = entered()
    assert session.outstanding() == []
    session.disconnected()
    assert session.outstanding() == [Resume(1, CREATE.token, "BCDFG")]


def test_a_spectator_comes_back_as_a_spectator():
    session = Session(Watch(1, "BCDFG"))
    session.receive(Welcome(1, "BCDFG"))
    session.disconnected()
    assert session.outstanding() == [Watch(1, "BCDFG")]


def test_an_update_replaces_the_table_and_the_actions_and_keeps_the_room():
    session, table = entered(), BoxPlaying(player=2, open=(1,))
    session.receive(Update(6, table))
    view = session.view
    assert (view.seq, view.round.table, view.round.actions) == (6, table, ())
    assert view.room == box_view().room


def test_a_view_replaces_everything_even_with_a_lower_seq_and_names_are_kept():
    session = entered()
    session.receive(box_view(["Ann"], seq=2))
    assert session.view.seq == 2
    assert session.names == {1: "Ann", 2: "Bob"}


def test_an_unsettled_command_is_sent_again_with_its_own_id_and_step():
    session = entered()
    act = session.act(Roll(2))
    session.disconnected()
    session.receive(Welcome(1, "BCDFG"))
    session.receive(box_view(seq=9))
    assert session.outstanding() == [act]
    assert act.step == 5


@pytest.mark.parametrize(
    "answer", [Ack, lambda ack: box_view(ack=ack), lambda ack: Update(6, TABLE, ack=ack)]
)
def test_any_acknowledgement_settles_a_command_once(answer):
    session = entered()
    act = session.act(Roll(2))
    assert session.receive(answer(act.id)) == (act, None)
    assert session.receive(answer(act.id)) is None
    assert session.outstanding() == []


def test_only_a_final_refusal_settles_a_command():
    session = entered()
    act = session.act(Roll(2))
    assert session.receive(Error("too-fast", act.id, retry_ms=5)) is None
    assert session.receive(Error("stale", act.id)) == (act, Error("stale", act.id))


def test_a_command_too_big_for_the_server_to_read_is_not_sent_for_ever():
    session = entered()
    act = session.act(Roll(2))
    assert session.receive(Error("too-big")) == (act, Error("too-big"))


@pytest.mark.parametrize("device", [0.0, 300.0, 1.8e9])
def test_a_countdown_follows_the_servers_clock_whatever_the_devices_says(device):
    elapsed = 0
    session = entered(lambda: device + elapsed)
    deadline = box_view().now + 480_000
    elapsed = 20
    assert session.seconds_until(deadline) == 460
    session.receive(Pong(deadline - 3000))  # The laptop slept, and its own clock with it.
    assert session.seconds_until(deadline) == 3
    elapsed = 30
    assert session.seconds_until(deadline) == 0


def test_notices_alone_move_the_step_on_and_leave_the_view_as_it_was():
    session, told = entered(), (PlayerJoined("Cat"),)
    session.receive(Notices(6, told))
    assert session.view == box_view(seq=6, notices=told)
