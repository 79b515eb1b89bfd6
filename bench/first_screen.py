"""Time `gamenight play` from its start to its first whole screen, in a pseudo-terminal.

python -m bench.first_screen [--runs 20]
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

import click

from tests.support.pseudo_terminal import PseudoTerminal
from tests.support.server import GAMENIGHT, ServerProcess

TARGET_SECONDS = 0.5


def seconds_until(pattern: str, command: list[str], folder: Path) -> float:
    with tempfile.TemporaryDirectory(dir=folder) as state:
        environment = {
            "GAMENIGHT_STATE_DIR": state,
            "GAMENIGHT_LANGUAGE": "en",
            # An installed package has its bytecode. A checkout may not, so the first run makes it.
            "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),
            "PYTHONDONTWRITEBYTECODE": "",
        }
        began = time.perf_counter()
        with PseudoTerminal(command, **environment) as terminal:
            terminal.expect(pattern)
            return time.perf_counter() - began


@click.command()
@click.option("--runs", type=click.IntRange(1), default=20, show_default=True)
def main(runs: int) -> None:
    """Print the times, and fail if the median to a first screen is over the target."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with ServerProcess(folder, "--max-new-rooms", "100000") as server:
            host = [*GAMENIGHT, "play", "--url", server.url, "--game", "kenneth", "--name", "Ana"]
            cases = {
                "start page": ("q Quit", [*GAMENIGHT, "play"]),
                "first screen of a new room": ("q Quit", host),
                "its lobby, over the network": ("m Menu", host),
                "importing Textual, alone": (
                    "0",
                    [sys.executable, "-c", "import textual.app;print(0)"],
                ),
            }
            rounds = [
                [seconds_until(*case, folder) for case in cases.values()] for _ in range(runs + 1)
            ]
    columns = list(zip(*rounds[1:], strict=True))
    for name, times in zip(cases, columns, strict=True):
        median, low, high = statistics.median(times), min(times), max(times)
        click.echo(f"{name:30} median {median:.3f} s, from {low:.3f} to {high:.3f}")
    if max(map(statistics.median, columns[:2])) > TARGET_SECONDS:
        raise click.ClickException(f"The first screen took over {TARGET_SECONDS} s.")


if __name__ == "__main__":
    main()
