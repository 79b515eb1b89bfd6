"""`gamenight replay` and `gamenight export`."""

import json
from typing import TYPE_CHECKING

import click

from gamenight.cli.client_options import (
    failing_in_a_sentence,
    language_option,
    locate,
    locate_room,
    plain_option,
    url_option,
    wants_full_screen,
)

if TYPE_CHECKING:
    from gamenight.clients.launch import Launch


@click.command()
@click.argument("source", metavar="ROOM-OR-FILE")
@click.option("--round", "number", type=click.IntRange(min=1), metavar="N", help="Only this round.")
@click.option("--as", "viewer", metavar="NAME", help="As one player saw it. Implies --plain.")
@click.option("--json", "as_json", is_flag=True, help="Print the results for a script.")
@url_option
@language_option
@plain_option
def replay(
    source: str,
    number: int | None,
    viewer: str | None,
    as_json: bool,
    url: str | None,
    language: str | None,
    plain: bool,
) -> None:
    """Tell finished rounds move by move, from a room or from an exported file."""
    from gamenight.clients.languages import choose_language
    from gamenight.clients.plain.console import StandardConsole
    from gamenight.clients.plain.replay import tell_all
    from gamenight.clients.recordings import find_rounds, for_scripts
    from gamenight.clients.words import Words

    with failing_in_a_sentence(language):
        launch = locate(None, url, language)
        if not as_json and viewer is None and wants_full_screen(plain):
            _replay_full_screen(source, launch, number)
            return
        rounds = find_rounds(source, launch.url, number)
        if as_json:
            StandardConsole().say(json.dumps(for_scripts(rounds)))
        else:
            StandardConsole().say(*tell_all(rounds, Words(choose_language(language)), viewer))


def _replay_full_screen(source: str, launch: "Launch", number: int | None) -> None:
    """A room may have years of rounds, so only those that are asked for are fetched."""
    import asyncio

    from gamenight.clients import terminal
    from gamenight.clients.device import Device
    from gamenight.clients.recordings import find_room, find_rounds, only_round

    found = find_room(source, launch.url)
    if found and not number:
        api, code = found
        room = Device().history(api.url, code)
        asyncio.run(room.rounds())  # A wrong code is told here, and not on a page.
        terminal.list_rounds(launch, room)
    else:
        rounds = find_rounds(source, launch.url, number if found else None)
        only_round(rounds, number, source)
        terminal.replay(launch, rounds, number)


@click.command()
@click.argument("room")
@url_option
def export(room: str, url: str | None) -> None:
    """Print the finished rounds of ROOM as JSON Lines, to keep or to replay."""
    import asyncio

    from gamenight.clients.api import Api
    from gamenight.clients.links import DEFAULT_URL
    from gamenight.clients.plain.console import write_out

    with failing_in_a_sentence(None):
        launch = locate_room(room, url, None)
        assert launch.room is not None
        write_out(asyncio.run(Api(launch.url or DEFAULT_URL).export(launch.room)))
