"""The fold, and the stored form of the events that it folds."""

import msgspec
import pytest

from gamenight.schemas.base import union_of
from gamenight.schemas.shut_the_box import BoxOver, LastTurn
from gamenight.server.core.game import Event
from gamenight.server.games.shut_the_box import GAME
from gamenight.server.games.shut_the_box.events import Closed
from tests.server.games.shut_the_box.table import Table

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
