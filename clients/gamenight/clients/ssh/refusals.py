"""Why a guest is turned away or sent home. Each is raised as a `Refusal`."""

from enum import StrEnum


class DoorError(StrEnum):
    ONLY_THE_GAME = "client.ssh.only-the-game"
    FULL = "client.ssh.full"
    ADDRESS_FULL = "client.ssh.address-full"
    NO_ROOM_FOR_KEY = "client.ssh.no-room-for-key"
    IDLE = "client.ssh.idle"
    REPLACED = "client.ssh.replaced"
    CLOSING = "client.ssh.closing"
    NO_SERVER = "client.ssh.no-server"
    NO_FILES = "client.ssh.no-files"
    BROKEN = "client.ssh.broken"
