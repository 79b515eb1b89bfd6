import sys
from unittest.mock import patch

import pytest
import pytest_asyncio

from tests.clients.browser.party import Party, chromium
from tests.support import server
from tests.support.needs import need

IN_A_HURRY = """
from gamenight.cli import main
from gamenight.server.core import attendance
from gamenight.server.games.shut_the_box import rules
attendance.AWAY_AFTER_MS //= 10
rules.BOT_PAUSE_MS //= 100
main()
"""


@pytest.fixture(scope="session")
def hasty_server(tmp_path_factory):
    """A real server, without the pauses that let people follow a bot or reload unnoticed."""
    process = server.ServerProcess(tmp_path_factory.mktemp("hasty"), "--max-new-rooms", "100000")
    with patch.object(server, "GAMENIGHT", [sys.executable, "-c", IN_A_HURRY]):
        process.start()
    yield process
    process.kill()


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    path = need("chromium", "chromium-browser", "google-chrome", install="apt install chromium")
    async with chromium(path) as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="session")
async def party(browser, hasty_server):
    """Browsers at one server. An error in any of their consoles fails the test."""
    party = Party(browser, hasty_server.url)
    yield party
    await party.close()
    assert party.complaints == []
