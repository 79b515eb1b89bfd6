"""What holds in every game, however it is played."""

from itertools import combinations
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from gamenight.schemas.errors import Refusal
from gamenight.schemas.room import CallOff
from gamenight.schemas.shut_the_box import Close, Roll
from gamenight.server.core.game import Context, Ending
from gamenight.server.games.shut_the_box import GAME
from gamenight.server.games.shut_the_box.summary import played_turns
from tests.server.games.shut_the_box.table import ANN, Table

seeds = st.integers(0, 2**32)
boxes = st.fixed_dictionaries(
    {
        "players": st.integers(1, 4),
        "levers": st.sampled_from([9, 10, 12]),
        "stake": st.integers(0, 7),
        "scoring": st.sampled_from(["sum", "digits"]),
    }
)
small_boxes = boxes.map(lambda box: box | {"levers": 9})


def steps(table, random):
    """Play one round of mostly legal moves, with the odd mishap. Yields each command's events."""
    yield table.start().events
    while table.in_play:
        match random.randrange(40):
            case 0:
                yield table.time_up()
            case 1:
                yield table.leave(random.choice(table.seats))
            case 2 if random.random() < 0.5:
                yield table.send(ANN, CallOff())
            case _:
                yield table.send(table.view.player, random.choice(table.actions), random)


@given(boxes, seeds)
def test_balances_and_pot_always_add_up_to_zero(box, seed):
    table, random = Table(**box), Random(seed)
    for newcomer in range(10, 14):
        for events in steps(table, random):
            assert sum(table.balances.values()) + table.lobby.pot == 0
            assert table.lobby.pot >= 0
            assert isinstance(events[-1], Ending) != table.in_play
        assert not set(table.view.winners) & set(table.view.left)
        table.seats.append(newcomer)


def accepts(state, player, command):
    try:
        GAME.rules.decide(state, command, Context(player, True, (), 0, Random(0)))
    except Refusal:
        return False
    return True


EVERY_MOVE = [
    Roll(1),
    Roll(2),
    Close((3, 3)),
    *(
        Close(levers)
        for count in range(5)
        for levers in combinations(range(1, 14), count)
        if sum(levers) <= 13
    ),
]


@settings(max_examples=15)
@given(boxes, seeds)
def test_every_offered_action_is_accepted_and_every_other_refused(box, seed):
    table = Table(**box)
    for _ in steps(table, Random(seed)):
        for player in table.seats[:2]:
            accepted = {move for move in EVERY_MOVE if accepts(table.state, player, move)}
            assert accepted == set(GAME.views.actions(table.state, player, False))
        assert not table.in_play or table.actions


@settings(max_examples=40)
@given(small_boxes, seeds)
def test_luck_and_skill_add_up_exactly_to_the_distance_from_the_expected_score(box, seed):
    table = Table(**box)
    list(steps(table, Random(seed)))
    for played, turn in zip(played_turns(table.events), table.summary().turns, strict=True):
        exact, review = played.split, turn.review
        assert exact.luck + exact.skill == exact.expected - turn.score
        assert review.luck + review.skill == review.expected_score - turn.score
        assert abs(review.luck - exact.luck) < 1e-6
        assert exact.skill <= 0
        assert len(review.odds) == len(turn.moves) + 1
        if turn.ending not in ("timed-out", "left"):
            assert abs(sum(decision.cost for decision in review.decisions) + review.skill) < 1e-6
        assert (review.cut_short is None) == (turn.ending in ("stuck", "shut"))
        if cut := review.cut_short:
            assert abs(cut.luck + cut.skill + cut.unplayed - review.luck - review.skill) < 1e-6
        assert not any(each.mistake for each in review.decisions if each.chosen.best)
