"""How rounds start and end, who is in them, and what lasts from one to the next."""

from gamenight.schemas import room as wire
from gamenight.schemas.errors import Error, ErrorCode
from gamenight.schemas.kenneth import Accuse, Ask, DeckChanged, KennethSettings, Pause, UseDeck
from gamenight.schemas.room import (
    AddBot,
    CallOff,
    ChooseGame,
    Configure,
    HandOver,
    Leave,
    Lock,
    Player,
    Start,
)
from gamenight.schemas.shut_the_box import BoxSettings, Roll, TurnBegan
from gamenight.server.core.events import LockSet
from gamenight.server.games.kenneth.events import Asked, Configured
from tests.support.table import ANN, BOB, BOX, CAT, DAN, KENNETH, SPECTATOR, Table, refusal_of


def test_a_round_starts_with_everyone_who_is_seated():
    table = Table(BOX, players=2)
    assert table.view(ANN) is None
    table.act(ANN, Start())
    assert table.notices == (wire.RoundBegan(1, BOX), TurnBegan(ANN))
    view = table.view(ANN)
    assert (view.number, view.over, view.actions) == (1, False, (Roll(2),))
    assert view.players == (Player(ANN, "Ann"), Player(BOB, "Bob"))


def test_kenneth_needs_three_players():
    table = Table(KENNETH, players=2)
    assert table.room_view.needs == 1
    assert Start() not in table.controls(ANN)
    error = refusal_of(table.act, ANN, Start())
    assert error == Error(ErrorCode.TOO_FEW_PLAYERS, details={"least": 3})
    table.join("Cat")
    assert table.room_view.needs == 0
    table.act(ANN, Start())
    assert table.room.in_play


def test_above_ten_players_the_lobby_says_so_and_still_starts():
    table = Table(KENNETH, players=10)
    assert (table.room_view.crowded, table.room_view.needs) == (False, 0)
    table.join("Eleventh")
    assert table.room_view.crowded
    table.act(ANN, Start())
    assert len(table.view(ANN).players) == 11


def test_someone_who_joins_during_a_round_watches_it_and_is_dealt_in_at_the_next():
    table = Table(KENNETH, players=3)
    table.act(ANN, Start())
    table.join("Dan")
    assert table.view(DAN) == table.view(SPECTATOR)
    assert table.refusal(DAN, Accuse(BOB)) == ErrorCode.NOT_IN_ROUND
    assert table.refusal(ANN, Accuse(DAN)) == ErrorCode.NO_SUCH_PLAYER
    table.act(ANN, CallOff())
    table.act(ANN, Start())
    assert table.view(DAN).hand is not None


def test_a_watcher_is_told_that_they_are_not_in_the_round_and_can_leave_it_be():
    table = Table(BOX, players=1)
    table.act(ANN, Start())
    before = table.view(ANN)
    table.join("Bob")
    assert table.refusal(BOB, Roll(2)) == ErrorCode.NOT_IN_ROUND
    table.act(BOB, Leave())
    assert table.view(ANN) == before


def test_a_spectator_is_not_taken_for_the_host_of_a_room_that_has_none():
    table = Table(KENNETH, players=3)
    table.act(ANN, Start())
    table.join("Dan")
    table.act(ANN, HandOver(DAN))
    table.act(DAN, Leave())
    assert (table.room.host, table.room.in_play) == (None, True)
    assert table.actions(SPECTATOR) == []


def test_a_host_who_only_watches_has_the_hosts_moves_and_no_others():
    table = Table(KENNETH, players=3)
    table.act(ANN, Start())
    table.act(ANN, HandOver(table.join("Dan")))
    assert Pause() in table.actions(DAN)
    assert Pause() not in table.actions(ANN)
    assert table.refusal(DAN, Accuse(BOB)) == ErrorCode.NOT_IN_ROUND
    table.act(DAN, Pause())
    assert table.shown.clock.paused


def test_a_called_off_round_gives_no_points_and_returns_the_stakes():
    table = Table(BOX, players=2, stake=5)
    table.act(ANN, Start())
    assert table.lobby.pot == 10
    table.act(ANN, CallOff())
    assert table.lobby.pot == 0
    assert [(total.won, total.chips) for total in table.lobby.totals] == [(0, 0), (0, 0)]


