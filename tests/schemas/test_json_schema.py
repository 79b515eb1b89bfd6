import json

from jsonschema import Draft202012Validator

from gamenight.schemas.json_schema import json_schema
from tests.support.paths import ROOT

STORED = json.loads((ROOT / "schemas" / "protocol.schema.json").read_bytes())


def test_the_stored_schema_is_the_one_that_the_structs_give():
    mend = "run: python -m gamenight.schemas.json_schema schemas/protocol.schema.json"
    assert json.loads(json_schema()) == STORED, mend


def test_the_schema_tells_a_good_message_from_a_bad_one():
    Draft202012Validator.check_schema(STORED)
    validator = Draft202012Validator(STORED)

    def roll(dice):
        return {"type": "act", "id": "a", "step": 1, "command": {"type": "box.roll", "dice": dice}}

    assert validator.is_valid(roll(2))
    assert not validator.is_valid(roll(3))
