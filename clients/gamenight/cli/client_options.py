"""What the client commands share: their options, and how they fail."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from gamenight.clients.launch import Launch

INTERRUPTED = 130

url_option = click.option(
    "--url",
    envvar="GAMENIGHT_URL",
    metavar="URL",
    help="The server.  [default: this machine, http://127.0.0.1:8080]",
)
language_option = click.option(
    "--language",
    envvar="GAMENIGHT_LANGUAGE",
    metavar="CODE",
    help="Such as en or sv.  [default: your last choice, or the system's]",
)
plain_option = click.option(
    "--plain", is_flag=True, help="Line by line, for screen readers. A pipe implies it."
)
alerts_option = click.option(
    "--alerts/--no-alerts",
    default=None,
    help="Ring the bell and set the window's title.  [default: your last choice, or on]",
)
create_key_option = click.option(
    "--create-key",
    envvar="GAMENIGHT_CREATE_KEY",
    metavar="KEY",
    help="For a server that needs a key to create a room.",
)


def wants_full_screen(plain: bool) -> bool:
    return not plain and all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def locate(room: str | None, url: str | None, language: str | None) -> "Launch":
    """Where to go. An invite link names its own server."""
    from gamenight.clients.launch import Launch
    from gamenight.clients.links import base_url, parse_room

    linked, code = (None, None) if room is None else parse_room(room)
    return Launch(url=linked or (base_url(url) if url else None), room=code, language=language)


def locate_room(room: str, url: str | None, language: str | None) -> "Launch":
    """For a command that takes no seat. A bare code leads to where a seat is saved for it."""
    from gamenight.clients.seats import server_of

    launch = locate(room, url, language)
    assert launch.room is not None
    return replace(launch, url=launch.url or server_of(launch.room))


def check_game(game: str | None) -> str | None:
    from gamenight.schemas.errors import ErrorCode, Refusal
    from gamenight.schemas.games import GAME_IDS

    game = game and "-".join(game.lower().replace("_", " ").split())
    if game not in (None, *GAME_IDS):
        raise Refusal(ErrorCode.NO_SUCH_GAME, games=", ".join(GAME_IDS))
    return game


@contextmanager
def failing_in_a_sentence(language: str | None) -> Iterator[None]:
    from gamenight.clients.languages import ENGLISH, choose_language
    from gamenight.clients.words import Words
    from gamenight.schemas.errors import Refusal

    spoken = ENGLISH
    try:
        spoken = choose_language(language)
        yield
    except Refusal as refusal:
        advice = getattr(refusal, "__notes__", ())
        raise click.ClickException(" ".join([Words(spoken).error(refusal), *advice])) from refusal
    except KeyboardInterrupt:
        raise click.exceptions.Exit(INTERRUPTED) from None
