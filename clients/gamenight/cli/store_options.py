"""The options that choose a store, shared by `serve` and the operator's commands."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path

import click
from click.core import ParameterSource

wait_replicas_option = click.option(
    "--wait-replicas",
    type=click.IntRange(0),
    default=0,
    show_default=True,
    metavar="N",
    envvar="GAMENIGHT_WAIT_REPLICAS",
    show_envvar=True,
    help="A move is shown only once this many Redis replicas have it.",
)


def store_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the parameters `data_dir` and `redis_url`, of which at most one is set."""

    @click.option(
        "--data-dir",
        type=click.Path(file_okay=False, path_type=Path),
        envvar="GAMENIGHT_DATA_DIR",
        show_envvar=True,
        help="The folder of the SQLite store.  [default: your user's data folder]",
    )
    @click.option(
        "--redis-url",
        metavar="URL",
        envvar="GAMENIGHT_REDIS_URL",
        show_envvar=True,
        help="Keep rooms in Redis instead: redis://, rediss://, redis+sentinel:// or"
        " redis+cluster://.",
    )
    @wraps(command)
    def with_one_store(data_dir: Path | None, redis_url: str | None, **others: object) -> None:
        if data_dir and redis_url:
            if _typed("data_dir") and not _typed("redis_url"):
                redis_url = None
            else:
                click.echo(f"Using Redis, so {data_dir} is left alone.", err=True)
                data_dir = None
        command(data_dir=data_dir, redis_url=redis_url, **others)

    return with_one_store


def _typed(parameter: str) -> bool:
    source = click.get_current_context().get_parameter_source(parameter)
    return source is ParameterSource.COMMANDLINE
