"""`gamenight serve-ssh`."""

import sys
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

import click

from gamenight.cli.client_options import failing_in_a_sentence, url_option
from gamenight.clients.ssh.settings import DoorSettings

Command = TypeVar("Command", bound=Callable[..., None])


def _option(flag: str, *names: str, **how: Any) -> Callable[[Command], Command]:
    """The variables differ from those of `serve`, so that one file can hold both."""
    variable = "GAMENIGHT_SSH_" + flag.removeprefix("--").replace("-", "_").upper()
    return click.option(flag, *names, envvar=variable, show_envvar=True, show_default=True, **how)


def _limit(name: str, meaning: str) -> Callable[[Command], Command]:
    flag, default = "--max-" + name.replace("_", "-"), getattr(DoorSettings, name)
    return _option(flag, name, type=click.IntRange(1), default=default, metavar="N", help=meaning)


@click.command()
@_option("--host", default="0.0.0.0", help="The address to listen on. The default serves the LAN.")
@_option("--port", type=click.IntRange(0, 65535), default=2222, help="0 picks a free port.")
@url_option
@_option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="For the host key and guests' seats.  [default: ssh, in your user's data folder]",
)
@_limit("guests", "Guests at once. Each has a process.")
@_limit("guests_per_address", "Guests at once from an address.")
@_limit("idle_minutes", "Minutes without a key press before a guest is disconnected.")
@_limit("identities", "Keys whose seats are remembered.")
def serve_ssh(host: str, port: int, url: str | None, data_dir: Path | None, **limits: int) -> None:
    """Let friends play from any terminal, with only ssh. It needs a running server."""
    if sys.platform == "win32":
        raise click.ClickException("serve-ssh needs Linux or macOS. On Windows, use WSL or Docker.")
    if find_spec("asyncssh") is None:
        raise click.ClickException(
            "serve-ssh needs the extra gamenight[ssh]. In a clone, `python3 run.py serve-ssh`"
            " installs it, and so does `pip install '.[ssh]'`."
        )
    import asyncio
    import logging
    import warnings

    from filelock import FileLock, Timeout

    from gamenight.clients.links import DEFAULT_URL, base_url
    from gamenight.server.store.opening import default_data_dir

    warnings.filterwarnings("ignore", "DSA is deprecated")  # asyncssh only names its types.
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    folder = (data_dir or default_data_dir() / "ssh").absolute()
    with failing_in_a_sentence(None):
        settings = DoorSettings(url=base_url(url or DEFAULT_URL), data_dir=folder, **limits)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder / "door.lock", blocking=False), suppress(KeyboardInterrupt):
            asyncio.run(_run(host, port, settings))
    except Timeout:
        raise click.ClickException(f"Another serve-ssh is using {folder}.") from None
    except OSError as error:
        raise click.ClickException(f"Cannot use {folder}: {error}.") from None


async def _run(host: str, port: int, settings: DoorSettings) -> None:
    import asyncio
    import logging
    import signal

    from gamenight.cli.hosting import listen_or_explain
    from gamenight.clients.ssh.door import host_key, open_door
    from gamenight.clients.ssh.game_server import advice_on
    from gamenight.schemas.info import ssh_command
    from gamenight.server.web.lan import is_on_container_network, reachable_hosts

    try:
        key = host_key(settings.data_dir)
    except ValueError as error:
        path = settings.data_dir / "host_key"
        raise click.ClickException(f"{path} is damaged ({error}). Restore or delete it.") from None
    stopped = asyncio.Event()
    for stop in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(stop, stopped.set)
    listener = listen_or_explain(host, port)
    names = [] if is_on_container_network() else reachable_hosts(host)
    name = next(iter(names), "localhost" if host in ("0.0.0.0", "::") else host)
    command = ssh_command(name, listener.getsockname()[1])
    async with open_door(listener, key, settings):
        click.echo(
            "The SSH door is open. Ctrl-C closes it.\n\n"
            f"  Friends run:   {command}\n"
            f"  Its host key:  {key.get_fingerprint()}\n"
            f"  It leads to:   {settings.url}\n"
        )
        for sentence in await advice_on(settings.url):
            logging.getLogger(__name__).warning("%s", sentence)
        await stopped.wait()
