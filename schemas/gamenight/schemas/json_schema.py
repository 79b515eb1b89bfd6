"""The protocol as JSON Schema: `python -m gamenight.schemas.json_schema FILE` writes it."""

import sys
from pathlib import Path

import msgspec

from gamenight.schemas.decks import DeckList, DeckReading
from gamenight.schemas.history import EveningList, Standings
from gamenight.schemas.info import ServerInfo
from gamenight.schemas.protocol import PROTOCOL_VERSION, ClientMessage, ServerMessage
from gamenight.schemas.replay import Replay, RoundList

HTTP_BODIES = (ServerInfo, RoundList, Replay, Standings, EveningList, DeckList, DeckReading)


def json_schema() -> bytes:
    roots, definitions = msgspec.json.schema_components(
        [ClientMessage, ServerMessage, *HTTP_BODIES]
    )
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"gamenight protocol {PROTOCOL_VERSION}",
        "anyOf": [{"$ref": "#/$defs/ClientMessage"}, {"$ref": "#/$defs/ServerMessage"}],
        "$defs": {"ClientMessage": roots[0], "ServerMessage": roots[1], **definitions},
    }
    return msgspec.json.format(msgspec.json.encode(schema), indent=2) + b"\n"


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(json_schema())
