"""Reading any game's structs by their field types, so that a new game needs no view of its own."""

from functools import cache
from typing import get_args

import msgspec

from gamenight.clients.words import Words
from gamenight.schemas.base import PlayerId, Term, Timestamp


@cache
def fields_of(kind: type[msgspec.Struct]) -> tuple[msgspec.structs.FieldInfo, ...]:
    return msgspec.structs.fields(kind)


def holds_players(annotation: object) -> bool:
    return annotation == PlayerId or any(map(holds_players, get_args(annotation)))


def describe(value: msgspec.Struct, words: Words, but: str = "") -> list[str]:
    """A line for each field that holds something. A moment means nothing when read out."""
    shown = {
        field.name: _show(getattr(value, field.name), holds_players(field.type), words)
        for field in fields_of(type(value))
        if field.name != but and Timestamp not in (field.type, *get_args(field.type))
    }
    return [f"{name.replace('_', ' ')}: {text}" for name, text in shown.items() if text]


def _show(value: object, players: bool, words: Words) -> str:
    match value:
        case dict():
            pairs = (
                f"{_show(k, players, words)} {_show(v, False, words)}" for k, v in value.items()
            )
            return ", ".join(pairs)
        case tuple():
            return ", ".join(_show(item, players, words) for item in value)
        case msgspec.Struct() if not isinstance(value, Term):
            return f"({', '.join(describe(value, words))})"
        case _:
            return words.show(value, "name" if players else None)
