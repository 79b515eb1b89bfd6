"""Timers after an outage or a wrong clock, and when a bot moves."""

from dataclasses import replace
from random import Random

import pytest

from gamenight.schemas.kenneth import Accuse, Vote
from gamenight.schemas.room import AddBot, CallOff, Say, ShareDevice, Start, TakeOver
from gamenight.schemas.shut_the_box import Roll
from gamenight.server.core import timers
from gamenight.server.core.events import ClaimOpened, ClockSetBack, ClockSetForward, TimeRenewed
from gamenight.server.core.game import BotView, Deadline, Plan
from tests.support.table import ANN, BOB, BOX, CAT, DAN, GAMES, KENNETH, NOW, Table, refusal_of

HOUR_MS = 3_600_000


def test_a_limit_that_is_over_five_seconds_overdue_starts_afresh_once_for_each_move():
    def renewal(late_ms):
        due = table.next_timer()
        return timers.renewal(table.room, due, due.at + late_ms)

    table = Table(KENNETH)
    table.act(ANN, Start())
    assert renewal(HOUR_MS) is None
    table.act(ANN, Accuse(DAN))
    assert (renewal(5_000), renewal(5_001)) == (None, TimeRenewed(BOB))
    table.store(TimeRenewed(BOB))
    assert renewal(HOUR_MS) is None
    table.act(BOB, Vote(True))
    assert renewal(HOUR_MS) == TimeRenewed(CAT)
    assert timers.renewal(table.room, timers.BotMove(0, CAT, Vote(True)), HOUR_MS) is None


def times(table):
    room = table.room
    claim = room.claims[1]
    return room.round.began_at, room.moved_at, claim.opened_at, claim.since, table.next_timer().at


def test_times_that_a_fast_clock_gave_are_set_back_and_that_is_undone_if_it_was_right():
    table = Table(KENNETH)
    table.act(ANN, Start())
    table.now = NOW + HOUR_MS
    table.act(ANN, Accuse(DAN))
    table.store(ClaimOpened(1, CAT, "Cat", "phone"))
    table.now = NOW
    table.store(ClockSetBack(was=NOW + HOUR_MS + 700))
    assert times(table) == (NOW, NOW - 700, NOW - 700, NOW - 700, NOW + 59_300)
    assert table.notices == ()

    table.now = later = NOW + HOUR_MS + 200
    table.store(ClockSetForward())
    was = NOW + HOUR_MS
    assert times(table) == (later, was, was, was, was + 60_000)
    assert table.room.set_back is None


def test_a_set_back_starts_the_wait_for_cards_again_and_ends_with_the_round():
    table = Table(KENNETH, now=NOW + HOUR_MS)
    for player in (BOB, CAT):
        table.act(player, ShareDevice(True))
    table.act(ANN, Start())
    table.now = NOW
    table.store(ClockSetBack(was=NOW + HOUR_MS))
    assert (table.room.round.began_at, table.room.looking.until) == (NOW, NOW + 30_000)
    table.store(ClockSetForward())
    assert table.room.looking.until == NOW + 30_000
    table.store(ClockSetBack(was=NOW + HOUR_MS))
    table.act(ANN, CallOff())
    assert (table.room.set_back, table.room.looking) == (None, None)


def test_between_rounds_only_claims_are_set_back():
    table = Table(BOX, now=NOW + HOUR_MS)
    for command in (Start(), CallOff()):
        table.act(ANN, command)
    table.store(ClaimOpened(1, CAT, "Cat", "phone"))
    table.now = NOW
    table.store(ClockSetBack(was=NOW + HOUR_MS))
    assert (table.room.claims[1].since, table.room.round.began_at) == (NOW, NOW + HOUR_MS)


def test_a_game_that_cannot_correct_its_clocks_keeps_its_state(monkeypatch):
    monkeypatch.setitem(GAMES, BOX, replace(GAMES[BOX], retime=None))
    table = Table(BOX)
    table.act(ANN, Start())
    state, table.now = table.room.state, 0
    table.store(ClockSetBack(was=NOW))
    assert table.room.state == state


def bot_to_move(monkeypatch, **parts):
    monkeypatch.setitem(GAMES, BOX, replace(GAMES[BOX], **parts))
    table = Table(BOX, players=1, move_seconds=1)
    table.act(ANN, AddBot("expert"))
    table.act(ANN, Start())
    table.now += 1000
    table.store(*timers.fire(table.room, Deadline(table.now), table.random))
    return table


@pytest.mark.parametrize(("delay_ms", "after_ms"), [(900, 900), (0, 150)])
def test_a_bot_sees_its_seats_view_and_never_moves_right_after_an_entry(
    monkeypatch, delay_ms, after_ms
):
    def bot(view, random):
        assert view == BotView(BOB, "expert", table.view(BOB), table.told, table.now)
        assert random.random() == Random(Random(1).getrandbits(64)).random()
        return Plan(Roll(2), delay_ms)

    table = bot_to_move(monkeypatch, bot=bot)
    move = timers.plan(table.room, BOB, table.told, table.now + 50, Random(1))
    assert move == timers.BotMove(table.now + after_ms, BOB, Roll(2))


def test_a_game_with_no_secrets_can_move_its_bots_from_the_whole_state(monkeypatch):
    def bot_move(state, random):
        assert (state, random) == (table.room.state, table.random)
        return Roll(2)

    table = bot_to_move(monkeypatch, bot=None, bot_move=bot_move)
    table.store(*timers.fire(table.room, Deadline(table.now, bot=BOB), table.random))
    assert table.shown.dice


def test_a_bots_command_is_checked_like_a_persons_as_of_its_timer(monkeypatch):
    def fire(command):
        table.store(*timers.fire(table.room, timers.BotMove(table.now, BOB, command), table.random))

    table = bot_to_move(monkeypatch)
    assert refusal_of(fire, TakeOver()).code == "host-is-here"
    for _ in range(6):
        fire(Say("Beep"))
    assert refusal_of(fire, Say("Beep")).code == "chat-too-fast"
