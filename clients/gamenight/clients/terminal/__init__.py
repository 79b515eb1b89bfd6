"""The full-screen client. Each function here runs until the player quits."""

from collections.abc import Sequence

from gamenight.clients.languages import choose_language
from gamenight.clients.launch import Launch
from gamenight.clients.room_history import RoomHistory
from gamenight.clients.terminal.app import Terminal
from gamenight.clients.terminal.door import Door
from gamenight.clients.terminal.pages.rounds import RoomRounds, open_replays
from gamenight.schemas.replay import Replay


def play(launch: Launch) -> None:
    _run(playing(launch))


def watch(launch: Launch) -> None:
    _run(watching(launch))


def replay(launch: Launch, rounds: Sequence[Replay], number: int | None) -> None:
    _run(replaying(launch, rounds, number))


def list_rounds(launch: Launch, room: RoomHistory) -> None:
    _run(Terminal(choose_language(launch.language), lambda app: app.open(RoomRounds(app, room))))


def playing(launch: Launch) -> Terminal:
    language = choose_language(launch.language)
    return Terminal(language, lambda app: Door(app, launch).play(), alerts=launch.alerts)


def watching(launch: Launch) -> Terminal:
    language = choose_language(launch.language)
    return Terminal(
        language, lambda app: Door(app, launch).watch(launch.room), alerts=launch.alerts
    )


def replaying(launch: Launch, rounds: Sequence[Replay], number: int | None) -> Terminal:
    return Terminal(choose_language(launch.language), lambda app: open_replays(app, rounds, number))


def _run(app: Terminal) -> None:
    if refusal := app.run():
        raise refusal
    if app.return_code:
        raise SystemExit(app.return_code)
    if app.parting:
        print(app.parting)
