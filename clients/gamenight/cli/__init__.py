"""The `gamenight` command: the one place that knows both the server and the clients."""

from importlib import import_module

import click
from click.exceptions import NoArgsIsHelpError

# Each command is imported only when it is run, so that none pays for another's libraries.
COMMANDS = {
    "serve": "serve:serve",
    "serve-ssh": "serve_ssh:serve_ssh",
    "play": "play:play",
    "watch": "play:watch",
    "replay": "replay:replay",
    "export": "replay:export",
    "stats": "stats:stats",
    "bots": "bots:bots",
    "odds": "odds:odds",
    "deck": "deck:deck",
    "rooms": "rooms:rooms",
    "hide": "hide:hide",
    "doctor": "doctor:doctor",
    "backup": "backup:backup",
    "restore": "restore:restore",
    "repair": "repair:repair",
    "delete-room": "delete_room:delete_room",
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, _, function = COMMANDS[cmd_name].partition(":")
        command: click.Command = getattr(import_module(f"gamenight.cli.{module}"), function)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            # Without its context, click prints the one sentence and not the usage around it.
            if not isinstance(error, NoArgsIsHelpError):
                error.ctx = None
            raise


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="gamenight")
def main() -> None:
    """Host and play Shut the Box and Kenneth. Start with `gamenight serve`."""