def test_a_finished_round_stays_on_show_with_no_hands_and_no_moves():
    table = Table(KENNETH)
    table.act(ANN, Start())
    table.act(ANN, CallOff())
    view = table.view(ANN)
    assert (view.over, view.hand, view.actions) == (True, None, ())
    assert table.refusal(ANN, CallOff()) == ErrorCode.NO_ROUND
    assert table.refusal(ANN, Ask(BOB)) == ErrorCode.NO_ROUND
    assert table.refusal(BOB, Roll(2)) == ErrorCode.NO_ROUND


def test_each_game_keeps_its_own_settings_and_totals_and_nobody_rejoins():
    table = Table(KENNETH, minutes=1)
    table.act(ANN, Start())
    table.wait(60)
    kenneth, seats = table.lobby, table.room_view.seats
    table.act(ANN, ChooseGame(BOX))
    assert table.notices == (wire.GameChanged(BOX),)
    assert (table.view(ANN), table.lobby.totals, table.room_view.seats) == (None, (), seats)
    table.configure(move_seconds=1)
    table.act(ANN, Start())
    table.wait(4)
    box = table.lobby
    table.act(ANN, ChooseGame(KENNETH))
    assert table.lobby == kenneth
    table.act(ANN, ChooseGame(BOX))
    assert table.lobby == box
    assert table.room_view.finished_rounds == 2


def test_rounds_are_unlimited():
    table = Table(BOX, players=1)
    for _ in range(101):
        table.act(ANN, Start())
        table.act(ANN, CallOff())
    assert table.view(ANN).number == table.room_view.finished_rounds == 101


def test_a_change_of_settings_is_announced_once():
    table = Table(KENNETH)
    table.act(ANN, Configure(KennethSettings(minutes=3)))
    assert (table.notices, table.lobby.settings.minutes) == ((wire.SettingsChanged(),), 3)
    table.act(ANN, UseDeck())
    assert table.notices == (DeckChanged(40),)


def test_another_games_settings_and_moves_are_refused():
    table = Table(KENNETH)
    assert table.refusal(ANN, Configure(BoxSettings())) == ErrorCode.NOT_OFFERED
    table.act(ANN, Start())
    assert table.refusal(ANN, Roll(2)) == ErrorCode.NOT_OFFERED


def test_a_bots_move_is_a_deadline():
    table = Table(BOX, players=1)
    table.act(ANN, AddBot("casual"))
    table.act(ANN, Start())
    table.act(ANN, Leave())
    table.wait(60)
    assert table.shown.winners == (BOB,)


def test_a_move_needs_only_a_small_update_and_anything_else_a_whole_view():
    table = Table(KENNETH)
    commands = [UseDeck(), Start(), Ask(CAT), Lock(True), CallOff()]
    extents = [table.act(ANN, command) and table.change.extent.name for command in commands]
    assert extents == ["VIEW", "VIEW", "MOVE", "VIEW", "VIEW"]


def test_a_games_event_that_only_tells_something_is_no_move(monkeypatch):
    monkeypatch.setattr(Asked, "notice_only", True)
    table = Table(KENNETH)
    table.act(ANN, Start())
    step = table.step
    table.act(ANN, Ask(CAT))
    assert (table.shown.turn, table.change.extent.name, table.room.move_step) == (
        CAT,
        "NOTICES",
        step,
    )


def test_an_entry_tells_of_each_of_its_events():
    table = Table(KENNETH)
    table.store(LockSet(True), Configured(KennethSettings()))
    assert table.notices == (wire.LockChanged(True), wire.SettingsChanged())


def test_a_setting_that_the_host_asks_to_keep_stays_as_it_is():
    table = Table(KENNETH, minutes=3, vote_seconds=30)
    table.act(ANN, Configure(KennethSettings(), keep=("minutes",)))
    assert table.lobby.settings == KennethSettings(minutes=3)


def test_the_games_settings_decide_who_is_needed_and_the_lobby_gives_its_advice():
    table = Table(KENNETH, players=5, kenneths=2)
    table.act(ANN, wire.AddBot("casual"))
    view = table.room_view
    assert (view.needs, view.seats[-1].sitting_out, len(view.advice)) == (1, True, 2)
    table.configure(kenneths=1)
    table.act(ANN, Start())
    assert table.room_view.advice == ()


def test_a_room_command_that_has_no_rule_is_refused():
    class Shuffle(wire.RoomCommand, frozen=True, tag="shuffle"):
        pass

    assert Table(KENNETH).refusal(ANN, Shuffle()) == "not-offered"
