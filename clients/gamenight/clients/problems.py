"""What can go wrong on the client's own side. Each is raised as a `Refusal`."""

from enum import StrEnum


class Problem(StrEnum):
    BAD_URL = "client.bad-url"
    BAD_CODE = "client.bad-code"
    UNREACHABLE = "client.unreachable"
    BAD_CERTIFICATE = "client.bad-certificate"
    NOT_GAMENIGHT = "client.not-gamenight"
    NEWER_SERVER = "client.newer-server"
    OLDER_SERVER = "client.older-server"
    ROOM_GONE = "client.room-gone"
    NO_SUCH_LANGUAGE = "client.no-such-language"
    CANNOT_SAVE = "client.cannot-save"
    CANNOT_READ = "client.cannot-read"
    CANNOT_WRITE = "client.cannot-write"
    EXPORT_TOO_BIG = "client.export-too-big"
    EXPORT_FOREIGN = "client.export-foreign"
    EXPORT_NEWER = "client.export-newer"
    EXPORT_CUT = "client.export-cut"
    EXPORT_DAMAGED = "client.export-damaged"
    NO_SUCH_SETTING = "client.no-such-setting"
    BAD_VALUE = "client.bad-value"
    NOT_IN_FILE = "client.not-in-file"
    NOT_A_PLAYER = "client.not-a-player"
    NOT_ROOM_OR_FILE = "client.not-room-or-file"
    SERVER_GONE = "client.server-gone"
