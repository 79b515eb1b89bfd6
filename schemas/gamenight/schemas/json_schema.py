"""The protocol as JSON Schema: `python -m gamenight.schemas.json_schema FILE` writes it."""

import sys
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec.structs import fields

from gamenight.schemas.base import Shape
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
    for shape in _kinds_of(Shape):
        if shape.__name__ in definitions and (names := _always_sent(shape)):
            definitions[shape.__name__]["x-always-sent"] = names
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"gamenight protocol {PROTOCOL_VERSION}",
        "anyOf": [{"$ref": "#/$defs/ClientMessage"}, {"$ref": "#/$defs/ServerMessage"}],
        "$defs": {"ClientMessage": roots[0], "ServerMessage": roots[1], **definitions},
    }
    return msgspec.json.format(msgspec.json.encode(schema), indent=2) + b"\n"


def _kinds_of(base: type[Shape]) -> Iterator[type[Shape]]:
    for kind in base.__subclasses__():
        if kind.__module__.startswith(f"{__package__}."):
            yield kind
            yield from _kinds_of(kind)


def _always_sent(shape: type[Shape]) -> list[str]:
    """The optional fields that every release of the server sends, even at their defaults."""
    if shape.__struct_config__.omit_defaults:
        return []
    newer = getattr(shape, "added_later", ())
    return [each.name for each in fields(shape) if not each.required and each.name not in newer]


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(json_schema())
