"""`gamenight play` and `gamenight watch`."""

from dataclasses import replace
from pathlib import Path

import click

from gamenight.cli.client_options import (
    alerts_option,
    check_game,
    create_key_option,
    failing_in_a_sentence,
    language_option,
    locate,
    locate_room,
    plain_option,
    url_option,
    wants_full_screen,
)


@click.command()
@click.argument("room", required=False)
@click.option("--game", metavar="GAME", help="The game of a new room, by its id.")
@click.option("--name", metavar="NAME", help="Your name at the table.")
@click.option("--deck", type=Path, metavar="FILE", help="Your own locations, if you host.")
@click.option("--new", is_flag=True, help="Do not go back to a seat that you had before.")
@click.option("--claim", is_flag=True, help="Ask for the seat of the player called NAME in ROOM.")
@alerts_option
@create_key_option
@url_option
@language_option
@plain_option
def play(
    room: str | None,
    game: str | None,
    name: str | None,
    deck: Path | None,
    new: bool,
    claim: bool,
    alerts: bool | None,
    create_key: str | None,
    url: str | None,
    language: str | None,
    plain: bool,
) -> None:
    """Create a room, or join ROOM by its code or invite link.

    Quitting is not leaving: run the same command again to get your seat back.
    If no server answers on this machine, it offers to host one until you quit.
    """
    if claim and not (room and name):
        raise click.UsageError("--claim needs a ROOM and --name.")
    from gamenight.cli.own_server import OwnServer
    from gamenight.clients.device import Device

    with failing_in_a_sentence(language), OwnServer() as own_server:
        device = Device(start_server=own_server.start)
        launch = locate(room, url, language)
        launch = replace(
            launch,
            game=check_game(game),
            name=name,
            deck=deck,
            new=new,
            claim=claim,
            alerts=alerts,
            create_key=create_key,
        )
        if wants_full_screen(plain):
            from gamenight.clients import terminal

            terminal.play(launch, device)
        else:
            import asyncio

            from gamenight.clients.plain import console, entering

            asyncio.run(entering.play(launch, console.StandardConsole(), device=device))


@click.command()
@click.argument("room")
@alerts_option
@url_option
@language_option
@plain_option
def watch(
    room: str, alerts: bool | None, url: str | None, language: str | None, plain: bool
) -> None:
    """Spectate in ROOM, given by its code or invite link."""
    with failing_in_a_sentence(language):
        launch = replace(locate_room(room, url, language), alerts=alerts)
        if wants_full_screen(plain):
            from gamenight.clients import terminal

            terminal.watch(launch)
        else:
            import asyncio

            from gamenight.clients.plain import console, entering

            asyncio.run(entering.watch(launch, console.StandardConsole()))
