"""`gamenight hide`."""

from pathlib import Path

import click

from gamenight.cli.operating import local_time, no_such_room, with_store
from gamenight.cli.progress import progress_bar
from gamenight.cli.store_options import store_options
from gamenight.schemas.codes import is_code, normalise_code
from gamenight.schemas.text import printable
from gamenight.server.core.entry import NewerEntry, UnreadableEntry
from gamenight.server.games import load_games
from gamenight.server.runtime.moderation import Person, Roster
from gamenight.server.runtime.services import Services
from gamenight.server.store.log import Store

MOST_LISTED = 30


@click.command()
@click.argument("room")
@click.argument("name")
@click.option("--player", type=int, metavar="N", help="Which one, if several have had the name.")
@store_options
def hide(
    room: str, name: str, player: int | None, data_dir: Path | None, redis_url: str | None
) -> None:
    """Replace a player's NAME, and all that they typed in a ROOM, by a neutral label.

    It holds in every view, replay and export, and cannot be undone. The words stay in the room's
    log, and in backups, until the room is deleted.
    """
    code = normalise_code(room)
    if not is_code(code):
        raise no_such_room(code)

    async def work(store: Store) -> str:
        roster = Roster(code, Services(store, load_games()))
        with progress_bar() as progress:
            await roster.catch_up(progress)
        if not roster.people:
            raise no_such_room(code)
        person = _choose(roster, name, player)
        if label := roster.history.room.hidden.get(person.id):
            return f"That player is already hidden in {code}, as {label}."
        return (
            f"{printable(name.strip())} is now shown as {await roster.hide(person.id)} in {code}."
        )

    try:
        click.echo(with_store(work, data_dir, redis_url))
    except UnreadableEntry as error:
        is_newer = isinstance(error, NewerEntry)
        cure = "upgrade gamenight" if is_newer else "see `gamenight repair --help`"
        raise click.ClickException(f"Room {code} has an entry that {error}: {cure}.") from error


def _choose(roster: Roster, name: str, number: int | None) -> Person:
    people = [person for person in roster.people.values() if not person.is_bot]
    called = [person for person in people if person.was_called(name)]
    if not called:
        raise click.ClickException(
            f"No person in this room has been called {name!r}. The latest to arrive:"
            + _describe(roster, people[-MOST_LISTED:])
        )
    chosen = [person for person in called if number in (None, person.id)]
    if len(chosen) != 1:
        trouble = "Several players have" if chosen else f"Player {number} has never"
        raise click.ClickException(
            f"{trouble} been called {name!r}. Add --player and one of these numbers:"
            + _describe(roster, called)
        )
    return chosen[0]


def _describe(roster: Roster, people: list[Person]) -> str:
    room, lines = roster.history.room, []
    for person in people:
        where = "seated" if person.id in room.seats else "has left"
        where = "the host" if person.id == room.host else where
        where += ", hidden" if person.id in room.hidden else ""
        names = printable(", then ".join(person.names))
        lines.append(f"\n{person.id:>4}  arrived {local_time(person.arrived_at)}, {where}: {names}")
    return "".join(lines)
