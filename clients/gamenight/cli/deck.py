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
@language_option
def check(file: Path, as_json: bool, language: str | None) -> None:
    """Show the locations and roles in FILE: text lines, CSV, TSV or JSON.

    Whatever was skipped or is in doubt goes to standard error.
    """
    from gamenight.clients.languages import choose_language
    from gamenight.clients.plain.console import StandardConsole
    from gamenight.clients.words import Words
    from gamenight.server.games.kenneth.decks.folder import read_file

    with failing_in_a_sentence(language):
        words, console = Words(choose_language(language)), StandardConsole()
        reading = read_file(file)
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
