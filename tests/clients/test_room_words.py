from msgspec.structs import replace

from gamenight.clients.room_words import before_next_round, rules
from gamenight.clients.words import Words
from gamenight.schemas.kenneth import KennethSettings
from gamenight.schemas.room import EndEvening, Start
from tests.support.table import ANN, BOB, BOX, Table
from tests.support.views import box_view


def test_only_a_chosen_setting_adds_rules_and_a_players_text_never_does():
    def count(**settings):
        return len(rules("kenneth", KennethSettings(**settings), Words()))

    assert count(alias="classic") == count() < count(rules="classic")


def test_a_long_list_of_those_away_is_cut_short():
    view = box_view("ABCDEF", round=None)
    seats = tuple(replace(seat, away=True) for seat in view.room.seats)
    words = Words(names={seat.id: seat.name for seat in seats})
    [warning] = before_next_round(replace(view, room=replace(view.room, seats=seats)), words)
    assert warning.endswith(": A, B, C, D, +2.")


def test_only_the_host_is_told_that_a_crowd_can_still_start():
    view, words = box_view("AB", round=None), Words(names={ANN: "A"})
    crowded = replace(view, room=replace(view.room, crowded=True))
    assert before_next_round(replace(crowded, you=ANN), words) == [words("room.crowded")]
    assert before_next_round(replace(crowded, you=BOB), words) == ["Waiting for A to start."]


def test_under_the_podium_nobody_is_kept_waiting():
    table = Table(BOX)
    table.act(ANN, Start())
    while table.room.in_play:
        table.act(table.shown.player, table.actions(table.shown.player)[0])
    table.act(ANN, EndEvening())
    view = replace(box_view("AB", round=None), room=table.room_view, you=BOB)
    assert before_next_round(view, Words(names={ANN: "Ann"})) == ["Ann can start a new evening."]
