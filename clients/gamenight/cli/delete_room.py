"""`gamenight delete-room`."""

from pathlib import Path

import click

from gamenight.cli.operating import no_such_room, with_store
from gamenight.cli.store_options import store_options
from gamenight.schemas.codes import is_code, normalise_code
from gamenight.server.store.inventory import inventory_of
from gamenight.server.store.log import Store
from gamenight.server.store.pages import is_intact


@click.command("delete-room")
@click.argument("room")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@click.option(
    "--to-restore",
    is_flag=True,
    help="Keep the backups that hold the room until it is restored. A damaged room always does.",
)
@store_options
def delete_room(
    room: str, yes: bool, to_restore: bool, data_dir: Path | None, redis_url: str | None
) -> None:
    """Delete a ROOM and all its rounds for good."""
    code = normalise_code(room)

    async def exists(store: Store) -> bool:
        return await store.last(code) is not None

    async def delete(store: Store) -> str:
        last = await store.last(code)
        keeps_backups = to_restore or not await is_intact(store, code)
        inventory = inventory_of(store)
        if last and not await inventory.delete(code, last.head, tombstone=not keeps_backups):
            raise click.ClickException(
                f"Someone has just played in {code}, so it was kept: try again."
            )
        if not keeps_backups:
            return f"Deleted room {code}."
        return (
            f"Deleted room {code}{'' if to_restore else ', which was damaged'}. Backups that hold"
            " it are kept until you bring it back with `gamenight restore`, or give them up."
        )

    if not is_code(code) or not with_store(exists, data_dir, redis_url):
        raise no_such_room(code)
    if not yes:
        click.confirm(f"Delete room {code} and all its rounds for good?", abort=True)
    click.echo(with_store(delete, data_dir, redis_url))
