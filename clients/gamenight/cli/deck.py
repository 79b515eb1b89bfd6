"""`gamenight deck`: see how a deck file is understood, with no server."""

import json
from pathlib import Path

import click

from gamenight.cli.client_options import failing_in_a_sentence, language_option


@click.group()
def deck() -> None:
    """Work with Kenneth's decks."""


@deck.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print the locations and roles as JSON.")
@click.option(
    "--reading",
    "wanted",
    multiple=True,
    metavar="NAME",
    help="Read the file this way, where it has several fair readings. A check lists their names.",
)
@language_option
def check(file: Path, as_json: bool, wanted: tuple[str, ...], language: str | None) -> None:
    """Show the locations and roles in FILE: a list, CSV, TSV, Excel, JSON or YAML.

    Whatever was skipped or is in doubt goes to standard error.
    """
    from gamenight.clients.languages import choose_language
    from gamenight.clients.plain.console import StandardConsole
    from gamenight.clients.words import Words
    from gamenight.server.games.kenneth.decks.folder import read_file

    with failing_in_a_sentence(language):
        words, console = Words(choose_language(language)), StandardConsole()
        reading = read_file(file, wanted)
        if as_json:
            locations = [{"name": place.name, "roles": place.roles} for place in reading.locations]
            console.say(json.dumps({"locations": locations}))
        else:
            lines = [
                f"{place.name}: {words.show(place.roles)}" if place.roles else place.name
                for place in reading.locations
            ]
            console.say(*lines, "", words("deck.understood", count=len(lines)))
    for warning in reading.warnings:
        click.echo(words.error(warning), err=True)
    for name in reading.others:
        click.echo(f"{words(f'deck.reading.{name}')}: --reading {name}", err=True)
