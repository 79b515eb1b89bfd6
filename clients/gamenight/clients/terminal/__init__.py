"""The full-screen client. Each function here runs until the player quits.

Without a `device`, it runs on the user's own.
"""

from collections.abc import Sequence

from gamenight.clients.device import Device
from gamenight.clients.launch import Launch
from gamenight.clients.room_history import RoomHistory
from gamenight.clients.terminal.app import Terminal
from gamenight.clients.terminal.door import Door
from gamenight.clients.terminal.pages.rounds import RoomRounds, open_replays
from gamenight.schemas.replay import Replay


def play(launch: Launch, device: Device | None = None) -> None:
    _run(playing(launch, device))


def watch(launch: Launch, device: Device | None = None) -> None:
    _run(watching(launch, device))


def replay(
    launch: Launch, rounds: Sequence[Replay], number: int | None, device: Device | None = None
) -> None:
    _run(replaying(launch, rounds, number, device))


def list_rounds(launch: Launch, room: RoomHistory, device: Device | None = None) -> None:
    _run(Terminal(device or Device(), launch, lambda app: app.open(RoomRounds(app, room))))


def playing(launch: Launch, device: Device | None = None) -> Terminal:
    return Terminal(device or Device(), launch, lambda app: Door(app, launch).play())


def watching(launch: Launch, device: Device | None = None) -> Terminal:
    return Terminal(device or Device(), launch, lambda app: Door(app, launch).watch(launch.room))


def replaying(
    launch: Launch, rounds: Sequence[Replay], number: int | None, device: Device | None = None
) -> Terminal:
    return Terminal(device or Device(), launch, lambda app: open_replays(app, rounds, number))


def _run(app: Terminal) -> None:
    if refusal := app.run():
        raise refusal
    if app.return_code:
        raise SystemExit(app.return_code)
    if app.parting:
        print(app.parting)
