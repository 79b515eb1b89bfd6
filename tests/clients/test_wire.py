import json

import msgspec
import pytest

from gamenight.clients.wire import UNREADABLE, decode_answer, decode_message
from gamenight.schemas.info import ServerInfo, SwitchField
from gamenight.schemas.protocol import Update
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


def test_a_newer_kind_of_form_field_is_skipped():
    fields = [{"type": "colour", "name": "felt"}, {"type": "switch", "name": "hints"}]
    games = [{"id": "darts", "has_bots": False, "settings": fields}]
    raw = {
        "version": "9",
        "protocol": 1,
        "needs_create_key": False,
        "languages": {},
        "games": games,
    }
    info = decode_answer(json.dumps(raw).encode(), ServerInfo)
    assert info.games[0].settings == (SwitchField("hints"),)
