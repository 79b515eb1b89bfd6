"""The rows that keep what drops out of a room's state."""

from msgspec.structs import replace

from gamenight.schemas.room import (
    CallOff,
    ChooseGame,
    Leave,
    Player,
    Remove,
    SetTitle,
    Start,
)
from gamenight.server.core import fold_seats
from gamenight.server.core.events import ClaimOpened, Returned, SeatClaimed
from gamenight.server.core.read_models import (
    ClosedToken,
    FormerPlayer,
    RoomSummary,
    RoundResult,
    summary_of,
)
from gamenight.server.games.shut_the_box.events import Ended
from tests.server.games.kenneth.rounds import win
from tests.support.table import ANN, BOB, BOX, CAT, DAN, EVE, FAY, KENNETH, NOW, Table, token_of


def test_each_finished_round_has_a_result_and_the_room_a_summary():
    table = Table(KENNETH)
    players = tuple(table.room.seats.values())
    win(table, BOB, seconds=5)
    for command in (Start(), CallOff(), SetTitle("Ours")):
        table.act(ANN, command)
    assert [replace(result, listing=b"") for result in table.facts] == [
        RoundResult(1, KENNETH, NOW, table.now, players, (BOB,), False, 5, b""),
        RoundResult(2, KENNETH, table.now, table.now, players, (), True, 7, b""),
    ]
    summary = RoomSummary("BCDFG", KENNETH, players, 2, table.now, 900, "Ours")
    assert summary_of(table.room, table.now, 900) == summary


def test_a_round_that_ends_as_it_starts_has_one_entry():
    table = Table(BOX, players=1)
    table.store(*table.decide(ANN, Start()), Ended("called-off", (), {ANN: 0}))
    assert table.facts[0].first_seq == table.step


def test_a_token_that_stops_opening_its_seat_has_a_row_that_says_why():
    table = Table(BOX)
    table.act(BOB, Leave())
    table.act(ANN, Remove(CAT))
    table.store(SeatClaimed(DAN, "phone"))
    assert table.facts == [
        ClosedToken(token_of("Bob"), Player(BOB, "Bob"), "left"),
        ClosedToken(token_of("Cat"), Player(CAT, "Cat"), "removed"),
        ClosedToken(token_of("Dan"), Player(DAN, "Dan"), "replaced"),
    ]


def test_the_first_to_leave_drop_off_a_full_list_and_come_back_with_every_games_totals(monkeypatch):
    def totals():
        games = table.room.played_games()
        return {game.id: set(game.views.lobby(state).totals) for game, state in games}

    def listed():
        return [player.id for player in table.room_view.departed]

    monkeypatch.setattr(fold_seats, "LISTED_DEPARTED", 2)
    table = Table(KENNETH, players=6)
    win(table, BOB)
    for command in (ChooseGame(BOX), Start(), CallOff()):
        table.act(ANN, command)
    before = totals()
    for player in (BOB, CAT, DAN, EVE):
        table.act(player, Leave())
    assert listed() == [BOB, CAT, DAN, EVE]  # The round on the table shows them.
    table.act(ANN, ChooseGame(KENNETH))
    table.store(ClaimOpened(1, CAT, "Cat", "phone"))

    table.act(FAY, Leave())

    assert listed() == [BOB, CAT]  # One leads tonight, and one is being claimed.
    assert [row.id for row in table.room_view.evening.standings] == [BOB, ANN, CAT]
    assert all({total.player for total in kept} == {ANN, BOB, CAT} for kept in totals().values())
    former = [fact for fact in table.facts if isinstance(fact, FormerPlayer)]
    assert [row.player.name for row in former] == ["Dan", "Eve"]
    for row in former:
        table.store(Returned(row.player.id, row.player.name, row.player.name, row.totals))
    table.store(Returned(BOB, "Rob", "tablet"))
    assert totals() == {game: {t for t in was if t.player != FAY} for game, was in before.items()}
    assert (table.room.seats[BOB].name, list(table.room.shelved)) == ("Rob", [BOX])
    assert (table.room.departed, table.room.veterans[DAN].name) == ((CAT,), "Dan")


def test_totals_drop_out_of_a_shelved_game_while_the_chosen_one_is_still_unplayed(monkeypatch):
    monkeypatch.setattr(fold_seats, "LISTED_DEPARTED", 0)
    table = Table(BOX)
    for command in (Start(), CallOff(), ChooseGame(KENNETH)):
        table.act(ANN, command)
    table.act(BOB, Leave())
    assert (table.room_view.departed, table.lobby.totals) == ((), ())
