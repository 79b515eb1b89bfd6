"""`gamenight serve`."""

import re
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import fields
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import click

from gamenight.cli.store_options import store_options, wait_replicas_option
from gamenight.schemas.info import ssh_command
from gamenight.server.web.config import Config, Limits

Command = TypeVar("Command", bound=Callable[..., None])


def _option(flag: str, *names: str, **how: Any) -> Callable[[Command], Command]:
    variable = "GAMENIGHT_" + flag.removeprefix("--").replace("-", "_").upper()
    return click.option(flag, *names, envvar=variable, show_envvar=True, show_default=True, **how)


def _limit_options(command: Command) -> Command:
    for limit in reversed(fields(Limits)):
        flag = "--max-" + limit.name.replace("_", "-")
        how = {"type": click.IntRange(1), "default": limit.default, "metavar": "N"}
        command = _option(flag, limit.name, help=limit.metadata["meaning"], **how)(command)
    return command


def _public_url(text: str) -> str:
    url = urlsplit(text.strip())
    is_plain = not (url.query or url.fragment or url.username or any(c in text for c in "{}"))
    if url.scheme not in ("http", "https") or not url.hostname or url.port == 0 or not is_plain:
        raise ValueError("it should look like https://games.example.org/night.")
    return url.geturl().rstrip("/")


def _ssh_command(address: str) -> str:
    """Friends paste the result into a shell, so it can hold nothing but a host and a port."""
    found = re.fullmatch(r"(\w[\w.-]*|\[[\da-fA-F:.]+\])(?::(\d{1,5}))?", address.strip(), re.ASCII)
    if not found or not 0 < int(found[2] or 22) < 65536:
        raise ValueError("it should look like games.example.org:2222.")
    return ssh_command(found[1], int(found[2] or 22))


def _client_source(text: str) -> str:
    """Everyone is shown it, so a password in it is refused."""
    if not re.fullmatch(r"(git\+)?https?://[\w.:-]+/[\w.+%@~/-]+", text.strip(), re.ASCII):
        raise ValueError("it should be git+https://… or a wheel's https://…, with no password.")
    return text.strip()


def _network(text: str) -> IPv4Network | IPv6Network:
    return ip_network(text.strip(), strict=False)


@click.command()
@_option("--host", default="0.0.0.0", help="The address to listen on. The default serves the LAN.")
@_option("--port", type=click.IntRange(0, 65535), default=8080, help="0 picks a free port.")
@store_options
@wait_replicas_option
@_option("--public-url", type=_public_url, metavar="URL", help="The address that players use.")
@_option(
    "--ssh-address",
    type=_ssh_command,
    metavar="HOST:PORT",
    help="Where friends reach `serve-ssh`. Invitations then show the command.",
)
@_option(
    "--install-from",
    type=_client_source,
    metavar="URL",
    help="The git URL or wheel that invitations say to install the client from.",
)
@_option(
    "--trusted-proxy",
    type=_network,
    multiple=True,
    metavar="CIDR",
    help="Believe X-Forwarded-For and X-Forwarded-Host from here. Repeat for several.",
)
@_option("--create-key", metavar="KEY", help="Ask for this key to create a room. Guests need none.")
@_option(
    "--keep-days",
    type=click.FloatRange(0, min_open=True),
    metavar="DAYS",
    help="Delete rooms that have been idle for longer.  [default: keep for ever]",
)
@_option(
    "--decks",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of Kenneth decks to offer.",
)
@_option(
    "--backups",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Back up to this folder every hour, and keep a backup for each of the latest seven days.",
)
@_limit_options
def serve(
    *,
    host: str,
    port: int,
    data_dir: Path | None,
    redis_url: str | None,
    wait_replicas: int,
    public_url: str | None,
    ssh_address: str | None,
    install_from: str | None,
    trusted_proxy: tuple[IPv4Network | IPv6Network, ...],
    create_key: str | None,
    keep_days: float | None,
    decks: Path | None,
    backups: Path | None,
    **limits: int,
) -> None:
    """Run the server, and print the address to share."""
    from gamenight.cli.backup_schedule import scheduled_backups
    from gamenight.cli.hosting import StoreChoice, host_games

    config = Config(
        limits=Limits(**limits),
        public_url=public_url,
        ssh_command=ssh_address,
        install_from=install_from,
        trusted_proxies=trusted_proxy,
        create_key=create_key,
        keep_days=keep_days,
    )
    choice = StoreChoice(data_dir, redis_url, wait_replicas)
    with scheduled_backups(backups, data_dir, redis_url) if backups else nullcontext() as begin:
        host_games(host, port, choice, config, decks, on_ready=begin)
