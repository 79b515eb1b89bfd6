"""The fold, and the stored form of the events that it folds."""

import msgspec
import pytest

from gamenight.schemas.base import union_of
from gamenight.schemas.shut_the_box import BoxOver, LastTurn
from gamenight.server.core.game import Event
from gamenight.server.games.shut_the_box import GAME
from gamenight.server.games.shut_the_box.events import Closed
from tests.server.games.shut_the_box.table import ANN, BOB, CAT, DAN, Table

SETTINGS = (
    '{"type":"box.settings","levers":9,"stake":2,"move_seconds":5,"scoring":"sum","hints":false}'
)
STORED = [
    f'{{"type":"box.configured","settings":{SETTINGS}}}',
    f'{{"type":"box.started","settings":{SETTINGS},"order":[1,2],"bots":{{"2":"expert"}}}}',
    '{"type":"box.turn-started","player":1}',
    '{"type":"box.rolled","dice":[2,5]}',
    '{"type":"box.closed","levers":[3,4]}',
    '{"type":"box.left","player":2}',
    '{"type":"box.turn-ended","score":38,"ending":"timed-out"}',
    '{"type":"box.ended","ending":"lowest","winners":[1],"chips":{"1":2,"2":-2}}',
]


def test_every_event_keeps_its_stored_form():
    state = GAME.initial
    for text in STORED:
        event = msgspec.json.decode(text, type=union_of(Event, [GAME.events]))
        assert msgspec.json.encode(event).decode() == text
        state = GAME.evolve(state, event, 0)
    last = LastTurn(1, (1, 2, 5, 6, 7, 8, 9), (), "timed-out")
    assert GAME.views.table(state) == BoxOver("lowest", (1,), {1: 38}, {1: 2, 2: -2}, last, (2,))


def test_an_event_that_cannot_follow_the_state_is_an_error():
    with pytest.raises(ValueError, match=r"Closed.* cannot follow Rolling"):
        GAME.evolve(Table().start().state, Closed((7,)), 0)


def test_evolving_leaves_earlier_states_as_they_were():
    table = Table(2, stake=5).start()
    table.score(3)
    earlier, encoded = table.state, msgspec.json.encode(table.state)
    table.shut()
    table.start()
    assert msgspec.json.encode(earlier) == encoded


def test_the_round_waits_for_whoever_has_the_dice_and_for_nobody_once_it_is_over():
    table = Table(2).start()
    table.score(3)
    assert GAME.awaited(table.state) == BOB
    table.score(4)
    assert GAME.awaited(table.state) is None


def test_a_moves_time_can_be_corrected_or_started_afresh():
    table = Table(move_seconds=5)
    table.now = 9_000
    state = table.start().state
    assert GAME.rules.deadline(GAME.retime(state, lambda since: since - 2_000)).at == 12_000
    assert GAME.rules.deadline(GAME.renew(state, 60_000)).at == 65_000


def test_retired_players_chips_are_still_counted_and_their_totals_come_back_whole():
    table = Table(3, stake=5).start()
    for kept in (3, 3, 4):
        table.score(kept)
    before = table.lobby

    table.state, bobs = GAME.retire(table.state, BOB)
    table.state, cats = GAME.retire(table.state, CAT)

    assert GAME.retire(table.state, DAN) == (table.state, None)
    assert (table.balances, table.lobby.unlisted_chips, table.lobby.pot) == ({ANN: 2}, 2 - 5, 1)
    for total in (bobs, cats):
        table.state = GAME.reinstate(table.state, msgspec.to_builtins(total))
        assert sum(table.balances.values()) + table.lobby.unlisted_chips + table.lobby.pot == 0
    assert table.lobby == before
