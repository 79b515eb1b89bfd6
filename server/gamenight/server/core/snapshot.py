"""A room's state as bytes, so that opening the room need not fold its whole log."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Raw, msgpack

from gamenight.server.core.game import AnyGame
from gamenight.server.core.room import Room

SNAPSHOT_VERSION = 1
"""Raise it when the same log folds to other values. A change of shape is noticed without it."""

_GAME_FIELDS = ("games", "game", "state", "shelved")
_PLAIN_FIELDS = [field for field in msgspec.structs.fields(Room) if field.name not in _GAME_FIELDS]

# Made from Room's own fields, so that a new field cannot be left out of snapshots.
_StoredRoom: Any = msgspec.defstruct(
    "_StoredRoom",
    [("game", str), ("states", dict[str, Raw]), *((f.name, f.type) for f in _PLAIN_FIELDS)],
)
_shapes: dict[type, Raw] = {}


def can_encode(room: Room) -> bool:
    return all(game.snapshot_version is not None for game, _ in room.played_games())


def encode(room: Room) -> bytes:
    states = {game.id: Raw(msgpack.encode(state)) for game, state in room.played_games()}
    plain = (getattr(room, field.name) for field in _PLAIN_FIELDS)
    return msgpack.encode(_StoredRoom(room.game.id, states, *plain))


def decode(data: bytes, games: Mapping[str, AnyGame]) -> Room:
    stored = msgpack.decode(data, type=_StoredRoom)
    states = {
        game: msgpack.decode(state, type=type(games[game].initial))
        for game, state in stored.states.items()
    }
    game = games[stored.game]
    state = states.pop(game.id, game.initial)
    plain = {field.name: getattr(stored, field.name) for field in _PLAIN_FIELDS}
    return Room(games=games, game=game, state=state, shelved=states, **plain)


def format_of(games: Mapping[str, AnyGame]) -> object:
    """All that decides whether a snapshot made by some release means the same to this one."""
    states = {
        game.id: game.snapshot_version and (game.snapshot_version, shape_of(type(game.initial)))
        for game in games.values()
    }
    return SNAPSHOT_VERSION, shape_of(_StoredRoom), states


def shape_of(kind: type) -> Raw:
    """Working out a schema takes milliseconds, so each is kept."""
    if kind not in _shapes:
        _shapes[kind] = Raw(msgspec.json.encode(msgspec.json.schema(kind)))
    return _shapes[kind]
