"""A progress bar on standard error, for long work that someone is watching."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.markup import escape
from rich.progress import Progress as Bars

from gamenight.server.store.progress import Progress, unseen


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """It is gone once the work ends, so that only the result stays on the screen."""
    if not sys.stderr.isatty():
        yield unseen
        return
    with Bars(console=Console(stderr=True), transient=True, redirect_stdout=False) as bars:
        task, shown = bars.add_task("Starting", total=None), ""

        def show(stage: str, done: int, total: int) -> None:
            nonlocal shown
            if stage != shown:
                bars.reset(task, total=total, description=escape(shown := stage))
            bars.update(task, completed=done)

        yield show
