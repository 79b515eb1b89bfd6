import json

import msgspec
import pytest

from gamenight.clients.wire import UNREADABLE, decode_answer, decode_message
from gamenight.schemas.protocol import Update
from gamenight.schemas.replay import RoundList
from gamenight.schemas.room import Leave, PlayerJoined
from gamenight.schemas.shut_the_box import BoxPlaying
from tests.support.views import box_view


def test_a_newer_servers_fields_notices_and_actions_are_skipped():
    view = box_view(notices=(PlayerJoined("Bob"),), controls=(Leave(),))
    raw = json.loads(msgspec.json.encode(view))
    raw["weather"] = raw["room"]["weather"] = raw["round"]["table"]["weather"] = "fine"
    raw["notices"].insert(0, {"type": "fireworks"})
    raw["controls"].append({"type": "add-bot", "level": "grandmaster"})
    raw["round"]["actions"].append({"type": "box.juggle"})
    assert decode_message(json.dumps(raw)) == view


def test_skipping_a_notice_keeps_scores_keyed_by_player():
    update = Update(1, BoxPlaying(1, (1,), scores={2: 12}))
    raw = msgspec.to_builtins(update) | {"notices": [{"type": "fireworks"}]}
    assert decode_message(json.dumps(raw)) == update


def test_a_newer_servers_message_types_are_ignored():
    assert decode_message('{"type": "chat", "text": "hello"}') is None


@pytest.mark.parametrize(
    "frame", ["", "[]", '{"type": "update", "seq": 1, "table": {"type": "x"}}']
)
def test_a_message_that_cannot_be_done_without_is_an_error(frame):
    with pytest.raises(UNREADABLE):
        decode_message(frame)


def test_a_round_of_a_game_unknown_here_is_left_out_of_the_list():
    known = {"number": 1, "game": "shut-the-box", "players": [], "ended_at": 0}
    known["result"] = {"type": "box.result", "ending": "called-off", "winners": []}
    darts = known | {"number": 2, "game": "darts", "result": {"type": "darts.result"}}
    body = json.dumps({"room": "BCDFG", "rounds": [known, darts]}).encode()
    assert [listing.number for listing in decode_answer(body, RoundList).rounds] == [1]
