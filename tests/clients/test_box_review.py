import pytest

from gamenight.clients.games.box_review import is_mistake
from gamenight.schemas.shut_the_box import Close, Decision, Odds, Option


@pytest.mark.parametrize(("cost", "expected"), [(2.0, True), (2.5, False)])
def test_an_excused_move_is_a_mistake_only_if_the_lowest_move_was_also_sure_to_win(cost, expected):
    chosen = Option(Close((4, 6)), Odds(0, 12.0, beat_chance=1), best=False)
    best = Option(Close((3, 7)), Odds(0, 10.0, beat_chance=1), best=True)
    decision = Decision(1, (3, 4, 6, 7), (5, 5), chosen, best, cost, 0, mistake=False)
    assert is_mistake(decision) == expected
