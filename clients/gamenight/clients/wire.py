"""Reading what a server sends, when that server may be newer than this client."""

from collections.abc import Callable
from typing import Any, TypeVar, get_args

import msgspec

from gamenight.schemas.base import tag_of
from gamenight.schemas.protocol import AnyCommand, AnyNotice, ServerMessage
from gamenight.schemas.replay import RoundListing

T = TypeVar("T")

UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)
"""All that decoding can raise."""

# The lists that still make sense with an item left out, and what they hold.
_OPEN_LISTS: dict[str, Any] = {
    "notices": AnyNotice,
    "actions": AnyCommand,
    "controls": AnyCommand,
    "rounds": RoundListing,
}
_messages = msgspec.json.Decoder(ServerMessage)


def decode_message(frame: str | bytes) -> ServerMessage | None:
    """The message in a frame, or None if its type is unknown here."""
    try:
        message: ServerMessage = _messages.decode(frame)
    except msgspec.ValidationError:
        raw = msgspec.json.decode(frame)
        if _has_unknown_type(raw, ServerMessage):
            return None
        message = _convert(_without(_is_unreadable, raw), ServerMessage)
    return message


def decode_answer(body: bytes, kind: type[T]) -> T:
    """An HTTP answer, less the notices, actions and rounds that cannot be read here."""
    return _decode(body, kind, _is_unreadable)


def decode_saved(line: str, kind: type[T]) -> T:
    """As `decode_answer`, but a known notice that cannot be read is damage, and is reported."""
    return _decode(line, kind, _has_unknown_type)


def _decode(data: str | bytes, kind: type[T], skip: Callable[[object, Any], bool]) -> T:
    try:
        return msgspec.json.decode(data, type=kind)
    except msgspec.ValidationError:
        value: T = _convert(_without(skip, msgspec.json.decode(data)), kind)
        return value


def _without(skip: Callable[[object, Any], bool], raw: object, key: str = "") -> object:
    match raw:
        case dict():
            return {name: _without(skip, value, name) for name, value in raw.items()}
        case list() if key in _OPEN_LISTS:
            return [item for item in raw if not skip(item, _OPEN_LISTS[key])]
        case list():
            return [_without(skip, item) for item in raw]
        case _:
            return raw


def _has_unknown_type(raw: object, union: Any) -> bool:
    tag = raw.get("type") if isinstance(raw, dict) else None
    return isinstance(tag, str) and tag not in map(tag_of, get_args(union))


def _is_unreadable(raw: object, kind: Any) -> bool:
    try:
        _convert(raw, kind)
    except msgspec.ValidationError:
        return True
    return False


def _convert(raw: object, kind: Any) -> Any:
    return msgspec.convert(raw, kind, str_keys=True)
