from msgspec.structs import replace

from gamenight.clients.room_words import before_next_round, rules
from gamenight.clients.words import Words
from gamenight.schemas.kenneth import KennethSettings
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
