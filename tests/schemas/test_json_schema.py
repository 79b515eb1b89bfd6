import json

from jsonschema import Draft202012Validator

from gamenight.schemas.json_schema import json_schema
from tests.support.paths import ROOT

STORED = json.loads((ROOT / "schemas" / "protocol.schema.json").read_bytes())


def test_the_stored_schema_is_the_one_that_the_structs_give():
    mend = "run: npm run protocol"
    assert json.loads(json_schema()) == STORED, mend


def test_only_fields_that_no_release_leaves_out_are_marked_as_always_sent():
    marked = {name: each.get("x-always-sent", []) for name, each in STORED["$defs"].items()}
    assert "minutes" in marked["KennethSettings"]
    assert "cue_cards" not in marked["KennethSettings"]
    assert (marked["Odds"], marked["View"]) == (["beat_chance"], [])


def test_the_schema_tells_a_good_message_from_a_bad_one():
    Draft202012Validator.check_schema(STORED)
    validator = Draft202012Validator(STORED)

    def roll(dice):
        return {"type": "act", "id": "a", "step": 1, "command": {"type": "box.roll", "dice": dice}}

    assert validator.is_valid(roll(2))
    assert not validator.is_valid(roll(3))
