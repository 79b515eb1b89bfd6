"""`gamenight rooms`."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from gamenight.cli.operating import count_rooms, local_time, some_of, with_store
from gamenight.cli.progress import progress_bar
from gamenight.cli.store_options import store_options
from gamenight.schemas.text import printable
from gamenight.server.core.read_models import RoomSummary
from gamenight.server.games import load_games
from gamenight.server.runtime.listing import Listing, list_rooms
from gamenight.server.runtime.services import Services
from gamenight.server.store.log import Store

HEADINGS = ("Code", "Game", "Players", "Rounds", "Last active", "Bytes", "Title")
NUMBERS = ("Players", "Rounds", "Bytes")


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with the players' names.")
@store_options
def rooms(as_json: bool, data_dir: Path | None, redis_url: str | None) -> None:
    """List the rooms in a store, the most recently active first."""

    async def read(store: Store) -> Listing:
        services = Services(store, load_games())
        try:
            with progress_bar() as progress:
                return await list_rooms(services, progress)
        finally:
            await services.derived.flush()
            await services.stop()

    found, unreadable = with_store(read, data_dir, redis_url)
    if as_json:
        click.echo(json.dumps({"rooms": [_for_scripts(room) for room in found]}))
    else:
        click.echo("\n".join([*_table(found), f"{count_rooms(len(found))}."]))
    if unreadable:
        raise click.ClickException(
            f"Left out what cannot be read: {some_of(unreadable)}. `gamenight doctor` checks"
            " every entry of every room."
        )


def _for_scripts(room: RoomSummary) -> dict[str, object]:
    return {
        "code": room.code,
        "title": room.title,
        "game": room.game,
        "players": [player.name for player in room.players],
        "rounds": room.rounds,
        "last_active": room.last_active,
        "bytes": room.log_bytes,
    }


def _table(found: Sequence[RoomSummary]) -> Iterator[str]:
    """The title goes last, where no script, width or length can push another column aside."""
    rows = [HEADINGS, *map(_cells, found)] if found else []
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(HEADINGS, row, widths, strict=True)
        padded = (cell.rjust(n) if kind in NUMBERS else cell.ljust(n) for kind, cell, n in cells)
        yield "  ".join(padded).rstrip()


def _cells(room: RoomSummary) -> tuple[str, ...]:
    counts = (str(len(room.players)), f"{room.rounds:,}")
    active, size = local_time(room.last_active), f"{room.log_bytes:,}"
    return (room.code, room.game, *counts, active, size, printable(room.title))
