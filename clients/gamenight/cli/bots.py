"""`gamenight bots`."""

import json
import math
from typing import TYPE_CHECKING

import click

from gamenight.cli.client_options import (
    check_game,
    create_key_option,
    failing_in_a_sentence,
    locate,
    url_option,
)

if TYPE_CHECKING:
    from gamenight.clients.bots import Hooks
    from gamenight.clients.words import Words


@click.command()
@click.option("--game", metavar="GAME", help="The game to play, by its id, when a bot is the host.")
@click.option("--players", type=click.IntRange(min=1), default=3, show_default=True, metavar="N")
@click.option("--rounds", type=click.IntRange(min=1), default=1, show_default=True, metavar="N")
@click.option("--room", metavar="ROOM", help="Join this room as guests, instead of creating one.")
@click.option(
    "--set", "settings", multiple=True, metavar="NAME=VALUE", help="A setting, when a bot hosts."
)
@click.option(
    "--delay",
    type=click.FloatRange(0, 3600),
    default=0,
    metavar="SECONDS",
    help="Before each move.",
)
@click.option("--seed", type=int, metavar="N", help="For the bots' choices, not the dice or deal.")
@click.option("--json", "as_json", is_flag=True, help="End with a line for a script.")
@create_key_option
@url_option
def bots(
    game: str | None,
    players: int,
    rounds: int,
    room: str | None,
    settings: tuple[str, ...],
    delay: float,
    seed: int | None,
    as_json: bool,
    create_key: str | None,
    url: str | None,
) -> None:
    """Seat bots that play some rounds through the public protocol, and then leave."""
    import asyncio

    from gamenight.clients.bots import Plan, play_rounds
    from gamenight.clients.languages import choose_language
    from gamenight.clients.links import DEFAULT_URL
    from gamenight.clients.plain.console import StandardConsole
    from gamenight.clients.words import Words

    if math.isnan(delay):  # It passes every range check.
        raise click.ClickException("--delay takes a number of seconds.")
    with failing_in_a_sentence(None):
        launch, words = locate(room, url, None), Words(choose_language())
        console = StandardConsole()
        plan = Plan(
            urls=[launch.url or DEFAULT_URL],
            game=check_game(game),
            players=players,
            rounds=rounds,
            room=launch.room,
            settings=dict(setting.partition("=")[::2] for setting in settings),
            create_key=create_key,
            delay=delay,
            seed=seed,
        )
        outcome = asyncio.run(play_rounds(plan, _progress(words, guests=room is not None)))
        if as_json:
            console.say(json.dumps({"room": outcome.room, "rounds": outcome.rounds}))
        else:
            console.say(words("bots.done", room=outcome.room, count=outcome.rounds))


def _progress(words: "Words", *, guests: bool) -> "Hooks":
    """Progress goes to standard error, which leaves standard output to the result."""
    from gamenight.clients.bots import Hooks

    latest = "online"

    def seated(room: str) -> None:
        click.echo(words("bots.seated", room=room, guests=guests), err=True)

    def status(now: str) -> None:
        nonlocal latest
        if now != latest:
            latest = now
            click.echo(words(f"connection.{now}"), err=True)

    return Hooks(seated=seated, status=status)
