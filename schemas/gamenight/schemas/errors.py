"""Errors. A code never changes its meaning, and is the error's key in the catalogue."""

from enum import StrEnum

from gamenight.schemas.base import Tagged


class ErrorCode(StrEnum):
    """The codes that belong to no one game."""

    # The message itself
    MALFORMED = "malformed"
    TOO_BIG = "too-big"
    TOO_DEEP = "too-deep"
    UNSUPPORTED_PROTOCOL = "unsupported-protocol"
    ENTER_FIRST = "enter-first"
    ALREADY_ENTERED = "already-entered"
    # Getting in
    NO_SUCH_ROOM = "no-such-room"
    NO_SUCH_GAME = "no-such-game"
    NO_SUCH_ROUND = "no-such-round"
    NO_SUCH_EVENING = "no-such-evening"
    NO_SEAT = "no-seat"
    ROOM_LOCKED = "room-locked"
    ROOM_FULL = "room-full"
    NAME_TAKEN = "name-taken"
    NAME_REMOVED = "name-removed"
    NAME_WAS_HERE = "name-was-here"
    NOBODY_TO_CLAIM = "nobody-to-claim"
    CLAIM_OPEN = "claim-open"
    CLAIM_REFUSED = "claim-refused"
    CREATE_KEY = "create-key"
    FOREIGN_ORIGIN = "foreign-origin"
    # Players' text
    TEXT_EMPTY = "text-empty"
    TEXT_TOO_LONG = "text-too-long"
    TEXT_UNSAFE = "text-unsafe"
    # Commands
    STALE = "stale"
    SPECTATING = "spectating"
    NOT_HOST = "not-host"
    HOST_IS_HERE = "host-is-here"
    NOT_YOUR_TURN = "not-your-turn"
    NOT_IN_ROUND = "not-in-round"
    NO_SUCH_PLAYER = "no-such-player"
    ROUND_IN_PLAY = "round-in-play"
    NO_ROUND = "no-round"
    NO_EVENING = "no-evening"
    GOAL_REACHED = "goal-reached"
    TOO_FEW_PLAYERS = "too-few-players"
    BAD_ORDER = "bad-order"
    BAD_SETTING = "bad-setting"
    NOT_AWAY = "not-away"
    IS_HERE = "is-here"
    NO_SUCH_CLAIM = "no-such-claim"
    CHAT_OFF = "chat-off"
    STILL_LOOKING = "still-looking"
    NOT_NEWCOMER = "not-newcomer"
    NOT_OFFERED = "not-offered"
    # Limits
    TOO_FAST = "too-fast"
    TOO_MANY_SOCKETS = "too-many-sockets"
    TOO_MANY_ROOMS = "too-many-rooms"
    TOO_MANY_GUESSES = "too-many-guesses"
    TOO_MANY_SPECTATORS = "too-many-spectators"
    TOO_MANY_CLAIMS = "too-many-claims"
    CHAT_TOO_FAST = "chat-too-fast"
    ROOM_TOO_BUSY = "room-too-busy"
    TOO_MANY_REPLAYS = "too-many-replays"
    # The server
    STORE_UNAVAILABLE = "store-unavailable"
    ROOM_DAMAGED = "room-damaged"
    NEWER_RELEASE = "newer-release"


class Error(Tagged, frozen=True, tag="error"):
    """A refusal. `id` names the command, and `details` fill the blanks in the code's sentence.

    With `retry_ms`, the refusal is not final: send the same message again after that long.
    """

    code: str
    id: str | None = None
    details: dict[str, str | int] = {}
    retry_ms: int | None = None


class Refusal(Exception):
    """Raised wherever a request cannot be met. Nothing has changed."""

    def __init__(self, code: str, *, retry_ms: int | None = None, **details: str | int) -> None:
        super().__init__(str(code))
        self.code = str(code)
        self.details = details
        self.retry_ms = retry_ms

    def as_error(self, command_id: str | None = None) -> Error:
        return Error(self.code, command_id, self.details, self.retry_ms)
