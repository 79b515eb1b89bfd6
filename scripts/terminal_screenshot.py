"""A picture of the terminal client in the middle of a real round of Shut the Box."""

import asyncio
import os
import re
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

from textual.pilot import Pilot

from gamenight.clients.launch import Launch
from gamenight.clients.terminal import playing
from gamenight.clients.terminal.pages.room import RoomPage
from gamenight.clients.terminal.visit import Visit
from gamenight.schemas.errors import Refusal
from gamenight.schemas.room import AddBot, CallOff, Configure, Start
from gamenight.schemas.shut_the_box import BoxPlaying, BoxSettings


def terminal_svg(server_url: str) -> str:
    """An 80x24 screen. It leaves the user's saved seats alone, and fetches no font."""
    with (
        tempfile.TemporaryDirectory() as state,
        patch.dict(os.environ, GAMENIGHT_STATE_DIR=state),
        ThreadPoolExecutor() as thread,  # The caller may be running an event loop of its own.
    ):
        svg = thread.submit(asyncio.run, _play(server_url)).result()
    return re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL)


async def _play(url: str) -> str:
    app = playing(Launch(url=url, game="shut-the-box", name="Ana", language="en"))
    async with app.run_test(size=(80, 24)) as pilot, asyncio.timeout(120):
        await _until(pilot, lambda: isinstance(app.page, RoomPage))
        assert isinstance(app.page, RoomPage)
        visit = app.page.visit
        await visit.send(Configure(BoxSettings(stake=5, hints=True)))
        for bot in (AddBot("expert"), AddBot("casual")):
            await visit.send(bot)
        while not await _reach_a_choice(visit):
            if visit.offers(CallOff):
                await visit.send(CallOff())
        await pilot.press("down")
        await pilot.pause()
        return app.export_screenshot(title="gamenight play")


async def _reach_a_choice(visit: Visit) -> bool:
    """Start a round and play on until the box is part shut and the roll leaves a choice."""
    await visit.send(Start())
    while (round_ := visit.view.round) and round_.actions:
        table = round_.table
        assert isinstance(table, BoxPlaying)
        if len(table.open) <= 7 and 3 <= len(round_.actions) <= 4:
            return True
        await visit.send(next(hint.move for hint in table.hints if hint.best))
    return False


async def _until(pilot: Pilot[Refusal], condition: Callable[[], bool]) -> None:
    while not condition():
        await pilot.pause(0.05)
