"""From a frame's bytes to a message, or to a refusal that says what is wrong with them."""

import re

import msgspec
from msgspec.structs import replace

from gamenight.schemas.errors import ErrorCode, Refusal
from gamenight.schemas.protocol import PROTOCOL_VERSION, Act, ClientMessage, CommandId
from gamenight.schemas.room import Configure
from gamenight.schemas.text import printable
from gamenight.server.web.config import Limits

_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_ALL_SQUARE = bytes.maketrans(b"{}", b"[]")
_NOT_BRACKETS = bytes(byte for byte in range(256) if byte not in b"[]{}")
_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)

_decode = msgspec.json.Decoder[ClientMessage](ClientMessage).decode


class _Envelope(msgspec.Struct):
    id: CommandId | None = None
    protocol: int = PROTOCOL_VERSION


class _NamedSettings(msgspec.Struct):
    settings: dict[str, msgspec.Raw]


class _Configuring(msgspec.Struct):
    command: _NamedSettings


def read_message(data: bytes, limits: Limits) -> ClientMessage:
    if len(data) > limits.message_bytes:
        raise Refusal(ErrorCode.TOO_BIG, limit=limits.message_bytes)
    if data.count(b"{") + data.count(b"[") > limits.depth and _is_deeper(data, limits.depth):
        raise Refusal(ErrorCode.TOO_DEEP, limit=limits.depth)
    try:
        message = _decode(data)
    except _UNREADABLE as error:
        if _envelope(data).protocol != PROTOCOL_VERSION:
            raise Refusal(ErrorCode.UNSUPPORTED_PROTOCOL, supported=PROTOCOL_VERSION) from None
        raise Refusal(ErrorCode.MALFORMED, reason=printable(str(error)[:200])) from None
    if isinstance(message, Act) and isinstance(message.command, Configure):
        return replace(message, command=_keeping_unknown_settings(message.command, data))
    return message


def is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def command_id(data: bytes) -> str | None:
    """The id in a refused message, if one can be made out, so that its sender stops waiting."""
    return _envelope(data).id


def _keeping_unknown_settings(command: Configure, data: bytes) -> Configure:
    """Decoding gave each missing setting its default, which an older client never asked for."""
    given = msgspec.json.decode(data, type=_Configuring).command.settings
    unknown = (name for name in command.settings.added_later if name not in given)
    return replace(command, keep=(*command.keep, *unknown))


def _envelope(data: bytes) -> _Envelope:
    try:
        return msgspec.json.decode(data, type=_Envelope)
    except _UNREADABLE:
        return _Envelope()


def _is_deeper(data: bytes, limit: int) -> bool:
    brackets = _STRING.sub(b"", data).translate(_ALL_SQUARE, _NOT_BRACKETS)
    for _ in range(limit):
        brackets = brackets.replace(b"[]", b"")  # Peels off the innermost level.
    return b"[]" in brackets or b"[" * (limit + 1) in brackets
